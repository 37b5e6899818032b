#include "sim/host.h"

#include "base/decimal.h"
#include "sim/peer_copy.h"

#include <stdlib.h>

bool fault_describe(const Fault *fault, const RunInfo *info, Problem *problem) {
    if (fault->kind != FAULT_OF_PEER) {
        return problem_set(problem, "%s", fault->what.text);
    }
    return problem_set(problem, "At %s s, %s %s.", decimal(fault->at_us, SECOND, 2).text,
                       run_node_name(info, fault->node).text, fault->what.text);
}

bool fault_blame_peer(Fault *fault, const char *what) {
    fault->kind = FAULT_OF_PEER;
    return problem_set(&fault->what, "%s", what);
}

static bool blame_machine(Fault *fault, const char *what) {
    fault->kind = FAULT_OF_MACHINE;
    return problem_set(&fault->what, "%s", what);
}

static bool local_start(void *context, NodeId node, Micros now_us, const PeerConfig *config,
                        Micros clock_us, Fault *fault) {
    (void)now_us;
    LocalHost *local = context;
    if (local->runners[node] == NULL) {
        local->runners[node] = runner_create(local->programs[node]);
    }
    if (local->runners[node] == NULL) {
        return blame_machine(fault, "out of memory");
    }
    return runner_start(local->runners[node], config, clock_us) ||
           fault_blame_peer(fault, COULD_NOT_START);
}

static bool local_begin_step(void *context, HostStep *step, Fault *fault) {
    const LocalHost *local = context;
    return runner_step(local->runners[step->node], step->input) ||
           blame_machine(fault, "a peer's input was not valid");
}

static bool make_bytes(LocalHost *local, HostStep *step, Fault *fault) {
    if (local->requests[step->node] == NULL) {
        local->requests[step->node] = malloc(PEER_CODEC_MAX_BYTES);
    }
    if (local->requests[step->node] == NULL) {
        return blame_machine(fault, "out of memory");
    }
    step->request = request_step(local->requests[step->node], step->input);
    step->reply = runner_reply(local->runners[step->node]);
    return true;
}

static bool local_finish_step(void *context, HostStep *step, Fault *fault) {
    LocalHost *local = context;
    if (!peer_copy_output(step->output, runner_output(local->runners[step->node]))) {
        return fault_blame_peer(fault, INVALID_OUTPUT);
    }
    return !step->wants_bytes || make_bytes(local, step, fault);
}

static bool local_stop(void *context, NodeId node, Micros now_us, Fault *fault) {
    (void)now_us;
    (void)fault;
    const LocalHost *local = context;
    runner_stop(local->runners[node]);
    return true;
}

Host local_host(LocalHost *local) {
    return (Host){local, local_start, local_begin_step, local_finish_step, local_stop};
}

void local_host_free(LocalHost *local) {
    for (size_t node = 0; node < MAX_NODES; node++) {
        runner_destroy(local->runners[node]);
        free(local->requests[node]);
        local->runners[node] = NULL;
        local->requests[node] = NULL;
    }
}
