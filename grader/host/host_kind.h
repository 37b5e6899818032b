/* Chooses the host that runs a match's peers. The site has its own choice, in grader/web. */
#ifndef GRADER_HOST_HOST_KIND_H
#define GRADER_HOST_HOST_KIND_H

#include "grader/host/peer_assignment.h"

typedef struct {
    bool (*open)(Host *host, const PeerAssignment *assignment, Problem *problem);
    void (*close)(Host *host);
} HostKind;

HostKind host_kind(bool in_process);

#endif
