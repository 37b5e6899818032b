#include "game/spawn.h"

#include "base/integers.h"
#include "base/random.h"

#include <string.h>

enum {
    STARTING_GRENADES = 2,
    STARTING_SLUGS = 2,
    SAFE_DISTANCE = 10 * TILE,
    RANDOM_BONUS = 2 * TILE
};

static uint8_t smaller_team(const World *world) {
    int32_t balance = 0;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(world->present, player)) {
            balance += world->tanks[player].team == 0 ? 1 : -1;
        }
    }
    return balance > 0 ? 1 : 0;
}

void spawn_join(World *world, PlayerId player) {
    /* Starting the count of lives from the tick keeps a screen from taking this tank for the last
     * one with its number, and sliding it across the map. */
    world->tanks[player] = (Tank){.team = smaller_team(world), .spawns = (uint8_t)world->tick};
    world->present = players_with(world->present, player);
    spawn_tank(world, player);
}

void spawn_remove(World *world, PlayerId player) {
    world->present = players_without(world->present, player);
    world->tanks[player] = (Tank){0};
    for (uint8_t shot = 0; shot < PROJECTILES_PER_TANK; shot++) {
        world->projectiles[projectile_slot(player, shot)] = (Projectile){0};
    }
}

/* Where the newcomer itself was is a poor place, but better than on top of another tank. */
static int64_t room_at(const World *world, PlayerId newcomer, Vec place) {
    int64_t room = SAFE_DISTANCE;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(world->present, player)) {
            const int64_t distance = vec_distance(place, world->tanks[player].position);
            room = int_min(room,
                           player == newcomer ? int_max(distance, RANDOM_BONUS + TILE) : distance);
        }
    }
    return room;
}

static Vec choose_place(World *world, const Map *map, PlayerId player) {
    Random random = random_stream(world->random, player);
    world->random = random_u32(&random);
    Vec best = {0};
    int64_t best_merit = -1;
    for (const char *tile = strchr(map->tiles, '@'); tile != NULL; tile = strchr(tile + 1, '@')) {
        const Vec place = map_tile_centre(map, (int32_t)(tile - map->tiles));
        const int64_t merit =
            room_at(world, player, place) + random_between(&random, 0, RANDOM_BONUS);
        if (merit > best_merit) {
            best = place;
            best_merit = merit;
        }
    }
    return best;
}

void spawn_tank(World *world, PlayerId player) {
    const Map *map = world_terrain(world).map;
    const Vec middle = {map->width * TILE / 2, map->height * TILE / 2};
    Tank *tank = &world->tanks[player];
    if (map_find(map, (char)('A' + player), &tank->position)) {
        tank->hull = 0;
    } else {
        tank->position = choose_place(world, map, player);
        tank->hull = vec_angle(vec_sub(middle, tank->position));
    }
    tank->velocity = (Vec){0};
    tank->turret = tank->hull;
    tank->health = TANK_FULL_HEALTH;
    tank->grenades = STARTING_GRENADES;
    tank->slugs = STARTING_SLUGS;
    tank->reload = 0;
    tank->respawn = 0;
    tank->spawns++;
}

void spawn_destroy(Tank *tank, PlayerId killer) {
    tank->health = 0;
    tank->velocity = (Vec){0};
    tank->respawn = RESPAWN_TICKS;
    tank->killer = killer;
}

void spawn_step(World *world, PlayerSet players) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Tank *tank = &world->tanks[player];
        if (!players_has(players, player) || tank_is_alive(tank)) {
            continue;
        }
        if (tank->respawn > 0) {
            tank->respawn--;
        } else {
            spawn_tank(world, player);
        }
    }
}
