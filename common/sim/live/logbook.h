/* The scores that one node has seen: as they stand, and as each round ended. */
#ifndef SIM_LIVE_LOGBOOK_H
#define SIM_LIVE_LOGBOOK_H

#include "game/horde.h"
#include "sim/live/session.h"

typedef struct {
    Match match;
    PlayerSet players;
    uint8_t scores[MAX_PLAYERS];
    Roster roster;
} Standings;

enum { LOGBOOK_ROUNDS = 100 };

/* All zeros has seen nothing. */
typedef struct {
    Standings now;
    uint32_t rounds;                   /* that have been won */
    bool has_result;                   /* of the victory that is showing */
    Standings results[LOGBOOK_ROUNDS]; /* the last ones, in a ring */
    World world; /* a dedicated server has no screen, so its journal is played again here */
    Horde horde;
} Logbook;

/* Must be shown each step. */
void logbook_observe(Logbook *logbook, const Session *session);

#endif
