#include "game/weapon.h"

#include "game/match.h"

static bool has_ammo(const Tank *tank, uint8_t weapon) {
    return weapon == WEAPON_SHELL || (weapon == WEAPON_GRENADE && tank->grenades > 0) ||
           (weapon == WEAPON_RAILGUN && tank->slugs > 0);
}

bool weapon_fires(const World *world, PlayerId player, Command command) {
    return command.fire && match_is_live(&world->match) && world_is_alive(world, player) &&
           world->tanks[player].reload == 0 && has_ammo(&world->tanks[player], command.weapon);
}

bool railgun_fires(const World *world, PlayerId player, Command command) {
    return command.weapon == WEAPON_RAILGUN && weapon_fires(world, player, command);
}

PlayerId railgun_trace(const World *world, PlayerId shooter, Angle aim) {
    const Vec from = world->tanks[shooter].position;
    int32_t nearest = terrain_reach(world_terrain(world), from, aim, RAILGUN_RANGE);
    PlayerId victim = NO_PLAYER;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        int32_t distance = 0;
        if (world_is_alive(world, player) && world_are_enemies(world, shooter, player) &&
            tank_ray_hit(&world->tanks[player], from, aim, 0, &distance) && distance < nearest) {
            nearest = distance;
            victim = player;
        }
    }
    return victim;
}
