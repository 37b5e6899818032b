#include "game/world.h"

World world_start(WorldSetup setup) {
    return (World){
        .tick = setup.first_tick,
        .random = setup.seed,
        .match = {.rules = setup.rules, .phase = setup.skip_lobby ? PHASE_PLAY : PHASE_LOBBY},
    };
}

Terrain world_terrain(const World *world) {
    return (Terrain){map_get(world->match.rules.map), world->destroyed};
}

bool world_is_alive(const World *world, PlayerId player) {
    return players_has(world->present, player) && tank_is_alive(&world->tanks[player]);
}

bool world_are_enemies(const World *world, PlayerId a, PlayerId b) {
    return a != b && (!world->match.rules.teams || world->tanks[a].team != world->tanks[b].team);
}

static Hash hash_pair(Hash hash, uint32_t high, uint32_t low) {
    return hash_number(hash, (uint64_t)high << 32 | low);
}

static Hash hash_vec(Hash hash, Vec vec) {
    return hash_pair(hash, (uint32_t)vec.x, (uint32_t)vec.y);
}

static Hash hash_tank(Hash hash, const Tank *tank) {
    const uint8_t counters[] = {tank->health, tank->weapon,  tank->reload, tank->grenades,
                                tank->slugs,  tank->respawn, tank->spawns, tank->shots,
                                tank->killer, tank->team,    tank->ready,  tank->score};
    hash = hash_vec(hash_vec(hash, tank->position), tank->velocity);
    hash = hash_pair(hash, tank->hull, tank->turret);
    return hash_bytes(hash, counters, sizeof counters);
}

static Hash hash_projectile(Hash hash, uint32_t slot, const Projectile *projectile) {
    const uint8_t counters[] = {(uint8_t)slot, projectile->kind, projectile->shot,
                                projectile->fuse};
    hash = hash_vec(hash_vec(hash, projectile->position), projectile->velocity);
    return hash_bytes(hash, counters, sizeof counters);
}

static Hash hash_match(Hash hash, const Match *match) {
    const uint8_t counters[] = {match->rules.map,
                                match->rules.teams,
                                match->rules.endless_ammo,
                                match->rules.score_limit,
                                match->phase,
                                match->round,
                                match->winner};
    return hash_bytes(hash_number(hash, match->timer), counters, sizeof counters);
}

Hash world_hash(const World *world) {
    Hash hash = hash_pair(HASH_START, world->tick, world->random);
    hash = hash_match(hash_pair(hash, world->destroyed, world->present), &world->match);
    for (uint32_t pickup = 0; pickup < MAX_PICKUPS; pickup++) {
        hash = hash_number(hash, world->pickups[pickup]);
    }
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(world->present, player)) {
            hash = hash_tank(hash, &world->tanks[player]);
        }
    }
    for (uint32_t slot = 0; slot < MAX_PROJECTILES; slot++) {
        if (world->projectiles[slot].kind != PROJECTILE_NONE) {
            hash = hash_projectile(hash, slot, &world->projectiles[slot]);
        }
    }
    return hash;
}
