#include "grader/labs/11-mesh/freshness_judges.h"

#include "base/integers.h"
#include "grader/labs/11-mesh/paths.h"
#include "grader/referee/judges.h"

enum { MOST_FROZEN_PERCENT = 5 };

#define CATCHING_UP_US (3 * SECOND)

typedef struct {
    Micros delay_sum_us;
    int64_t frames, frozen;
    WorstInstance stalest, stillest;
    Micros still_us; /* for how long its moment has not moved */
} Freshness;

/* A slow frame holds a MOTION back at its sender, which is jitter to its receiver. */
static Micros longest_delay(const Review *review, NodeId node, NodeId driver) {
    return layout_delay(&review->layout, driver, node, 0) +
           layout_link(&review->layout, driver, node, 0)->jitter_us +
           review->info->match.snapshot_ticks * TICK_US * 7 / 2 +
           int_max(review->info->step_us, TICK_US);
}

static bool is_fresh(Review *review, NodeId node, NodeId driver, const Freshness *freshness) {
    const Micros limit_us = longest_delay(review, node, driver);
    if (freshness->delay_sum_us > limit_us * freshness->frames) {
        review_fail_overall(review,
                            "On average, %s showed the inputs of %s with a delay of %s ms. The "
                            "limit for that direct path is %s ms.",
                            review_name(review, node).text, review_name(review, driver).text,
                            in_ms(freshness->delay_sum_us / freshness->frames).text,
                            in_ms(limit_us).text);
        review_show_worst(review, freshness->stalest, "showed them with a delay of %s ms.",
                          in_ms(freshness->stalest.size).text);
        return review_maybe_because(
            review, "%s",
            review->scenario->impairments[0].kind == IMPAIRMENT_BLACKOUT
                ? "That player's MOTION packets had been arriving for 3 s. A direct path can "
                  "recover after it fails, and it can fail in one direction only."
                : "Draw each player from their own MOTION packets, with a separate playout clock "
                  "for each player. The clock must depend on `now_us` and `interval_ticks`, not on "
                  "the frame rate.");
    }
    if (100 * freshness->frozen > MOST_FROZEN_PERCENT * freshness->frames) {
        review_fail_overall(review,
                            "In %s%% of frames, %s drew the tank of %s at the same render time as "
                            "in the previous frame, so it froze. The limit is %d%%.",
                            in_percent((Share){freshness->frozen, freshness->frames}).text,
                            review_name(review, node).text, review_name(review, driver).text,
                            MOST_FROZEN_PERCENT);
        review_show_worst(review, freshness->stillest, "had held it still for %s ms.",
                          in_ms(freshness->stillest.size).text);
        return review_maybe_because(
            review, "MOTION packets need a jitter buffer and interpolation, as snapshots do. The "
                    "interpolation delay depends on `interval_ticks`.");
    }
    return true;
}

static void time_tank(const Review *review, NodeId node, PlayerId player, Path *path,
                      Freshness *freshness) {
    const SeenTank *seen = &review_output(review, node)->view.tanks[player];
    const LoggedInput *press =
        input_log_at(&review->truth->presses[driver_of(review, player)], tick_at(seen->when));
    const Micros delay_us = press != NULL ? review->frame->now_us - press->pressed_us -
                                                (seen->when - tick_time(press->stamp))
                                          : TIMEOUT_US;
    const bool is_frozen = seen->when == path->last.when;
    freshness->delay_sum_us += delay_us;
    freshness->frozen += is_frozen;
    freshness->still_us = is_frozen ? freshness->still_us + review->info->step_us : 0;
    freshness->frames++;
    review_note_instance(review, &freshness->stalest, delay_us, node, player);
    review_note_instance(review, &freshness->stillest, freshness->still_us, node, player);
    path->last = *seen;
}

