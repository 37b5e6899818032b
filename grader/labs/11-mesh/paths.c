#include "grader/labs/11-mesh/paths.h"

#define SILENCE_US (300 * MILLISECOND)

const Motion *path_motion_at(const Review *review, const Path *path, Tick tick) {
    const Motion *motion = &path->motions[tick / review->info->match.snapshot_ticks % MOTIONS_KEPT];
    return tick > 0 && motion->tick == tick ? motion : NULL;
}

static void note_motion(const Review *review, Path *path, const Dissected *packet) {
    const Micros now_us = review->frame->now_us;
    const uint8_t interval = review->info->match.snapshot_ticks;
    if (packet->tick % interval == 0 && path_motion_at(review, path, packet->tick) == NULL) {
        path->motions[packet->tick / interval % MOTIONS_KEPT] =
            (Motion){packet->tick, packet->tank.spawns, tank_pose(&packet->tank)};
        path->flowing_us =
            path->heard_us == 0 || now_us - path->heard_us > SILENCE_US ? now_us : path->flowing_us;
        path->heard_us = now_us;
    }
}

static void note_snapshot(const Review *review, Path paths[MOST_NODES], Tick tick) {
    const TruthTick *moment = truth_at(review->truth, 0, tick);
    FOR_EACH_NODE (player, moment != NULL ? moment->world.present : 0) {
        const Tank *tank = &moment->world.tanks[player];
        Path *path = &paths[moment->nodes[player] % MOST_NODES];
        const Motion *said = path_motion_at(review, path, tick);
        if (said != NULL && said->life == tank->spawns && tank_is_alive(tank) &&
            vec_distance(said->pose.position, tank->position) > MESH_TOLERANCE) {
            path->doubted_until = tick + MESH_DOUBT_TICKS;
        }
    }
}

void paths_follow(Review *review, Paths *paths) {
    const SeenPacket *packet = &review->packet;
    while (review_next_received(review)) {
        if (review_is_received(review, PACKET_MOTION) && packet->other < MOST_NODES &&
            packet->node < MOST_NODES) {
            note_motion(review, &paths->paths[packet->node][packet->other], &packet->as);
        } else if (review_is_received(review, PACKET_DATA) && packet->as.from_server &&
                   packet->as.head.has_body) {
            received_add(&paths->received[packet->node], packet->as.snapshot.world.tick);
            note_snapshot(review, paths->paths[packet->node], packet->as.snapshot.world.tick);
        }
    }
}

PlayerSet other_tanks_on(const Review *review, NodeId node) {
    const PeerOutput *output = review_output(review, node);
    const TruthTick *now = truth_now(review->truth, 0);
    const TruthTick *then = truth_at(review->truth, 0, tick_at(output->peer_status.playout));
    PlayerSet others = 0;
    FOR_EACH_NODE (player, then != NULL && output->view.self < MAX_PLAYERS
                               ? now->world.present & ~NODE(output->view.self)
                               : 0) {
        if (then->nodes[player] == now->nodes[player] && now->nodes[player] < MOST_NODES) {
            others = players_with(others, player);
        }
    }
    return others;
}

NodeId driver_of(const Review *review, PlayerId player) {
    return truth_now(review->truth, 0)->nodes[player];
}

bool is_shown_directly(const Review *review, NodeId node, PlayerId player) {
    const PeerOutput *output = review_output(review, node);
    return players_has(output->view.shown, player) &&
           output->view.tanks[player].when > output->peer_status.playout;
}

bool driver_is_doubted(const Review *review, const Paths *paths, NodeId node, NodeId driver) {
    return paths->received[node].ticks[0] <=
           paths->paths[node][driver].doubted_until + review->info->match.snapshot_ticks;
}

bool draws_any_directly(const Review *review) {
    FOR_EACH_NODE (node, review_screens(review)) {
        FOR_EACH_NODE (player, other_tanks_on(review, node)) {
            if (is_shown_directly(review, node, player)) {
                return true;
            }
        }
    }
    return false;
}

bool fail_for_no_direct_tank(Review *review) {
    review->finding.part = 1;
    return review_fail_untested(review, "No tank was ever drawn from its MOTION.");
}
