/* Runs a server that has no player of its own. */
#ifndef APP_SERVE_H
#define APP_SERVE_H

#include "app/session/player_session.h"

typedef struct {
    void *context;
    void (*show_result)(const Standings *standings); /* of a round that has just been won */
    void (*save)(void *context, Session *session);   /* every few seconds; may be NULL */
} ServeHooks;

/* Runs until the session is over or interrupt_has_come. It says on standard error who comes and
 * goes. */
void serve_run(PlayerSession *player_session, const ServeHooks *hooks);

#endif
