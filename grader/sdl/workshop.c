#include "grader/sdl/workshop.h"

#include "grader/cli/choices.h"
#include "grader/cli/exhibition.h"
#include "grader/host/inner_host.h"
#include "grader/host/process_host.h"

#include <stdlib.h>

Workshop *workshop_create(const Home *home, const Options *options, uint8_t stage,
                          Problem *problem) {
    CodeChoice code;
    if (!choose_code(home, options,
                     lacks_default_reference(home, options, lab_modules(stage)) ? "labs"
                                                                                : "solutions",
                     &code, problem) ||
        !sources_borrow(&code.own, home, code.borrowed, problem)) {
        return NULL;
    }
    Workshop *workshop = calloc(1, sizeof *workshop);
    if (workshop == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    workshop->home = home;
    workshop->sources = code.own;
    workshop->whose = sources_describe(&code.own, NULL, LAST_CORE_STAGE);
    return workshop;
}

bool workshop_build(Workshop *workshop, uint8_t stage, Problem *problem) {
    if (!workshop->is_built[stage]) {
        workshop->outcome = exhibition_build(&workshop->libraries[stage], workshop->home,
                                             &workshop->sources, stage, problem);
        workshop->is_built[stage] = workshop->outcome == OUTCOME_SUCCESS;
    }
    return workshop->is_built[stage];
}

static Bench *find_bench(Workshop *workshop, const void *context) {
    for (Bench *bench = workshop->benches; bench < workshop->benches + WORKSHOP_BENCHES; bench++) {
        if (bench->host.context == context) {
            return bench;
        }
    }
    abort(); /* more are open than there are benches for, which is our bug */
}

/* The cache forgets what has not been used for some hours, and a demo can be left open for longer.
 */
static Bench *prepare_bench(Workshop *workshop, const RunInfo *info, Problem *problem) {
    const uint8_t stage = info->match.stage;
    Bench *bench = find_bench(workshop, NULL);
    workshop->is_built[stage] =
        workshop->is_built[stage] && is_file(workshop->libraries[stage].path.text);
    bench->log = (ConsoleLog){stderr, info, 0};
    bench->cast = (Cast){.home = workshop->home,
                         .own = &workshop->libraries[stage],
                         .log = &bench->log,
                         .duration_us = CAST_ENDLESS};
    return workshop_build(workshop, stage, problem) ? bench : NULL;
}

static bool open_host(void *context, const RunInfo *info, Host *host, Problem *problem) {
    Bench *bench = prepare_bench(context, info, problem);
    if (bench == NULL || !inner_host_open(&bench->host, &bench->cast, problem)) {
        return false;
    }
    *host = bench->host;
    return true;
}

static void close_host(void *context, Host *host) {
    Bench *bench = find_bench(context, host->context);
    inner_host_close(&bench->host);
    bench->host = (Host){0};
}

HostMaker workshop_maker(Workshop *workshop) {
    return (HostMaker){workshop, open_host, close_host};
}

static bool open_sandbox(void *context, const RunInfo *info, Host *host, Problem *problem) {
    Bench *bench = prepare_bench(context, info, problem);
    if (bench == NULL || !process_host_open(&bench->host, &bench->cast, problem)) {
        return false;
    }
    *host = bench->host;
    return true;
}

static void close_sandbox(void *context, Host *host) {
    Bench *bench = find_bench(context, host->context);
    process_host_close(&bench->host);
    bench->host = (Host){0};
}

HostMaker workshop_sandbox_maker(Workshop *workshop) {
    return (HostMaker){workshop, open_sandbox, close_sandbox};
}

Outcome workshop_blame(const Workshop *workshop) {
    return workshop->outcome != OUTCOME_SUCCESS ? workshop->outcome : OUTCOME_BAD_INPUT;
}
