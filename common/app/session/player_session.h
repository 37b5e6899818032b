/* A session, with what every user of one wants: a name, net statistics, scores, and an end. */
#ifndef APP_SESSION_PLAYER_SESSION_H
#define APP_SESSION_PLAYER_SESSION_H

#include "app/session/net_stats.h"
#include "app/session/score_history.h"
#include "game/chunk_digest.h"

/* Set the first four members, and leave the rest as zeros. */
typedef struct {
    Session *session;
    Profile wanted;  /* its name is given to the server, again and again until the roster has it */
    Micros stay_us;  /* it is over after this long, unless that is 0 */
    uint32_t rounds; /* or after this many */

    SessionStep last;
    Micros first_us, elapsed_us, named_us;
    Micros heard_us; /* the last packet came; or 0 */
    NetStats net_stats;
    ScoreHistory score_history;
    DigestTable digest_table; /* stage 10: the terrain that has arrived */
} PlayerSession;

/* As a session's step. Returns whether there is a new frame. */
bool player_session_step(PlayerSession *player_session, Micros interval_us, Controls controls);

/* Whether the session has been lost or broken. */
bool player_session_has_failed(const PlayerSession *player_session);

/* Whether it has failed, or its time or its rounds are up. */
bool player_session_is_over(const PlayerSession *player_session);

#endif