static bool should_be_reachable(const Review *review, NodeId from, NodeId to) {
    for (const Impairment *impairment = review->scenario->impairments;
         impairment->kind != IMPAIRMENT_NONE; impairment++) {
        if (impairment->kind == IMPAIRMENT_BLACKOUT &&
            scope_covers(impairment_scope(impairment), from, to, review->frame->now_us)) {
            return false;
        }
    }
    return true;
}

bool motion_takes_the_short_way(Review *review) {
    Paths paths = {0};
    Freshness freshness[MOST_NODES][MOST_NODES] = {0};
    while (review_next(review)) {
        paths_follow(review, &paths);
        const Micros now_us = review->frame->now_us;
        FOR_EACH_NODE (node, review_screens(review)) {
            FOR_EACH_NODE (player, other_tanks_on(review, node)) {
                const NodeId driver = driver_of(review, player);
                Path *path = &paths.paths[node][driver];
                if (path->heard_us > 0 && now_us - path->heard_us < 100 * MILLISECOND &&
                    now_us - path->flowing_us >= CATCHING_UP_US &&
                    !driver_is_doubted(review, &paths, node, driver)) {
                    time_tank(review, node, player, path, &freshness[node][driver]);
                }
            }
        }
    }
    FOR_EACH_NODE (node, review_screens(review)) {
        FOR_EACH_NODE (player, other_tanks_on(review, node)) {
            const NodeId driver = driver_of(review, player);
            review->finding.player = player;
            if (should_be_reachable(review, driver, node) &&
                review->frame->now_us - paths.paths[node][driver].heard_us > SECOND) {
                review->finding.part = 1;
                review_fail(review, node,
                            "was receiving no MOTION from %s, though the direct path was working.",
                            review_name(review, driver).text);
                return review_because(
                    review, "mesh_send must send a well-formed MOTION to every player who has been "
                            "added, whether or not they have been heard from.");
            }
            if (should_be_reachable(review, driver, node) && freshness[node][driver].frames == 0) {
                review->finding.part = 1;
                review_fail_overall(review,
                                    "Accurate MOTION packets never reached %s from %s for 3 s in a "
                                    "row, though the direct path was working.",
                                    review_name(review, node).text,
                                    review_name(review, driver).text);
                return review_maybe_because(review,
                                            "mesh_send must send a MOTION for every snapshot tick, "
                                            "with the pose that it is given.");
            }
            if (!is_fresh(review, node, driver, &freshness[node][driver])) {
                return false;
            }
        }
    }
    return review->have_drawn != 0 || review_fail_untested(review, "No screen showed a tank.");
}

static bool is_near_its_motion(Review *review, NodeId node, const Path *path, PlayerId player) {
    const uint8_t interval = review->info->match.snapshot_ticks;
    const SeenTank *seen = &review_output(review, node)->view.tanks[player];
    const Motion *said = path_motion_at(review, path, tick_at(seen->when) / interval * interval);
    if (said != NULL && vec_distance(said->pose.position, seen->tank.position) <= TILE / 2) {
        return true;
    }
    review->finding.player = player;
    review_fail(review, node, "reported that it drew tank %u at tick %" PRIu32 ", but %s.", player,
                tick_at(seen->when),
                said != NULL ? "the tank was over half a tile from the position in its MOTION"
                             : "it had no MOTION for that time");
    return review_maybe_because(
        review, "Set the tank's pose and its `when` together, from the same interpolation.");
}

bool fresh_tanks_are_in_place(Review *review) {
    Paths paths = {0};
    while (review_next(review)) {
        paths_follow(review, &paths);
        FOR_EACH_NODE (node, review_screens(review)) {
            FOR_EACH_NODE (player, other_tanks_on(review, node)) {
                const Path *path = &paths.paths[node][driver_of(review, player)];
                if (is_shown_directly(review, node, player) &&
                    review->frame->now_us - path->flowing_us >= CATCHING_UP_US &&
                    !is_near_its_motion(review, node, path, player)) {
                    return false;
                }
            }
        }
    }
    return true;
}
