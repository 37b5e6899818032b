#include "grader/labs/08-lag-compensation/rewind.h"

#include "grader/referee/received.h"

static GameTime present_of(const Shot *shot) {
    return tick_time(shot->world->tick);
}

static bool path_makes_sense(const Shot *shot) {
    const ViewTime claim = shot->claim;
    return claim.from >= 1 && claim.from < claim.to && claim.to <= shot->world->tick &&
           tick_time(claim.from) <= claim.when && claim.when <= tick_time(claim.to) &&
           tick_time(claim.to - claim.from) <= MAX_PATH_INTERVALS * shot->interval_us;
}

bool rewind_is_valid(const Shot *shot) {
    return shot->claim.when >= shot->earliest_high && path_makes_sense(shot);
}

static ViewTime view_time_of_moment(const Shot *shot, GameTime when) {
    when = int_min(when, present_of(shot));
    return (ViewTime){when, tick_at(when),
                      when < present_of(shot) ? tick_at(when) + 1 : tick_at(when)};
}

static ViewTime distort(const Shot *shot, Rewind way, ViewTime view_time) {
    if (way.stays_in_the_present) {
        return view_time_of_moment(shot, present_of(shot));
    }
    if (way.drops_the_fraction) {
        view_time.when = tick_time(tick_at(view_time.when));
    }
    return way.ignores_the_path || way.late_us != 0
               ? view_time_of_moment(shot, view_time.when + way.late_us)
               : view_time;
}

/* Returns false if the tank is not there to be hit. */
static bool rewind_tank(const Shot *shot, Rewind way, ViewTime view_time, PlayerId player,
                        Tank *tank) {
    const Tank *from = truth_tank(shot->truth, player, view_time.from);
    const Tank *to = truth_tank(shot->truth, player, view_time.to);
    *tank = shot->world->tanks[player];
    if (from == NULL || to == NULL || !world_is_alive(shot->world, player) ||
        (!way.ignores_lives && (!tank_is_alive(from) || from->spawns != tank->spawns))) {
        return false;
    }
    const Pose pose =
        pose_between(tank_pose(from), view_time.from, tank_pose(to), view_time.to, view_time.when);
    tank->position = pose.position;
    tank->hull = way.keeps_the_heading ? tank->hull : pose.hull;
    return true;
}

static bool view_time_allows(const Shot *shot, Rewind way, ViewTime accepted, PlayerId verdict) {
    const ViewTime view_time = distort(shot, way, accepted);
    Tank shooter = shot->world->tanks[shot->shooter];
    if (way.rewinds_the_shooter) {
        rewind_tank(shot, way, view_time, shot->shooter, &shooter);
    }
    const int32_t reach =
        terrain_reach(world_terrain(shot->world), shooter.position, shot->aim, RAILGUN_RANGE);

    /* The beam has surely stopped by one distance, and may have met the victim at another. */
    int32_t stopped = reach;
    int32_t met = verdict == NO_PLAYER ? reach : INT32_MAX;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Tank tank;
        int32_t distance = 0;
        const int32_t margin = player == verdict ? shot->band : -shot->band;
        if (!world_are_enemies(shot->world, shot->shooter, player) ||
            !rewind_tank(shot, way, view_time, player, &tank) ||
            !tank_ray_hit(&tank, shooter.position, shot->aim, margin, &distance)) {
            continue;
        }
        if (player == verdict) {
            met = distance;
        } else {
            stopped = (int32_t)int_min(stopped, distance);
        }
    }
    return met <= stopped;
}

bool rewind_allows(const Shot *shot, Rewind way, PlayerId verdict) {
    const ViewTime claim = shot->claim;
    if (way.never_hits) {
        return verdict == NO_PLAYER;
    }
    if (rewind_is_valid(shot) || way.trusts_the_claim) {
        return view_time_allows(shot, way, claim, verdict);
    }
    if (way.refuses_a_bad_claim) {
        return verdict == NO_PLAYER;
    }
    if (way.ignores_a_bad_claim) {
        return view_time_allows(shot, way, view_time_of_moment(shot, present_of(shot)), verdict);
    }
    if (claim.when >= shot->earliest_low &&
        view_time_allows(shot, way,
                         path_makes_sense(shot) ? claim : view_time_of_moment(shot, claim.when),
                         verdict)) {
        return true;
    }
    /* No tank moves further than the band in one of these steps. */
    for (GameTime when = int_max(shot->earliest_low, claim.when); when <= shot->earliest_high;
         when += MILLISECOND) {
        if (view_time_allows(shot, way, view_time_of_moment(shot, when), verdict)) {
            return true;
        }
    }
    return false;
}
