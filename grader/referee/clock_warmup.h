/* A clock needs time to find its place, at the start and after each change in the network. Judges
 * of smoothness and timing look only at the frames in between. */
#ifndef GRADER_REFEREE_CLOCK_WARMUP_H
#define GRADER_REFEREE_CLOCK_WARMUP_H

#include "grader/referee/review.h"

/* The screens that have had that time, in this frame. */
NodeSet settled_screens(const Review *review);

/* For the end of a judge: fails if some screen never showed its own tank. */
bool all_have_drawn(Review *review);

/* Follows one of a client's clocks from frame to frame. All zeros has seen none. */
typedef struct {
    bool has_begun;
    GameTime shown;
    Micros now_us;
} Pace;

/* Fails if the clock, which now shows `shown`, went back. If it `must_be_steady`, it also fails
 * unless it ran at 75% to 125% of the speed of the client's own time. */
bool pace_is_right(Review *review, NodeId node, Pace *pace, GameTime shown, bool must_be_steady);

#endif
