/* The cards that cover the arena: the lobby, and the scores. */
#ifndef UI_PLAY_BOARDS_H
#define UI_PLAY_BOARDS_H

#include "sim/live/session.h"
#include "ui/draw/canvas.h"

void boards_draw_lobby(Canvas *canvas, const Session *session);

/* After a victory it names the winner. */
void boards_draw_scores(Canvas *canvas, const PeerOutput *output);

/* A player's own score, or in a game of teams that of their team. */
uint32_t boards_side_score(const View *view, PlayerId player);

#endif
