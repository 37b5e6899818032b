/* Where peers run. The simulator sends a request to each peer, and then collects each reply, so a
 * host may let them work at the same time. */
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

typedef struct {
    void *context;

    /* On failure these set the fault's `kind` and `what`. `now_us` is the simulator's time. */
    bool (*send)(void *context, NodeId node, Micros now_us, Bytes request, Fault *fault);
    bool (*receive)(void *context, NodeId node, Bytes *reply, Fault *fault);
} Host;

/* What a peer did, if its reply to REQUEST_CREATE is empty. */
#define COULD_NOT_START "could not start: a _create function returned NULL"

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
    Bytes replies[MAX_NODES];
} LocalHost;

Host local_host(LocalHost *local);
void local_host_free(LocalHost *local);

#endif
