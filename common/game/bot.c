#include "game/bot.h"

#include "base/integers.h"
#include "game/match.h"
#include "game/pickup.h"

#include <stddef.h>

#define PLAN_EVERY_US (600 * MILLISECOND)
#define STEER_EVERY_US (100 * MILLISECOND)
#define BACK_OFF_US (350 * MILLISECOND)
#define REACTION_US (150 * MILLISECOND)

enum {
    DUEL_RANGE = 7 * TILE,
    FETCH_RANGE = 9 * TILE,
    GRENADE_RANGE = GRENADE_SPEED * GRENADE_TICKS,
    GRENADE_LEEWAY = 2 * TILE,
    LOOK_AHEAD = 3 * TILE,
    STUCK_DISTANCE = TILE / 4,
    STEERING_STEP = FULL_TURN / 28, /* gentle, so that a late picture does not make it weave */
    HAND_SHAKE = FULL_TURN / 400,
};

Bot bot_start(Random random) {
    return (Bot){.random = random, .circling = 1};
}

/* Finds the nearest pick-up that is worth a detour. */
static bool find_pickup(const View *view, const Tank *own, Vec *goal) {
    int32_t nearest = FETCH_RANGE;
    for (uint8_t pickup = 0; pickup < MAX_PICKUPS; pickup++) {
        Vec place;
        if ((view->pickups_taken >> pickup & 1) == 0 && pickup_is_useful(pickup, own) &&
            pickup_place(view_terrain(view).map, pickup, &place) &&
            vec_distance(own->position, place) < nearest) {
            nearest = vec_distance(own->position, place);
            *goal = place;
        }
    }
    return nearest < FETCH_RANGE;
}

static void plan(Bot *bot, const View *view, const Tank *own, const Tank *enemy, Micros now_us) {
    const Terrain terrain = view_terrain(view);
    Vec goal = {terrain.map->width * TILE / 2, terrain.map->height * TILE / 2};
    bot->fetching = find_pickup(view, own, &goal);
    route_plan(&bot->route, terrain, enemy != NULL && !bot->fetching ? enemy->position : goal);

    if (vec_distance(own->position, bot->last_position) < STUCK_DISTANCE) {
        bot->back_until_us = now_us + random_between(&bot->random, 0, BACK_OFF_US);
    }
    if (random_chance(&bot->random, 25 * CHANCE_PERCENT)) {
        bot->circling = (int8_t)-bot->circling;
    }
    bot->last_position = own->position;
    bot->plan_at_us = now_us + PLAN_EVERY_US;
}

/* Close to an enemy it drives across their line of fire. Otherwise it follows its route. */
static Vec choose_waypoint(Bot *bot, Terrain terrain, const Tank *own, const Tank *target) {
    if (target != NULL && !bot->fetching &&
        vec_distance(own->position, target->position) < DUEL_RANGE) {
        const Angle bearing = vec_angle(vec_sub(target->position, own->position));
        const Angle across = angle_wrap(bearing + bot->circling * QUARTER_TURN);
        if (terrain_reach(terrain, own->position, across, LOOK_AHEAD) == LOOK_AHEAD) {
            return vec_add(own->position, vec_from_angle(across, LOOK_AHEAD));
        }
        bot->circling = (int8_t)-bot->circling;
    }
    return route_waypoint(&bot->route, terrain, own->position);
}

static void steer(const Bot *bot, const Tank *own, Micros now_us, Command *command) {
    const Angle heading = vec_angle(vec_sub(bot->waypoint, own->position));
    const int32_t error = angle_difference(own->hull, heading);
    command->turn = (int8_t)int_clamp(error / STEERING_STEP, -STICK_FULL, STICK_FULL);
    command->drive = int_abs(error) < QUARTER_TURN * 2 / 3 ? STICK_FULL : STICK_FULL / 2;
    if (now_us < bot->back_until_us) {
        command->drive = -STICK_FULL;
    }
}

static uint8_t choose_weapon(const Tank *own, int32_t distance) {
    if (own->slugs > 0) {
        return WEAPON_RAILGUN;
    }
    const bool fuse_suits = int_abs(distance - GRENADE_RANGE) < GRENADE_LEEWAY;
    return own->grenades > 0 && fuse_suits ? WEAPON_GRENADE : WEAPON_SHELL;
}

/* It taps the trigger, and then waits to see the shot. Shells are aimed ahead of the target. */
static void shoot(Bot *bot, const Tank *own, const Tank *target, Micros now_us, Command *command) {
    Vec offset = vec_sub(target->position, own->position);
    const int32_t distance = vec_length(offset);
    command->weapon = choose_weapon(own, distance);
    if (command->weapon == WEAPON_SHELL) {
        offset = vec_add(offset, vec_scale(target->velocity, distance, SHELL_SPEED));
    }
    bot->aim = vec_angle(offset);
    if (own->reload == 0 && now_us >= bot->fire_at_us) {
        command->fire = true;
        bot->fire_at_us = now_us + REACTION_US + random_between(&bot->random, 0, REACTION_US);
    }
}

static void fight(Bot *bot, const View *view, const Tank *own, Micros now_us, Command *command) {
    const Terrain terrain = view_terrain(view);
    const PlayerId nearest = view_nearest_enemy(view);
    const Tank *enemy = nearest != NO_PLAYER ? &view->tanks[nearest].tank : NULL;
    const bool in_sight =
        enemy != NULL && terrain_is_clear(terrain, own->position, enemy->position);

    if (now_us >= bot->plan_at_us) {
        plan(bot, view, own, enemy, now_us);
    }
    if (now_us >= bot->steer_at_us) {
        bot->waypoint = choose_waypoint(bot, terrain, own, in_sight ? enemy : NULL);
        bot->steer_at_us = now_us + STEER_EVERY_US;
    }
    steer(bot, own, now_us, command);

    if (in_sight) {
        shoot(bot, own, enemy, now_us, command);
    } else {
        bot->aim = own->hull;
        bot->fire_at_us = now_us + REACTION_US;
    }
}

Command bot_think(Bot *bot, const View *view, Micros now_us) {
    const SeenTank *own = view_own_tank(view);
    if (own == NULL) {
        return (Command){0};
    }
    Command command = {.ready = true, .team = view->self % 2, .weapon = own->tank.weapon};
    if (match_is_live(&view->match) && tank_is_alive(&own->tank)) {
        fight(bot, view, &own->tank, now_us, &command);
    }
    command.aim = angle_wrap(bot->aim + random_between(&bot->random, -HAND_SHAKE, HAND_SHAKE));
    return command;
}
