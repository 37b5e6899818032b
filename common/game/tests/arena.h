/* A world that a test sets up and plays, and a brawl of random players to fill one. */
#ifndef GAME_TESTS_ARENA_H
#define GAME_TESTS_ARENA_H

#include "base/random.h"
#include "game/step.h"
#include "game/weapon.h"

typedef struct {
    World world;
    TickInput input;                    /* its commands stay held until they are changed */
    Events events;                      /* of the last tick */
    uint32_t counts[EVENT_VICTORY + 1]; /* of each kind of event so far */
} Arena;

/* The centre of a tile. */
static inline Vec at(int32_t column, int32_t row) {
    return (Vec){column * TILE + TILE / 2, row * TILE + TILE / 2};
}

static inline void arena_play(Arena *arena, int ticks) {
    TickInput *input = &arena->input;
    for (int i = 0; i < ticks; i++) {
        input->hitters = 0;
        for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
            const Command command = input->commands[player];
            if (railgun_fires(&arena->world, player, command)) {
                tick_input_add_hit(input, player,
                                   railgun_trace(&arena->world, player, command.aim));
            }
        }
        world_step(&arena->world, input, &arena->events);
        for (uint32_t event = 0; event < arena->events.count; event++) {
            arena->counts[arena->events.list[event].kind]++;
        }
    }
}

/* Plays the first tick, in which the players join. */
static inline Arena arena_start(WorldSetup setup, uint8_t players) {
    Arena arena = {.world = world_start(setup), .input.present = players_first(players)};
    arena_play(&arena, 1);
    return arena;
}

/* A match in play on the open range. The tanks face right along row 3, five tiles apart. */
static inline Arena arena_in_a_row(Rules rules, uint8_t players) {
    rules.map = MAP_RANGE;
    Arena arena = arena_start((WorldSetup){.rules = rules, .skip_lobby = true}, players);
    for (PlayerId player = 0; player < players; player++) {
        arena.world.tanks[player].position = at(5 + 5 * player, 3);
        arena.world.tanks[player].hull = 0;
    }
    return arena;
}

/* Plays one tick with this player's trigger down. */
static inline void arena_fire(Arena *arena, PlayerId player, uint8_t weapon, Angle aim) {
    arena->input.commands[player] = (Command){.fire = true, .weapon = weapon, .aim = aim};
    arena_play(arena, 1);
    arena->input.commands[player].fire = false;
}

static inline Command random_command(Random *random) {
    Command command = {0};
    command.drive = (int8_t)random_between(random, -STICK_FULL, STICK_FULL);
    command.turn = (int8_t)random_between(random, -STICK_FULL, STICK_FULL);
    command.aim = (Angle)random_between(random, 0, FULL_TURN - 1);
    command.weapon = (uint8_t)random_between(random, 0, WEAPON_COUNT - 1);
    command.fire = random_chance(random, 80 * CHANCE_PERCENT);
    command.ready = random_chance(random, 95 * CHANCE_PERCENT);
    command.team = (uint8_t)random_between(random, 0, 1);
    command.map = (uint8_t)random_between(random, 0, MAP_COUNT);
    return command;
}

/* Sets the next tick's input: now and then a player changes keys, drops out or is replaced. */
static inline void arena_stir(Arena *arena, Random *random, uint8_t players) {
    TickInput *input = &arena->input;
    input->present = players_first(players);
    input->joined = 0;
    for (PlayerId player = 0; player < players; player++) {
        const int64_t roll = random_between(random, 0, 5999);
        if (roll == 0) {
            input->present = players_without(input->present, player);
        } else if (roll == 1) {
            input->joined = players_with(input->joined, player);
        } else if (roll < 300) {
            input->commands[player] = random_command(random);
        }
    }
}

/* Plays brawls on every map, of few players and of 16, with teams and without, and from the lobby.
 * Shows `check` each tick, and the world before it. */
static inline void arena_brawls(int ticks, void (*check)(const World *before, const Arena *after)) {
    static const uint8_t player_counts[] = {2, 7, MAX_PLAYERS, MAX_PLAYERS};
    for (uint32_t seed = 0; seed < sizeof player_counts * MAP_COUNT; seed++) {
        const uint32_t kind = seed / MAP_COUNT;
        const Rules rules = {.map = (uint8_t)(seed % MAP_COUNT),
                             .teams = seed % 3 == 0,
                             .endless_ammo = seed % 5 < 2,
                             .score_limit = 3};
        const WorldSetup setup = {.rules = rules, .skip_lobby = kind != 3, .seed = seed};
        Arena arena = arena_start(setup, player_counts[kind]);
        Random random = random_stream(seed, 0);
        for (int i = 0; i < ticks; i++) {
            const World before = arena.world;
            arena_stir(&arena, &random, player_counts[kind]);
            arena_play(&arena, 1);
            check(&before, &arena);
        }
    }
}

#endif
