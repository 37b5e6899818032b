/* The game's own time. The world changes in ticks, 60 a second. */
#ifndef GAME_TICK_H
#define GAME_TICK_H

#include "base/micros.h"

/* A world starts at tick 0, and playing tick T takes it from T - 1 to T.
 * Ticks would take over two years to wrap, so they can be compared with < and >. */
typedef uint32_t Tick;

enum { TICKS_PER_SECOND = 60 };
#define TICK_US INT64_C(16667)

/* A moment in the game, in microseconds since tick 0. It can fall between two ticks. */
typedef int64_t GameTime;

static inline GameTime tick_time(Tick tick) {
    return tick * TICK_US;
}

/* The last tick at or before `when`. */
static inline Tick tick_at(GameTime when) {
    return when > 0 ? (Tick)(when / TICK_US) : 0;
}

#endif
