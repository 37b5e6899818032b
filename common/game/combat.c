#include "game/combat.h"

#include "game/match.h"
#include "game/spawn.h"
#include "game/weapon.h"

enum { SHELL_DAMAGE = 25, GRENADE_DAMAGE = 80, RAILGUN_DAMAGE = 50 };
enum { CRATE_BLAST_TILES = 1 };

bool combat_pull_trigger(Combat *combat, PlayerId player, Command command) {
    World *world = combat->world;
    Tank *tank = &world->tanks[player];
    const bool fired = players_has(combat->local, player)
                           ? weapon_work(tank, command, world->match.rules)
                           : command.fire && command.weapon < WEAPON_COUNT;
    if (!fired) {
        return false;
    }
    if (command.weapon != WEAPON_RAILGUN) {
        world->projectiles[projectile_slot(player, tank->shots)] = projectile_launch(tank, command);
    }
    events_add(combat->events, (Event){EVENT_SHOT, player, command.weapon, tank->position});
    return true;
}

static void hurt(Combat *combat, PlayerId attacker, PlayerId victim, int32_t damage) {
    World *world = combat->world;
    if (damage <= 0 || !players_has(combat->local, victim) || !world_is_alive(world, victim)) {
        return;
    }
    Tank *tank = &world->tanks[victim];
    events_add(combat->events, (Event){EVENT_HIT, attacker, victim, tank->position});
    if (damage < tank->health) {
        tank->health = (uint8_t)(tank->health - damage);
        return;
    }
    spawn_destroy(tank, attacker);
    match_credit_kill(world, attacker, victim);
    events_add(combat->events, (Event){EVENT_KILL, attacker, victim, tank->position});
}

void combat_railgun_hit(Combat *combat, PlayerId shooter, PlayerId victim) {
    if (victim < MAX_PLAYERS && world_are_enemies(combat->world, shooter, victim)) {
        hurt(combat, shooter, victim, RAILGUN_DAMAGE);
    }
}

/* A blast fades with distance, is stopped by cover, and spares friends but not its owner. */
static void explode(Combat *combat, PlayerId owner, Vec at) {
    World *world = combat->world;
    const Terrain terrain = world_terrain(world);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        const Vec target = world->tanks[player].position;
        const int32_t depth = GRENADE_BLAST_RADIUS - vec_distance(at, target);
        if (depth > 0 && (player == owner || world_are_enemies(world, owner, player)) &&
            terrain_is_clear(terrain, at, target)) {
            hurt(combat, owner, player, GRENADE_DAMAGE * depth / GRENADE_BLAST_RADIUS);
        }
    }
    for (int32_t y = -CRATE_BLAST_TILES; y <= CRATE_BLAST_TILES; y++) {
        for (int32_t x = -CRATE_BLAST_TILES; x <= CRATE_BLAST_TILES; x++) {
            world->destroyed |= terrain_crate_at(terrain, vec_add(at, (Vec){x * TILE, y * TILE}));
        }
    }
}

/* Returns whether a shell at this point has struck a tank. It breaks a crate that it is in. */
static bool strike(Combat *combat, PlayerId owner, Vec at) {
    World *world = combat->world;
    world->destroyed |= terrain_crate_at(world_terrain(world), at);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (world_is_alive(world, player) && world_are_enemies(world, owner, player) &&
            tank_covers(&world->tanks[player], at)) {
            hurt(combat, owner, player, SHELL_DAMAGE);
            return true;
        }
    }
    return false;
}

static void fly(Combat *combat, PlayerId owner, Projectile *projectile) {
    bool ended = !projectile_fly(projectile, world_terrain(combat->world));
    if (projectile->kind == PROJECTILE_SHELL) {
        ended = strike(combat, owner, projectile->position) || ended;
    } else if (ended) {
        explode(combat, owner, projectile->position);
    }
    if (ended) {
        events_add(combat->events,
                   (Event){EVENT_BLAST, owner, projectile->kind, projectile->position});
        *projectile = (Projectile){0};
    }
}

void combat_fly_projectiles(Combat *combat) {
    for (uint32_t slot = 0; slot < MAX_PROJECTILES; slot++) {
        Projectile *projectile = &combat->world->projectiles[slot];
        if (projectile->kind != PROJECTILE_NONE) {
            fly(combat, projectile_owner(slot), projectile);
        }
    }
}
