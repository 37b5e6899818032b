/* Firing, flight and damage. Part of world_step. */
#ifndef GAME_COMBAT_H
#define GAME_COMBAT_H

#include "game/event.h"
#include "game/world.h"

typedef struct {
    World *world;
    Events *events;
    PlayerSet local; /* the tanks that this world decides */
} Combat;

/* Reloads a living tank, or fires it if `command` says so. Returns whether it fired. */
bool combat_pull_trigger(Combat *combat, PlayerId player, Command command);

/* Carries out a verdict. A victim who is NO_PLAYER, dead or a friend is not hurt. */
void combat_railgun_hit(Combat *combat, PlayerId shooter, PlayerId victim);

void combat_fly_projectiles(Combat *combat);

#endif
