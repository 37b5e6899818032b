/* Shells and grenades in flight. */
#ifndef GAME_PROJECTILE_H
#define GAME_PROJECTILE_H

#include "game/tank.h"

enum { PROJECTILE_NONE, PROJECTILE_SHELL, PROJECTILE_GRENADE };

/* Each tank owns four slots of the pool, and its shots take them in turn. No projectile outlasts
 * four reloads, so a slot is always free, and a client can tell which slot its shot will take. */
enum { PROJECTILES_PER_TANK = 4, MAX_PROJECTILES = MAX_PLAYERS * PROJECTILES_PER_TANK };

enum { SHELL_SPEED = 96, SHELL_TICKS = 72, GRENADE_SPEED = 44, GRENADE_TICKS = 75 };
enum { GRENADE_BLAST_RADIUS = 3 * TILE };

/* An empty slot is all zeros. */
typedef struct {
    Vec position;
    Vec velocity; /* units a tick */
    uint8_t kind;
    uint8_t shot; /* its tank's count of shots once it was fired; with the owner, its identity */
    uint8_t fuse; /* ticks left to fly */
} Projectile;

static inline PlayerId projectile_owner(uint32_t slot) {
    return (PlayerId)(slot / PROJECTILES_PER_TANK);
}

static inline uint32_t projectile_slot(PlayerId owner, uint8_t shot) {
    return owner * (uint32_t)PROJECTILES_PER_TANK + shot % PROJECTILES_PER_TANK;
}

/* The shell or grenade that `command` has just made `tank` fire. A railgun's is all zeros. */
Projectile projectile_launch(const Tank *tank, Command command);

/* Flies for one tick. A grenade bounces; a shell ends inside what it struck.
 * Returns false when the flight is over. Tanks are not looked at. */
bool projectile_fly(Projectile *projectile, Terrain terrain);

#endif
