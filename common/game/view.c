#include "game/view.h"

#include <stddef.h>

void view_clear(View *view) {
    view->self = NO_PLAYER;
    view->match = (Match){0};
    view->destroyed = 0;
    view->pickups_taken = 0;
    view->shown = 0;
    view->projectile_count = 0;
}

void view_of_world(View *view, const World *world, PlayerId self) {
    const GameTime when = tick_time(world->tick);
    view_clear(view);
    view->self = self;
    view->match = world->match;
    view->destroyed = world->destroyed;
    view->shown = world->present;
    for (uint8_t pickup = 0; pickup < MAX_PICKUPS; pickup++) {
        if (world->pickups[pickup] > 0) {
            view->pickups_taken |= (uint8_t)(1U << pickup);
        }
    }
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        view->tanks[player] = (SeenTank){when, world->tanks[player]};
    }
    for (uint32_t slot = 0; slot < MAX_PROJECTILES; slot++) {
        if (world->projectiles[slot].kind != PROJECTILE_NONE) {
            view->projectiles[view->projectile_count++] =
                (SeenProjectile){when, projectile_owner(slot), world->projectiles[slot]};
        }
    }
}

Terrain view_terrain(const View *view) {
    return (Terrain){map_get(view->match.rules.map), view->destroyed};
}

const SeenTank *view_own_tank(const View *view) {
    return players_has(view->shown, view->self) ? &view->tanks[view->self] : NULL;
}

bool view_shows_enemy(const View *view, PlayerId player) {
    const SeenTank *own = view_own_tank(view);
    if (own == NULL || player == view->self || !players_has(view->shown, player)) {
        return false;
    }
    const Tank *tank = &view->tanks[player].tank;
    return tank_is_alive(tank) && (!view->match.rules.teams || tank->team != own->tank.team);
}

PlayerId view_nearest_enemy(const View *view) {
    PlayerId nearest = NO_PLAYER;
    int32_t nearest_distance = INT32_MAX;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (!view_shows_enemy(view, player)) {
            continue;
        }
        const int32_t distance =
            vec_distance(view->tanks[view->self].tank.position, view->tanks[player].tank.position);
        if (distance < nearest_distance) {
            nearest = player;
            nearest_distance = distance;
        }
    }
    return nearest;
}
