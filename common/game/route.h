/* Finds the way round walls, for bots. */
#ifndef GAME_ROUTE_H
#define GAME_ROUTE_H

#include "game/map.h"

/* For each tile, how many tiles lie between it and a goal. */
typedef struct {
    uint16_t steps[MAP_MAX_TILES];
} Route;

void route_plan(Route *route, Terrain terrain, Vec goal);

/* A point a few tiles along the way, which can be driven to in a straight line from `from`. */
Vec route_waypoint(const Route *route, Terrain terrain, Vec from);

#endif
