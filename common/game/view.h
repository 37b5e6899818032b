/* What one player's screen shows in one frame. Windows draw it, bots play by it, and the referee
 * compares it with the truth. */
#ifndef GAME_VIEW_H
#define GAME_VIEW_H

#include "game/world.h"

/* Each thing on the screen says which moment of the game it depicts. */
typedef struct {
    GameTime when;
    Tank tank;
} SeenTank;

typedef struct {
    GameTime when;
    PlayerId owner;
    Projectile projectile;
} SeenProjectile;

/* The pool, and room for shots that a client has predicted. */
enum { MAX_SEEN_PROJECTILES = MAX_PROJECTILES + 4 * PROJECTILES_PER_TANK };

typedef struct {
    PlayerId self; /* NO_PLAYER before joining, and on a dedicated server */
    Match match;
    CrateSet destroyed;
    uint8_t pickups_taken; /* bit N is set while pick-up N is away */
    PlayerSet shown;
    SeenTank tanks[MAX_PLAYERS]; /* only those in `shown` mean anything */
    uint8_t projectile_count;
    SeenProjectile projectiles[MAX_SEEN_PROJECTILES];
} View;

/* Makes a view that shows nothing. */
void view_clear(View *view);

/* Makes a view of everything in `world`, as it is at its tick. */
void view_of_world(View *view, const World *world, PlayerId self);

Terrain view_terrain(const View *view);

/* The player's own tank, or NULL if it is not on the screen. */
const SeenTank *view_own_tank(const View *view);

/* Whether the screen shows `player` as a living enemy of its owner. */
bool view_shows_enemy(const View *view, PlayerId player);

/* The living enemy that is drawn nearest to the player's own tank, or NO_PLAYER. */
PlayerId view_nearest_enemy(const View *view);

#endif
