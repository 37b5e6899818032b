/* Player numbers, and sets of them. */
#ifndef GAME_PLAYER_H
#define GAME_PLAYER_H

#include <stdbool.h>
#include <stdint.h>

/* From 0 to MAX_PLAYERS - 1. A player's tank has the same number. */
typedef uint8_t PlayerId;
enum { MAX_PLAYERS = 16, NO_PLAYER = MAX_PLAYERS };

/* Bit N is set if player N is in the set. */
typedef uint16_t PlayerSet;

static inline bool players_has(PlayerSet set, PlayerId player) {
    return player < MAX_PLAYERS && ((unsigned)set >> player & 1U) != 0;
}

static inline PlayerSet players_with(PlayerSet set, PlayerId player) {
    return (PlayerSet)(set | 1U << player);
}

static inline PlayerSet players_without(PlayerSet set, PlayerId player) {
    return (PlayerSet)(set & ~(1U << player));
}

/* Players 0 to `count` - 1. */
static inline PlayerSet players_first(uint8_t count) {
    return (PlayerSet)((1U << count) - 1);
}

static inline uint8_t players_count(PlayerSet set) {
    uint8_t count = 0;
    for (; set != 0; set &= (PlayerSet)(set - 1)) {
        count++;
    }
    return count;
}

#endif
