/* The host for grading: each peer has a process of its own, and lab code never runs in ours. */
#ifndef GRADER_HOST_PROCESS_HOST_H
#define GRADER_HOST_PROCESS_HOST_H

#include "grader/host/peer_assignment.h"

/* `assignment` must outlive the host. Returns false if memory runs out. */
bool process_host_open(Host *host, const PeerAssignment *assignment, Problem *problem);

/* Ends every process. */
void process_host_close(Host *host);

#endif
