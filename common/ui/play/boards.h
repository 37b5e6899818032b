/* The cards that cover the arena: the lobby, and the scores. */
#ifndef UI_PLAY_BOARDS_H
#define UI_PLAY_BOARDS_H

#include "netcode/peer.h"
#include "ui/draw/canvas.h"

/* `invitation` may be NULL. */
void boards_draw_lobby(Canvas *canvas, const PeerOutput *output, const char *invitation);

/* After a victory it names the winner. */
void boards_draw_scores(Canvas *canvas, const PeerOutput *output);

/* A player's own score, or in a game of teams that of their team. */
uint32_t boards_side_score(const View *view, PlayerId player);

#endif
