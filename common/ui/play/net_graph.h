/* The last ten seconds of each net statistic, in the corner of the game. */
#ifndef UI_PLAY_NET_GRAPH_H
#define UI_PLAY_NET_GRAPH_H

#include "app/session/net_stats.h"
#include "ui/draw/canvas.h"

void net_graph_draw(Canvas *canvas, const NetStats *net_stats);

#endif
