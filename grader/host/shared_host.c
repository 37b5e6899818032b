#include "grader/host/shared_host.h"

#include "grader/host/pipe_batch.h"
#include "grader/host/process_host.h"

#include <stdlib.h>

typedef struct {
    Host process;
    PipeBatch batch; /* the requests that have not been sent */
    Bytes replies;   /* not yet taken, in the order of the requests */
    uint8_t requests[MAX_NODES][PEER_CODEC_MAX_BYTES]; /* are kept for a recording */
} SharedHost;

static bool queue_request(SharedHost *host, NodeId node, Bytes request, Fault *fault) {
    return pipe_batch_add(&host->batch, node, request) ||
           fault_blame_peer(fault, "was sent more than one message holds");
}

/* The first call of a step sends the requests of all peers. */
static bool take_reply(SharedHost *host, NodeId node, Micros now_us, Bytes *reply, Fault *fault) {
    const Bytes batch = {host->batch.bytes, host->batch.size};
    host->batch.size = 0;
    if (batch.size > 0 &&
        !process_host_exchange(&host->process, now_us, batch, &host->replies, fault)) {
        return false;
    }
    NodeId sender = NO_NODE;
    return (pipe_batch_take(&host->replies, &sender, reply) && sender == node && reply->size > 0) ||
           fault_blame_peer(fault, "gave no reply");
}

static bool ask(SharedHost *host, NodeId node, Micros now_us, Bytes request, Fault *fault) {
    Bytes reply;
    return queue_request(host, node, request, fault) &&
           take_reply(host, node, now_us, &reply, fault);
}

static bool host_start(void *context, NodeId node, Micros now_us, const PeerConfig *config,
                       Micros clock_us, Fault *fault) {
    SharedHost *host = context;
    return ask(host, node, now_us, request_create(host->requests[node], *config, clock_us), fault);
}

static bool host_begin_step(void *context, HostStep *step, Fault *fault) {
    SharedHost *host = context;
    step->request = request_step(host->requests[step->node], step->input);
    return queue_request(host, step->node, step->request, fault);
}

static bool host_finish_step(void *context, HostStep *step, Fault *fault) {
    return take_reply(context, step->node, step->now_us, &step->reply, fault) &&
           (reply_read(step->reply, step->output) || fault_blame_peer(fault, INVALID_OUTPUT));
}

static bool host_stop(void *context, NodeId node, Micros now_us, Fault *fault) {
    SharedHost *host = context;
    return ask(host, node, now_us, request_destroy(host->requests[node]), fault);
}

bool shared_host_open(Host *host, const PeerAssignment *assignment, Problem *problem) {
    SharedHost *shared = calloc(1, sizeof *shared);
    if (shared == NULL) {
        return problem_set(problem, "out of memory");
    }
    if (!process_host_open(&shared->process, assignment, problem)) {
        free(shared);
        return false;
    }
    *host = (Host){shared, host_start, host_begin_step, host_finish_step, host_stop};
    return true;
}

void shared_host_close(Host *host) {
    SharedHost *shared = host->context;
    process_host_close(&shared->process);
    free(shared);
}
