/* The host for --in-process: every peer runs inside netlab, where one debugger sees them all.
 *
 * It catches crashes and loops, but lab code can overwrite anything here, so it never gives marks.
 */
#ifndef GRADER_HOST_INPROCESS_HOST_H
#define GRADER_HOST_INPROCESS_HOST_H

#include "grader/host/peer_assignment.h"

/* `assignment` must outlive the host. */
bool inprocess_host_open(Host *host, const PeerAssignment *assignment, Problem *problem);
void inprocess_host_close(Host *host);

#endif
