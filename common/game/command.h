/* What a player asks of their tank for one tick. Keys become commands; only commands travel. */
#ifndef GAME_COMMAND_H
#define GAME_COMMAND_H

#include "game/geometry.h"

#include <stdbool.h>

enum { WEAPON_SHELL, WEAPON_GRENADE, WEAPON_RAILGUN, WEAPON_COUNT };

/* A key gives all of this, and a gamepad's stick gives part of it. */
enum { STICK_FULL = 4 };

/* All zeros is the idle command: no keys. */
typedef struct {
    int8_t drive; /* from -STICK_FULL (backwards) to STICK_FULL (forwards) */
    int8_t turn;  /* from -STICK_FULL (left) to STICK_FULL (right) */
    Angle aim;
    uint8_t weapon;
    bool fire;

    /* These count only in the lobby. */
    bool ready;
    uint8_t team; /* 0 or 1 */
    uint8_t map;  /* the leader's choice: 1 for the first map, or 0 to leave it as it is */
} Command;

/* Whether real controls could have made this command. The wire has room for more than they can,
 * and the rules do not validate what they are given: a drive of 7 makes a tank 75% faster. */
bool command_is_legal(Command command);

/* The same keys, still held, without the shot. The best guess at a command that did not come. */
Command command_held(Command command);

bool command_equal(Command a, Command b);

#endif
