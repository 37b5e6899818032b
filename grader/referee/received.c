#include "grader/referee/received.h"

#include <string.h>

void received_add(Received *received, Tick tick) {
    size_t place = 0;
    while (place < TRACK_SAMPLES && received->ticks[place] > tick) {
        place++;
    }
    if (place < TRACK_SAMPLES && received->ticks[place] != tick) {
        memmove(&received->ticks[place + 1], &received->ticks[place],
                (TRACK_SAMPLES - 1 - place) * sizeof(Tick));
        received->ticks[place] = tick;
        received->late_count += place > 0;
    }
}

void received_update(Review *review, Received received[MAX_PLAYERS]) {
    const SeenPacket *packet = &review->packet;
    while (review_next_received(review)) {
        if (review_is_received(review, PACKET_DATA) && packet->as.from_server &&
            packet->as.head.has_body) {
            received_add(&received[packet->node], packet->as.snapshot.world.tick);
        }
    }
}

static const World *world_at(const Review *review, Tick tick) {
    const TruthTick *moment = tick > 0 ? truth_at(review->truth, 0, tick) : NULL;
    return moment != NULL ? &moment->world : NULL;
}

const World *received_newest(const Review *review, const Received *received) {
    return world_at(review, received->ticks[0]);
}

Bracket received_around(const Review *review, const Received *received, GameTime when) {
    Bracket bracket = {.when = when};
    for (size_t i = 0; i < TRACK_SAMPLES && received->ticks[i] > 0; i++) {
        if (tick_time(received->ticks[i]) <= when) {
            bracket.from = world_at(review, received->ticks[i]);
            break;
        }
        bracket.to = world_at(review, received->ticks[i]);
    }
    return bracket;
}

const Tank *tank_in(const World *world, PlayerId player) {
    return world != NULL && players_has(world->present, player) ? &world->tanks[player] : NULL;
}

Pose pose_between(Pose from, Tick from_tick, Pose to, Tick to_tick, GameTime when) {
    const Micros part_us = when - tick_time(from_tick);
    const Micros whole_us = tick_time(to_tick) - tick_time(from_tick);
    if (whole_us <= 0) {
        return from;
    }
    const Vec turn = {angle_difference(from.hull, to.hull),
                      angle_difference(from.turret, to.turret)};
    const Vec turned = vec_scale(turn, part_us, whole_us);
    const Vec moved = vec_scale(vec_sub(to.position, from.position), part_us, whole_us);
    return pose_add(from, (Pose){moved, angle_wrap(turned.x), angle_wrap(turned.y)});
}

Pose bracket_pose(Bracket bracket, PlayerId player) {
    const Tank *from = tank_in(bracket.from, player);
    const Tank *to = tank_in(bracket.to, player);
    if (to == NULL || to->spawns != from->spawns) {
        return tank_pose(from);
    }
    return pose_between(tank_pose(from), bracket.from->tick, tank_pose(to), bracket.to->tick,
                        bracket.when);
}

bool poses_agree(Pose a, Pose b) {
    return vec_distance(a.position, b.position) <= BLEND_TOLERANCE &&
           int_abs(angle_difference(a.hull, b.hull)) <= BLEND_TOLERANCE &&
           int_abs(angle_difference(a.turret, b.turret)) <= BLEND_TOLERANCE;
}

const SeenProjectile *projectile_on_screen(const View *view, uint32_t slot, uint8_t shot) {
    for (uint8_t i = 0; i < view->projectile_count; i++) {
        const SeenProjectile *seen = &view->projectiles[i];
        if (seen->owner == projectile_owner(slot) && seen->projectile.shot == shot) {
            return seen;
        }
    }
    return NULL;
}
