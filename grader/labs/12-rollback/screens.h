/* What all of lab 12's judges ask about a frame. */
#ifndef GRADER_LABS_12_ROLLBACK_SCREENS_H
#define GRADER_LABS_12_ROLLBACK_SCREENS_H

#include "grader/referee/review.h"

/* The parts of the handout that a cause can lie in. */
enum { REPLAY_PART = 1, CLOCKS_PART = 3, LEAVING_PART = 4 };

/* The tick on a peer's screen, or 0 if it shows no tank. */
Tick shown_tick(const Review *review, NodeId node);

/* When the scenario has a peer leave or crash, or INT64_MAX. */
Micros leaving_time(const Review *review, NodeId node);

/* The screens of this frame whose time to leave has not come. */
NodeSet still_playing(const Review *review);

#endif
