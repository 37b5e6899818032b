/* One creature of the horde: its state, and what follows from that. */
#ifndef GAME_CREATURE_H
#define GAME_CREATURE_H

#include "game/geometry.h"
#include "game/tick.h"

#include <stdbool.h>

enum { MAX_CREATURES = 2000, CREATURE_WIDTH = 160, CREATURE_KINDS = 3, CREATURE_MAX_HEALTH = 3 };

enum { ACTION_STAND, ACTION_WALK, ACTION_RUN, ACTION_BITE, ACTION_DIE, ACTION_COUNT };

/* An action's animation has a frame for each tick. Dying plays once, and the others loop. */
enum { ANIMATION_FRAMES = 32 };

/* Its number, below MAX_CREATURES, is its place in the horde. When a corpse has lain for a while,
 * a new creature takes that number, somewhere else. */
typedef struct {
    Vec position; /* each from 0 to 32,767 */
    Angle heading;
    uint8_t action;
    Tick since; /* the tick at which the action began */

    /* These seldom change. */
    uint8_t life; /* counts the creatures that have had this number, and wraps */
    uint8_t kind;
    uint8_t health; /* 0 for a corpse */
} Creature;

/* Units a tick. It depends on the heading, the action and the kind, which must be in range. A
 * creature keeps to it until one of those changes. */
Vec creature_velocity(const Creature *creature);

/* The frame of its animation at `tick`, below ANIMATION_FRAMES. Before `since` it is 0. */
uint8_t creature_frame(const Creature *creature, Tick tick);

/* A screen reaches this far from its player's tank. */
enum { VIEW_HALF_WIDTH = 20 * TILE, VIEW_HALF_HEIGHT = 12 * TILE };

/* Whether `place` is on a screen whose middle is `viewpoint`, or at most `margin` outside it. */
static inline bool is_in_view(Vec viewpoint, Vec place, int32_t margin) {
    const Vec offset = vec_sub(place, viewpoint);
    return offset.x >= -VIEW_HALF_WIDTH - margin && offset.x <= VIEW_HALF_WIDTH + margin &&
           offset.y >= -VIEW_HALF_HEIGHT - margin && offset.y <= VIEW_HALF_HEIGHT + margin;
}

/* What is drawn of a creature. */
typedef struct {
    Vec position;
    Angle heading;
    uint16_t id;
    uint8_t kind, health, action, frame;
} SeenCreature;

/* How creature number `id` looks at `tick`, without moving it. */
SeenCreature creature_seen(const Creature *creature, uint16_t id, Tick tick);

typedef struct {
    GameTime when; /* the moment that they all depict */
    uint16_t count;
    SeenCreature list[MAX_CREATURES];
} SeenHorde;

#endif
