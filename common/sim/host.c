#include "sim/host.h"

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
