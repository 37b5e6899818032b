/* What a player or a server saw of a live match, as text or JSON. */
#ifndef GRADER_SDL_SESSION_REPORT_H
#define GRADER_SDL_SESSION_REPORT_H

#include "app/session/player_session.h"
#include "grader/os/text.h"
#include "grader/output/outcome.h"

Outcome session_report(const PlayerSession *player_session, const char *whose, bool as_json,
                       Problem *problem);

/* "Round 1: Blue 10, Tank 2 7.", safe to print. */
const char *player_session_describe(const Standings *standings);

#endif
