/* The course of a match: lobby, warm-up, play, victory, and the next round's warm-up. */
#ifndef GAME_MATCH_H
#define GAME_MATCH_H

#include "game/event.h"
#include "game/world.h"

enum { WARM_UP_TICKS = 3 * TICKS_PER_SECOND, VICTORY_TICKS = 4 * TICKS_PER_SECOND };

/* Whether tanks can drive and fire. */
bool match_is_live(const Match *match);

/* A player's own score, or in a game of teams that of their team. */
uint32_t match_side_score(const World *world, PlayerId player);

/* Gives a point for destroying an enemy during play. */
void match_credit_kill(World *world, PlayerId killer, PlayerId victim);

/* Part of world_step: moves to the next phase when it is time. Changes only the `local` tanks. */
void match_step(World *world, const Command commands[MAX_PLAYERS], PlayerSet local, Events *events);

#endif
