/* Whether lockstep peers detect a desync. */
#ifndef GRADER_LABS_02_LOCKSTEP_DESYNC_JUDGES_H
#define GRADER_LABS_02_LOCKSTEP_DESYNC_JUDGES_H

#include "grader/referee/review.h"

/* Every peer reports the very tick of a desync, and none reports one that did not happen. The limit
 * of traffic.h applies. */
bool lockstep_reports_the_desync(Review *review);

#endif
