/* A match that can be looked at in any order. It keeps the last few seconds. To go back further it
 * starts the match again, which always gives the same frames, so its memory does not grow. */
#ifndef UI_REEL_REEL_H
#define UI_REEL_REEL_H

#include "sim/journeys.h"
#include "ui/reel/still.h"

/* A simulation, or a recording. */
typedef struct {
    void *context;
    /* Goes to the start. On failure these two return NULL; `next` does so at the end too, and then
     * leaves the problem alone. */
    const RunInfo *(*rewind)(void *context, Problem *problem);
    const Frame *(*next)(void *context, Problem *problem);
} FrameSource;

typedef struct Reel Reel;

/* Returns NULL if memory runs out. */
Reel *reel_create(FrameSource source);
void reel_destroy(Reel *reel);

/* The still of the last frame at or before `at_us`. It lasts until the next call that is not
 * const. Returns NULL if there is no frame at all. */
const Still *reel_seek(Reel *reel, Micros at_us);

/* Says that the source would now give other frames after `after_us`. */
void reel_forget(Reel *reel, Micros after_us);

/* These are for after a seek that has found a still. */
const RunInfo *reel_info(const Reel *reel);
const Journeys *reel_journeys(const Reel *reel);

/* Why the frames ended early, or "". */
const char *reel_problem(const Reel *reel);

#endif
