#include "game/pickup.h"

#include "base/integers.h"

enum { REPAIR = 50, AMMO = 3, REACH = TILE };

PickupKind pickup_kind(uint8_t pickup) {
    return (PickupKind)(pickup % PICKUP_KINDS);
}

bool pickup_place(const Map *map, uint8_t pickup, Vec *place) {
    return map_find(map, (char)('0' + pickup), place);
}

static Tank with_pickup(Tank tank, uint8_t pickup) {
    switch (pickup_kind(pickup)) {
    case PICKUP_REPAIR:
        tank.health = (uint8_t)int_min(tank.health + REPAIR, TANK_FULL_HEALTH);
        break;
    case PICKUP_GRENADES:
        tank.grenades = (uint8_t)int_min(tank.grenades + AMMO, TANK_MAX_AMMO);
        break;
    default:
        tank.slugs = (uint8_t)int_min(tank.slugs + AMMO, TANK_MAX_AMMO);
    }
    return tank;
}

bool pickup_is_useful(uint8_t pickup, const Tank *tank) {
    const Tank after = with_pickup(*tank, pickup);
    return after.health > tank->health || after.grenades > tank->grenades ||
           after.slugs > tank->slugs;
}

static bool touches(const Tank *tank, Vec place) {
    return vec_is_within(vec_sub(tank->position, place), REACH);
}

static void offer(World *world, uint8_t pickup, PlayerSet takers, Events *events) {
    Vec place;
    if (!pickup_place(world_terrain(world).map, pickup, &place)) {
        return;
    }
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Tank *tank = &world->tanks[player];
        if (players_has(takers, player) && touches(tank, place) && pickup_is_useful(pickup, tank)) {
            *tank = with_pickup(*tank, pickup);
            world->pickups[pickup] = PICKUP_RETURN_TICKS;
            events_add(events, (Event){EVENT_PICKUP, player, pickup, place});
            return;
        }
    }
}

void pickups_step(World *world, PlayerSet takers, Events *events) {
    for (uint8_t pickup = 0; pickup < MAX_PICKUPS; pickup++) {
        if (world->pickups[pickup] > 0) {
            world->pickups[pickup]--;
        } else {
            offer(world, pickup, takers, events);
        }
    }
}
