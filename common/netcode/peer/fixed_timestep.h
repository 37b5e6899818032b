/* Turns a peer's clock, read at any frame rate, into 60 ticks a second. */
#ifndef NETCODE_PEER_FIXED_TIMESTEP_H
#define NETCODE_PEER_FIXED_TIMESTEP_H

#include "base/micros.h"
#include "game/command.h"

typedef struct {
    Micros next_us;
} FixedTimestep;

/* The first tick is due at once. */
FixedTimestep fixed_timestep_start(Micros now_us);

/* How many ticks have fallen due since the last call: at most MAX_TICKS_PER_STEP. */
uint32_t fixed_timestep_due(FixedTimestep *fixed_timestep, Micros now_us);

/* The keys for the ticks that are due. A frame may fall between two ticks, and a tap of the trigger
 * then waits in `tap`, as it was aimed, for the next. */
Command fixed_timestep_keys(Command *tap, Command keys, uint32_t due);

#endif
