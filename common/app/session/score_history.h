/* The scores that one node has seen: as they stand, and as each round ended. */
#ifndef APP_SESSION_SCORE_HISTORY_H
#define APP_SESSION_SCORE_HISTORY_H

#include "app/session/session.h"
#include "game/horde.h"

typedef struct {
    Match match;
    PlayerSet players;
    uint8_t scores[MAX_PLAYERS];
    Roster roster;
} Standings;

enum { SCORE_HISTORY_ROUNDS = 100 };

/* All zeros has seen nothing. */
typedef struct {
    Standings now;
    uint32_t rounds;                         /* that have been won */
    bool has_result;                         /* of the victory that is showing */
    Standings results[SCORE_HISTORY_ROUNDS]; /* the last ones, in a ring */
    World world; /* a dedicated server has no screen, so its journal is played again here */
    Horde horde;
} ScoreHistory;

/* Must be shown each step. */
void score_history_observe(ScoreHistory *score_history, const Session *session);

#endif
