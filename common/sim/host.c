#include "sim/host.h"

#include "base/decimal.h"

bool fault_describe(const Fault *fault, const RunInfo *info, Problem *problem) {
    if (fault->kind != FAULT_OF_PEER) {
        return problem_set(problem, "%s", fault->what.text);
    }
    return problem_set(problem, "At %s s, %s %s.", decimal(fault->at_us, SECOND, 2).text,
                       run_node_name(info, fault->node).text, fault->what.text);
}

static bool local_send(void *context, NodeId node, Micros now_us, Bytes request, Fault *fault) {
    (void)now_us;
    LocalHost *local = context;
    if (local->runners[node] == NULL) {
        local->runners[node] = runner_create(local->programs[node]);
    }
    if (local->runners[node] == NULL) {
        fault->kind = FAULT_OF_MACHINE;
        return problem_set(&fault->what, "out of memory");
    }
    local->replies[node] = runner_handle(local->runners[node], request);
    return true;
}

static bool local_receive(void *context, NodeId node, Bytes *reply, Fault *fault) {
    (void)fault;
    const LocalHost *local = context;
    *reply = local->replies[node];
    return true;
}

Host local_host(LocalHost *local) {
    return (Host){local, local_send, local_receive};
}

void local_host_free(LocalHost *local) {
    for (size_t node = 0; node < MAX_NODES; node++) {
        runner_destroy(local->runners[node]);
        local->runners[node] = NULL;
    }
}
