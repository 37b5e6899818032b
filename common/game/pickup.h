/* Repairs and ammunition that lie on the map, and come back a while after they are taken. */
#ifndef GAME_PICKUP_H
#define GAME_PICKUP_H

#include "game/event.h"
#include "game/world.h"

typedef enum { PICKUP_REPAIR, PICKUP_GRENADES, PICKUP_SLUGS, PICKUP_KINDS } PickupKind;

enum { PICKUP_RETURN_TICKS = 10 * TICKS_PER_SECOND };

PickupKind pickup_kind(uint8_t pickup);

/* Finds where a pick-up lies. Returns false if the map has none with this number. */
bool pickup_place(const Map *map, uint8_t pickup, Vec *place);

/* Whether a tank has room for it. One that has none leaves it lying. */
bool pickup_is_useful(uint8_t pickup, const Tank *tank);

/* Part of world_step: lets `takers` take what they touch. */
void pickups_step(World *world, PlayerSet takers, Events *events);

#endif
