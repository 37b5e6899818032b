/* The host for --in-process: every peer runs inside netlab, where one debugger sees them all.
 *
 * It catches crashes and loops, but lab code can overwrite anything here, so it never gives marks.
 */
#ifndef GRADER_HOST_INNER_HOST_H
#define GRADER_HOST_INNER_HOST_H

#include "grader/host/cast.h"

/* `cast` must outlive the host. */
bool inner_host_open(Host *host, const Cast *cast, Problem *problem);
void inner_host_close(Host *host);

#endif
