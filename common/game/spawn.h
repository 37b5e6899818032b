/* How tanks enter the world, die and come back. Part of world_step. */
#ifndef GAME_SPAWN_H
#define GAME_SPAWN_H

#include "game/world.h"

enum { RESPAWN_TICKS = 90 };

/* Adds a player, on the smaller team. */
void spawn_join(World *world, PlayerId player);

/* Takes out a player, their tank and their projectiles. */
void spawn_remove(World *world, PlayerId player);

/* Starts a new life for a player's tank, away from the other tanks and from where it was. */
void spawn_tank(World *world, PlayerId player);

void spawn_destroy(Tank *tank, PlayerId killer);

/* Counts down for the dead among `players`, and respawns those whose time has come. */
void spawn_step(World *world, PlayerSet players);

#endif
