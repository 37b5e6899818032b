/* The cards that cover the arena: the lobby, and the scores. */
#ifndef UI_PLAY_SCOREBOARD_H
#define UI_PLAY_SCOREBOARD_H

#include "app/session/session.h"
#include "ui/draw/canvas.h"

void scoreboard_draw_lobby(Canvas *canvas, const Session *session);

/* After a victory it names the winner. */
void scoreboard_draw(Canvas *canvas, const PeerOutput *output);

/* A player's own score, or in a game of teams that of their team. */
uint32_t scoreboard_side_score(const View *view, PlayerId player);

#endif
