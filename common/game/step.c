#include "game/step.h"

#include "game/combat.h"
#include "game/match.h"
#include "game/pickup.h"
#include "game/spawn.h"
#include "game/weapon.h"

void tick_input_add_hit(TickInput *input, PlayerId shooter, PlayerId victim) {
    if (victim < MAX_PLAYERS) {
        input->hitters = players_with(input->hitters, shooter);
        input->victims[shooter] = victim;
    }
}

PlayerId tick_input_victim(const TickInput *input, PlayerId shooter) {
    return players_has(input->hitters, shooter) ? input->victims[shooter] : NO_PLAYER;
}

static void update_roster(World *world, const TickInput *input) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        const bool wanted = players_has(input->present, player);
        if (players_has(world->present, player) &&
            (!wanted || players_has(input->joined, player))) {
            spawn_remove(world, player);
        }
        if (wanted && !players_has(world->present, player)) {
            spawn_join(world, player);
        }
    }
}

/* Everyone fires before anyone is hurt, so that two tanks can destroy each other in one tick. */
static void fire(Combat *combat, const TickInput *input, PlayerSet armed) {
    PlayerSet railguns = 0;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        const Command command = input->commands[player];
        if (players_has(armed, player) && combat_pull_trigger(combat, player, command) &&
            command.weapon == WEAPON_RAILGUN) {
            railguns = players_with(railguns, player);
        }
    }
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(railguns, player)) {
            combat_railgun_hit(combat, player, tick_input_victim(input, player));
        }
    }
}

static PlayerSet living(const World *world) {
    PlayerSet alive = 0;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (world_is_alive(world, player)) {
            alive = players_with(alive, player);
        }
    }
    return alive;
}

static void drive(World *world, const TickInput *input, PlayerSet drivers) {
    const Terrain terrain = world_terrain(world);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (!players_has(drivers, player)) {
            continue;
        }
        tank_drive(&world->tanks[player], input->commands[player], terrain);
        for (PlayerId other = 0; other < player; other++) {
            if (players_has(drivers, other)) {
                tank_bump(&world->tanks[other], &world->tanks[player], terrain);
            }
        }
    }
}

void world_step(World *world, const TickInput *input, Events *events) {
    events->count = 0;
    world->tick++;

    /* A tank cannot fire in the tick in which it joins: no verdict could be given for that shot. */
    const PlayerSet veterans = world->present & (PlayerSet)~input->joined;
    update_roster(world, input);

    const PlayerSet local = world->present & (PlayerSet)~input->remote;
    Combat combat = {.world = world, .events = events, .local = local};
    if (match_is_live(&world->match)) {
        fire(&combat, input, living(world) & veterans);
        drive(world, input, living(world) & local);
        combat_fly_projectiles(&combat);
        pickups_step(world, living(world) & local, events);
        spawn_step(world, local);
    }
    match_step(world, input->commands, local, events);
}

void world_play(World *world, TickInput *input, Events *events) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        const Command command = input->commands[player];
        if (railgun_fires(world, player, command)) {
            tick_input_add_hit(input, player, railgun_trace(world, player, command.aim));
        }
    }
    world_step(world, input, events);
}
