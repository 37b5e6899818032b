#include "grader/labs/11-mesh/drawing_judges.h"

#include "base/integers.h"
#include "grader/labs/11-mesh/paths.h"
#include "grader/referee/judges.h"

/* `from` and `to` are the MOTIONs on each side of the tank's moment. Either may be NULL. */
static bool explain_no_blend(Review *review, const SeenTank *seen, const Motion *from,
                             const Motion *to) {
    if (from == NULL) {
        review->finding.part = 2;
        return review_because(
            review,
            "The client had no MOTION for a long period before that time. Never interpolate across "
            "a long gap, and leave a tank unchanged if it has no sample.");
    }
    if (from->life != seen->tank.spawns || (to != NULL && to->life != from->life)) {
        review->finding.part = 3;
        return review_because(review, "The tank had respawned in one source and not in the other. "
                                      "Use only samples whose `life` is the tank's `spawns`.");
    }
    review->finding.part = 2;
    if (to == NULL) {
        return review_because(review, "No later MOTION had arrived. Until one does, the tank's "
                                      "`when` must be the time of its last sample.");
    }
    return review_because(
        review,
        "The samples were of ticks %" PRIu32 " and %" PRIu32
        ". Never interpolate across a long gap: hold the tank at the earlier sample.",
        from->tick, to->tick);
}

static bool is_the_blend(Review *review, NodeId node, const Path *path, const SeenTank *seen) {
    const uint8_t interval = review->info->match.snapshot_ticks;
    const Tick start = tick_at(seen->when) / interval * interval;
    const Motion *from = NULL;
    const Motion *to = NULL;
    for (Tick step = 0; step < (Tick)MOTIONS_KEPT * interval; step += interval) {
        from = from == NULL && step <= start ? path_motion_at(review, path, start - step) : from;
        to = to == NULL ? path_motion_at(review, path, start + interval + step) : to;
    }
    const bool is_between = from != NULL && to != NULL && to->life == from->life &&
                            to->tick - from->tick <= (Tick)MAX_PATH_INTERVALS * interval;
    if (from == NULL || from->life != seen->tank.spawns ||
        (!is_between && seen->when != tick_time(from->tick))) {
        review_fail(review, node,
                    "drew tank %u at tick %" PRIu32 ", but did not have MOTION samples from the "
                    "same life shortly before and after that tick.",
                    review->finding.player, tick_at(seen->when));
        return explain_no_blend(review, seen, from, to);
    }
    const Pose wanted = is_between
                            ? pose_between(from->pose, from->tick, to->pose, to->tick, seen->when)
                            : from->pose;
    if (!poses_agree(wanted, tank_pose(&seen->tank))) {
        review_fail(review, node,
                    "drew tank %u with an error of %s tiles and %s degrees, compared with its "
                    "MOTION samples for that time.",
                    review->finding.player,
                    in_tiles(vec_distance(wanted.position, seen->tank.position)).text,
                    in_degrees(int_abs(angle_difference(wanted.hull, seen->tank.hull))).text);
        return review_maybe_because(
            review,
            "Interpolate between the two samples around the render time. Accept only a well-formed "
            "MOTION, from that player's address, for a tick that is a multiple of the interval.");
    }
    return true;
}

static bool moment_is_steady(Review *review, NodeId node, const Path *path, const SeenTank *seen,
                             bool is_drawn_directly, bool forbids_jumps) {
    const Micros ran_us = seen->when - path->last.when;
    if (ran_us < 0) {
        review_fail(review, node,
                    "drew tank %u at a render time %s ms earlier than in the previous frame, so "
                    "the tank jumped backwards.",
                    review->finding.player, in_ms(-ran_us).text);
        review->finding.part = 2;
        return is_drawn_directly
                   ? review_maybe_because(
                         review,
                         "Never choose a render time that is earlier than the previous frame's.")
                   : review_because(
                         review, "The client fell back to the snapshots, which are older. Hold the "
                                 "tank at its last MOTION until the snapshots have caught up.");
    }
    /* A fiftieth is for the drift of the screen's own clock, and for rounding. */
    const Micros frame_us = review->frame->now_us - path->last_us;
    if (forbids_jumps && is_drawn_directly && 2 * ran_us > 3 * frame_us + frame_us / 50) {
        review->finding.part = 1;
        review_fail(review, node,
                    "advanced the render time of tank %u by %s ms in a frame of %s ms, so the tank "
                    "jumped. The limit is 150%% of the frame's duration.",
                    review->finding.player, in_ms(ran_us).text, in_ms(frame_us).text);
        return review_because(review, "The direct path is ahead of the snapshots. Catch up "
                                      "gradually, in proportion to the time that each frame took.");
    }
    return true;
}

