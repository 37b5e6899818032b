#include "game/match.h"

#include "game/spawn.h"

#include <string.h>

bool match_is_live(const Match *match) {
    return match->phase == PHASE_WARM_UP || match->phase == PHASE_PLAY;
}

uint32_t match_side_score(const World *world, PlayerId player) {
    uint32_t score = 0;
    for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
        if (players_has(world->present, other) && !world_are_enemies(world, player, other)) {
            score += world->tanks[other].score;
        }
    }
    return score;
}

void match_credit_kill(World *world, PlayerId killer, PlayerId victim) {
    if (world->match.phase == PHASE_PLAY && players_has(world->present, killer) &&
        world_are_enemies(world, killer, victim) && world->tanks[killer].score < UINT8_MAX) {
        world->tanks[killer].score++;
    }
}

/* Begins a phase on a fresh arena. */
static void begin(World *world, PlayerSet local, uint8_t phase, uint16_t ticks) {
    world->match.phase = phase;
    world->match.timer = ticks;
    world->match.winner = 0;
    world->destroyed = 0;
    memset(world->pickups, 0, sizeof world->pickups);
    memset(world->projectiles, 0, sizeof world->projectiles);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(local, player)) {
            world->tanks[player].score = 0;
            spawn_tank(world, player);
        }
    }
}

/* The leader, who is the player with the lowest number, picks the map. */
static void take_lobby_choices(World *world, const Command commands[MAX_PLAYERS], PlayerSet local) {
    bool is_leader = true;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(local, player)) {
            const Command command = commands[player];
            world->tanks[player].ready = command.ready;
            world->tanks[player].team = command.team & 1U;
            if (is_leader && command.map >= 1 && command.map <= MAP_COUNT) {
                world->match.rules.map = (uint8_t)(command.map - 1);
            }
        }
        is_leader = is_leader && !players_has(world->present, player);
    }
}

static bool all_are_ready(const World *world) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(world->present, player) && !world->tanks[player].ready) {
            return false;
        }
    }
    return players_count(world->present) >= 2;
}

static void look_for_winner(World *world, Events *events) {
    Match *match = &world->match;
    for (PlayerId player = 0; player < MAX_PLAYERS && match->rules.score_limit > 0; player++) {
        if (players_has(world->present, player) &&
            match_side_score(world, player) >= match->rules.score_limit) {
            match->phase = PHASE_VICTORY;
            match->timer = VICTORY_TICKS;
            match->winner = match->rules.teams ? world->tanks[player].team : player;
            memset(world->projectiles, 0, sizeof world->projectiles);
            events_add(events, (Event){.kind = EVENT_VICTORY, .other = match->winner});
            return;
        }
    }
}

void match_step(World *world, const Command commands[MAX_PLAYERS], PlayerSet local,
                Events *events) {
    Match *match = &world->match;
    if (match->timer > 0) {
        match->timer--;
    } else if (match->phase == PHASE_LOBBY) {
        const uint8_t map = match->rules.map;
        take_lobby_choices(world, commands, local);
        if (all_are_ready(world)) {
            begin(world, local, PHASE_WARM_UP, WARM_UP_TICKS);
        } else if (match->rules.map != map) {
            begin(world, local, PHASE_LOBBY, 0);
        }
    } else if (match->phase == PHASE_WARM_UP) {
        begin(world, local, PHASE_PLAY, 0);
    } else if (match->phase == PHASE_PLAY) {
        look_for_winner(world, events);
    } else {
        match->round++;
        begin(world, local, PHASE_WARM_UP, WARM_UP_TICKS);
    }
}
