/* The host that runs all peers in one confined process, so that a step takes one round trip.
 *
 * The peers share that process's memory and limits, and its faults and output name no particular
 * peer. So the caller must play a match again with the process host if anything goes wrong. */
#ifndef GRADER_HOST_SHARED_HOST_H
#define GRADER_HOST_SHARED_HOST_H

#include "grader/host/peer_assignment.h"

/* `assignment` must have `shares_process` and no opponent, and must outlive the host. */
bool shared_host_open(Host *host, const PeerAssignment *assignment, Problem *problem);
void shared_host_close(Host *host);

#endif
