/* Whether each player was told, once, of each kill, pick-up, victory and line of chat. */
#ifndef SIM_MEASURE_GAME_EVENTS_H
#define SIM_MEASURE_GAME_EVENTS_H

#include "sim/measure/tally.h"
#include "sim/truth.h"

/* An event younger than this when a run ends may still be on its way, and is not counted. */
#define GAME_EVENTS_GRACE_US (2 * SECOND)

enum { GAME_EVENTS_REMEMBERED = 256 };

typedef struct {
    uint8_t kind;  /* 0 in an empty slot */
    uint32_t mark; /* its tick, or for chat a fingerprint of its text */
    PlayerId player;
    uint8_t other;
    Micros at_us;
    bool seen;
} OwedEvent;

typedef struct {
    OwedEvent owed[MAX_PLAYERS][GAME_EVENTS_REMEMBERED]; /* by node, in a ring */
    uint32_t owed_count[MAX_PLAYERS];
    NodeSet listening;
    int64_t forgotten_unseen;
    int64_t repeated;
    NodeId repeated_to; /* the last */
    int64_t owed_in_all;
} GameEventsMeter;

void game_events_observe(GameEventsMeter *meter, const Truth *truth, const Frame *frame);

int64_t game_events_lost(const GameEventsMeter *meter, Micros now_us);

#endif
