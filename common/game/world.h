/* The whole state of the game. It holds no pointers, so assigning a World saves it. */
#ifndef GAME_WORLD_H
#define GAME_WORLD_H

#include "base/hash.h"
#include "game/projectile.h"
#include "game/tick.h"

typedef struct {
    uint8_t map;
    bool teams;
    bool endless_ammo;
    uint8_t score_limit; /* 0 plays for ever */
} Rules;

enum { PHASE_LOBBY, PHASE_WARM_UP, PHASE_PLAY, PHASE_VICTORY };

typedef struct {
    Rules rules;
    uint8_t phase;
    uint8_t round;  /* counts the rounds that have ended, and wraps */
    uint8_t winner; /* in PHASE_VICTORY: a player, or in a game of teams a team */
    uint16_t timer; /* ticks left of the warm-up or the victory */
} Match;

typedef struct {
    Tick tick;
    uint32_t random; /* decides where tanks spawn */
    Match match;
    CrateSet destroyed;
    uint16_t pickups[MAX_PICKUPS]; /* ticks until each is back; 0 while it is there */
    PlayerSet present;
    Tank tanks[MAX_PLAYERS]; /* all zeros for a player who is not present */
    Projectile projectiles[MAX_PROJECTILES];
} World;

/* What every peer must agree on to start the same world. */
typedef struct {
    Rules rules;
    bool skip_lobby; /* start in PHASE_PLAY */
    uint32_t seed;
    Tick first_tick; /* 0, unless a check stands for a server that has been up for days */
} WorldSetup;

/* An empty world at its first tick. */
World world_start(WorldSetup setup);

Terrain world_terrain(const World *world);

/* Whether this player is present and their tank is alive. */
bool world_is_alive(const World *world, PlayerId player);

/* Whether two players are on different sides. */
bool world_are_enemies(const World *world, PlayerId a, PlayerId b);

/* The fingerprint by which the referee tells whether a peer's world is the true one. */
Hash world_hash(const World *world);

#endif
