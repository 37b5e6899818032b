/* Where peers run. The simulator begins a step on each peer, and then finishes each one, so a host
 * may let them work at the same time. */
#ifndef SIM_HOST_H
#define SIM_HOST_H

#include "base/problem.h"
#include "sim/frame.h"

typedef enum {
    FAULT_NONE,
    FAULT_OF_PEER,    /* lab code crashed, hung or broke a rule */
    FAULT_OF_MACHINE, /* anything else, which is never a student's doing */
} FaultKind;

/* Why a run could not go on. */
typedef struct {
    FaultKind kind;
    NodeId node;
    Micros at_us;
    Problem what; /* of a peer: what it did, as in "crashed at ping.c:12" */
} Fault;

/* One step of one peer. The input and the output have the sections of the stage. */
typedef struct {
    NodeId node;
    Micros now_us; /* the simulator's time */
    PeerInput *input;
    PeerOutput *output; /* is not changed until the step is finished */

    /* If this is set, finishing the step also gives its input and output as bytes, for a recording
     * or a trace hash. They last until the node's next call. */
    bool wants_bytes;
    Bytes request, reply;
} HostStep;

/* On failure each function sets the fault's `kind` and `what`. `now_us` is the simulator's time,
 * and `clock_us` is the peer's own. An output that a host gives is safe to use: see
 * sim/peer_codec.h. */
typedef struct {
    void *context;
    bool (*start)(void *context, NodeId node, Micros now_us, const PeerConfig *config,
                  Micros clock_us, Fault *fault);
    bool (*begin_step)(void *context, HostStep *step, Fault *fault);
    bool (*finish_step)(void *context, HostStep *step, Fault *fault);
    bool (*stop)(void *context, NodeId node, Micros now_us, Fault *fault);
} Host;

#define COULD_NOT_START "could not start: a _create function returned NULL"
#define INVALID_OUTPUT "gave an answer that makes no sense; it may have written past an array"

/* Makes it a fault of the peer, which did `what`. Always returns false. */
bool fault_blame_peer(Fault *fault, const char *what);

/* Opens hosts, for a program that starts matches of any stage as it goes. */
typedef struct {
    void *context;
    /* `info` must outlive the host. Several hosts may be open at once. */
    bool (*open)(void *context, const RunInfo *info, Host *host, Problem *problem);
    void (*close)(void *context, Host *host);
} HostMaker;

/* "At 1.25 s, player 2 crashed at ping.c:12: it divided by zero." Always returns false. */
bool fault_describe(const Fault *fault, const RunInfo *info, Problem *problem);

/* The host that runs peers in this process. All zeros is one that has no programs yet. */
typedef struct {
    const PeerProgram *programs[MAX_NODES];
    Runner *runners[MAX_NODES];
    uint8_t *requests[MAX_NODES]; /* allocated when a step first wants its bytes */
} LocalHost;

Host local_host(LocalHost *local);
void local_host_free(LocalHost *local);

#endif
