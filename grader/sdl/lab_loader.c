#include "grader/sdl/lab_loader.h"

#include "grader/cli/choices.h"
#include "grader/cli/measured_run.h"
#include "grader/host/inprocess_host.h"
#include "grader/host/process_host.h"

#include <stdlib.h>

LabLoader *lab_loader_create(const Home *home, const Options *options, uint8_t stage,
                             Problem *problem) {
    CodeChoice code;
    if (!choose_code(home, options,
                     lacks_default_reference(home, options, lab_modules(stage)) ? "labs"
                                                                                : "solutions",
                     &code, problem) ||
        !sources_borrow(&code.own, home, code.borrowed, problem)) {
        return NULL;
    }
    LabLoader *lab_loader = calloc(1, sizeof *lab_loader);
    if (lab_loader == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    lab_loader->home = home;
    lab_loader->sources = code.own;
    lab_loader->whose = sources_describe(&code.own, NULL, LAST_CORE_STAGE);
    return lab_loader;
}

bool lab_loader_build(LabLoader *lab_loader, uint8_t stage, Problem *problem) {
    if (!lab_loader->is_built[stage]) {
        lab_loader->outcome = measured_run_build(&lab_loader->libraries[stage], lab_loader->home,
                                                 &lab_loader->sources, stage, problem);
        lab_loader->is_built[stage] = lab_loader->outcome == OUTCOME_SUCCESS;
    }
    return lab_loader->is_built[stage];
}

static HostSlot *find_slot(LabLoader *lab_loader, const void *context) {
    for (HostSlot *slot = lab_loader->slots; slot < lab_loader->slots + HOST_SLOTS; slot++) {
        if (slot->host.context == context) {
            return slot;
        }
    }
    abort(); /* more are open than there are slots for, which is our bug */
}

/* The cache forgets what has not been used for some hours, and a demo can be left open for longer.
 */
static HostSlot *prepare_slot(LabLoader *lab_loader, const RunInfo *info, Problem *problem) {
    const uint8_t stage = info->match.stage;
    HostSlot *slot = find_slot(lab_loader, NULL);
    lab_loader->is_built[stage] =
        lab_loader->is_built[stage] && is_file(lab_loader->libraries[stage].path);
    slot->log = (ConsoleLog){stderr, info, 0};
    slot->assignment = (PeerAssignment){.home = lab_loader->home,
                                        .own = &lab_loader->libraries[stage],
                                        .log = &slot->log,
                                        .duration_us = CAST_ENDLESS};
    return lab_loader_build(lab_loader, stage, problem) ? slot : NULL;
}

static bool open_host(void *context, const RunInfo *info, Host *host, Problem *problem) {
    HostSlot *slot = prepare_slot(context, info, problem);
    if (slot == NULL || !inprocess_host_open(&slot->host, &slot->assignment, problem)) {
        return false;
    }
    *host = slot->host;
    return true;
}

static void close_host(void *context, Host *host) {
    HostSlot *slot = find_slot(context, host->context);
    inprocess_host_close(&slot->host);
    slot->host = (Host){0};
}

HostMaker lab_loader_maker(LabLoader *lab_loader) {
    return (HostMaker){lab_loader, open_host, close_host};
}

static bool open_sandbox(void *context, const RunInfo *info, Host *host, Problem *problem) {
    HostSlot *slot = prepare_slot(context, info, problem);
    if (slot == NULL || !process_host_open(&slot->host, &slot->assignment, problem)) {
        return false;
    }
    *host = slot->host;
    return true;
}

static void close_sandbox(void *context, Host *host) {
    HostSlot *slot = find_slot(context, host->context);
    process_host_close(&slot->host);
    slot->host = (Host){0};
}

HostMaker lab_loader_sandbox_maker(LabLoader *lab_loader) {
    return (HostMaker){lab_loader, open_sandbox, close_sandbox};
}

Outcome lab_loader_explain_fault(const LabLoader *lab_loader) {
    return lab_loader->outcome != OUTCOME_SUCCESS ? lab_loader->outcome : OUTCOME_BAD_INPUT;
}
