/* Where peers run. The simulator sends a request to each peer, and then collects each reply, so a
 * host may let them work at the same time. */
#ifndef SIM_HOST_H
#define SIM_HOST_H

#include "base/problem.h"
#include "net/network.h"
#include "sim/runner.h"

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

typedef struct {
    void *context;

    /* On failure these set the fault's `kind` and `what`. `now_us` is the simulator's time. */
    bool (*send)(void *context, NodeId node, Micros now_us, Bytes request, Fault *fault);
    bool (*receive)(void *context, NodeId node, Bytes *reply, Fault *fault);
} Host;

/* The host that runs peers in this process. All zeros is one that has no programs yet. */
typedef struct {
    const PeerProgram *programs[MAX_NODES];
    Runner *runners[MAX_NODES];
    Bytes replies[MAX_NODES];
} LocalHost;

Host local_host(LocalHost *local);
void local_host_free(LocalHost *local);

#endif
