/* One tank: its state, how it drives, and where it can be hit. */
#ifndef GAME_TANK_H
#define GAME_TANK_H

#include "game/command.h"
#include "game/map.h"
#include "game/player.h"

enum {
    TANK_TOP_SPEED = 32, /* units a tick: 7.5 tiles a second */
    TANK_FULL_HEALTH = 100,
    TANK_MAX_AMMO = 7,

    /* Shots hit a rectangle that turns with the hull. Walls stop a square as wide as the hull. */
    TANK_HALF_LENGTH = 176,
    TANK_HALF_WIDTH = 112,
};

/* The rules keep each member within the bits that docs/protocol.md gives it, so sending a tank
 * loses nothing. */
typedef struct {
    Vec position;
    Vec velocity; /* units a tick */
    Angle hull;
    Angle turret;
    uint8_t health; /* 0 while dead */
    uint8_t weapon; /* the one that is selected */
    uint8_t reload; /* ticks until it can fire */
    uint8_t grenades;
    uint8_t slugs;   /* for the railgun */
    uint8_t respawn; /* ticks until a dead tank comes back */
    uint8_t spawns;  /* counts its lives, and wraps: a change means that it jumped, not drove */
    uint8_t shots;   /* counts its shots, and wraps */
    PlayerId killer; /* who last destroyed it */
    uint8_t team;
    bool ready;
    uint8_t score;
} Tank;

static inline bool tank_is_alive(const Tank *tank) {
    return tank->health > 0;
}

/* Turns and moves a tank for one tick. Every peer that moves a tank does it with this function. */
void tank_drive(Tank *tank, Command command, Terrain terrain);

/* Whether a tank with its centre here is clear of every wall and crate. */
bool tank_fits(Terrain terrain, Vec centre);

/* Moves a tank that fits by up to one tick's `motion`. Against a wall it slides, and loses the part
 * of its velocity that went into the wall. */
void tank_slide(Tank *tank, Vec motion, Terrain terrain);

/* Pushes two tanks a little apart if they overlap. */
void tank_bump(Tank *a, Tank *b, Terrain terrain);

/* Whether `point` is inside the hull. */
bool tank_covers(const Tank *tank, Vec point);

/* Finds how far along a ray it enters the hull, grown on every side by `margin`.
 * Returns false if the ray misses. */
bool tank_ray_hit(const Tank *tank, Vec from, Angle direction, int32_t margin, int32_t *distance);

#endif
