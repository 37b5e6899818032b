#include "grader/host/match.h"

#include "grader/host/host_kind.h"
#include "sim/capture.h"

#include <glib.h>

typedef struct {
    const MatchPlan *plan;
    Measures *measures;
    StopProgress stop;
} Watcher;

static void steer(void *context, const Frame *frame, NodeId node, Controls *controls) {
    Watcher *watcher = context;
    (void)controls;
    stop_pass(watcher->plan->stop, &watcher->stop, &watcher->measures->truth->info, frame, node);
}

static void watch(void *context, const Frame *frame) {
    const Watcher *watcher = context;
    if (watcher->plan->stop != NULL) {
        steer(context, frame, NO_NODE, NULL);
    }
    measures_observe(watcher->measures, frame);
    if (watcher->plan->capture != NULL) {
        capture_add(watcher->plan->capture, &watcher->measures->truth->info, frame);
    }
    if (watcher->plan->progress != NULL && frame->now_us % SECOND < TICK_US) {
        watcher->plan->progress(frame->now_us, watcher->plan->scenario->duration_us);
    }
}

bool match_play(const MatchPlan *plan, MatchResult *result) {
    *result = (MatchResult){.info = scenario_info(plan->scenario, plan->seed),
                            .fault = {.kind = FAULT_OF_MACHINE, .what = {"out of memory"}}};
    result->measures = measures_create(&result->info);
    ConsoleLog log = {plan->log, &result->info, 0};
    const PeerAssignment assignment = {plan->home, plan->own, plan->opponent, &log,
                                       plan->scenario->duration_us};
    Watcher watcher = {plan, result->measures, STOP_AHEAD};
    RunPlan run = {.scenario = plan->scenario,
                   .seed = plan->seed,
                   .recording = plan->recording,
                   .watch = watch,
                   .steer = plan->stop != NULL ? steer : NULL,
                   .watcher = &watcher,
                   .wants_trace_hash = plan->wants_trace_hash};

    Problem *problem = &result->fault.what;
    const HostKind host = host_kind(plan->in_process);
    if (result->measures == NULL || !host.open(&run.host, &assignment, problem)) {
        return false;
    }
    if (plan->capture != NULL) {
        capture_begin(plan->capture);
    }
    const bool played = run_match(&run, &result->trace_hash, &result->fault);
    host.close(&run.host);
    return played;
}

const char *match_describe_fault(const MatchResult *result) {
    Problem words;
    g_autoptr(GString) text = g_string_new(NULL);
    fault_describe(&result->fault, &result->info, &words);
    g_string_append(text, words.text);
    return text_keep(text->str);
}