static bool keeps_the_rules(Review *review, Paths *paths, NodeId node, PlayerId player) {
    const PeerOutput *output = review_output(review, node);
    const SeenTank *seen = &output->view.tanks[player];
    const NodeId driver = driver_of(review, player);
    const Bracket bracket =
        received_around(review, &paths->received[node], output->peer_status.playout);
    const Tank *told = tank_in(bracket.from, player);
    Path *path = &paths->paths[node][driver];
    const bool is_drawn_directly = is_shown_directly(review, node, player);
    review->finding.player = player;
    if (told == NULL) {
        return true;
    }
    const bool is_blended =
        tank_in(bracket.to, player) != NULL && tank_in(bracket.to, player)->spawns == told->spawns;
    if (!players_has(output->view.shown, player) ||
        seen->when < (is_blended ? bracket.when : tick_time(bracket.from->tick))) {
        review->finding.part = 2;
        review_fail(review, node,
                    "showed tank %u %s, though it was receiving snapshots of that tank.", player,
                    players_has(output->view.shown, player)
                        ? "at an earlier time than the snapshots allow"
                        : "nowhere");
        return review_because(review,
                              "Two players may not be able to reach each other. Whenever the pose "
                              "from the snapshots is newer, leave the tank unchanged.");
    }
    if (is_drawn_directly &&
        (!tank_is_alive(told) || seen->when > output->peer_status.present - TICK_US)) {
        review->finding.part = tank_is_alive(told) ? 2 : 3;
        review_fail(review, node, "drew tank %u from its MOTION %s.", player,
                    tank_is_alive(told) ? "at a time later than one tick before `present`"
                                        : "though the snapshots showed that it was destroyed");
        return review_because(
            review, "%s",
            tank_is_alive(told)
                ? "A shot at that tank would ask the server to rewind to a time that it has not "
                  "reached. Stay at least one tick before `present`."
                : "That player does not know yet, and keeps sending MOTION. Leave a destroyed tank "
                  "unchanged.");
    }
    const bool is_free = tank_is_alive(told) && !driver_is_doubted(review, paths, node, driver);
    const bool is_steady =
        !is_free || !path->was_free || path->last.tank.spawns != seen->tank.spawns ||
        moment_is_steady(review, node, path, seen, is_drawn_directly, paths->forbids_jumps);
    path->was_free = is_free;
    path->last_us = review->frame->now_us;
    path->last = *seen;
    return is_steady && (!is_drawn_directly || is_the_blend(review, node, path, seen));
}

static bool judge_rules(Review *review, bool forbids_jumps) {
    Paths paths = {.forbids_jumps = forbids_jumps};
    bool was_direct = false;
    while (review_next(review)) {
        paths_follow(review, &paths);
        was_direct = was_direct || draws_any_directly(review);
        FOR_EACH_NODE (node, review_screens(review)) {
            FOR_EACH_NODE (player, other_tanks_on(review, node)) {
                if (!keeps_the_rules(review, &paths, node, player)) {
                    return false;
                }
            }
        }
    }
    return was_direct || fail_for_no_direct_tank(review);
}

bool tanks_follow_the_mesh_rules(Review *review) {
    return judge_rules(review, false);
}

bool tanks_follow_the_rules_and_never_jump(Review *review) {
    return judge_rules(review, true);
}
