#include "grader/referee/playout_judges.h"

#include "grader/referee/clock_warmup.h"
#include "grader/referee/received.h"

enum { MOST_FROZEN_PERCENT = 1 };

static bool explain_nothing_drawn(Review *review, NodeId node) {
    const GameTime playout = review_output(review, node)->peer_status.playout;
    const GameTime newest = tick_time(truth_now(review->truth, 0)->world.tick);
    if (playout <= 0 || playout < newest - SECOND) {
        return review_because(review, "Its playout clock shows %s s, and the game is at %s s.",
                              in_seconds(playout).text, in_seconds(newest).text);
    }
    return review_because(review, "Its playout clock is running, so track_blend finds no sample.");
}

static bool shows_everyone(Review *review, NodeId node) {
    const PlayerSet missing = truth_now(review->truth, 0)->world.present &
                              (PlayerSet)~review_output(review, node)->view.shown;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(missing, player)) {
            review->finding.player = player;
            review_fail(review, node, "could not see tank %u.", player);
            return explain_nothing_drawn(review, node);
        }
    }
    return true;
}

static const char *cause_of_underrun(const Scenario *scenario) {
    const Impairment *first = &scenario->impairments[0];
    if (scenario->node_configs[SERVER_NODE].pause.for_us > 0) {
        return "The server had paused, which left the clock far ahead. When it is PLAYOUT_RESET_US "
               "out it must stand still; steering would take too long.";
    }
    if (first->kind == IMPAIRMENT_BUNCH || first->kind == IMPAIRMENT_BLACKOUT) {
        return "After a gap it must come back to its usual distance behind the snapshots, and not "
               "catch up with them.";
    }
    if (first->kind != IMPAIRMENT_NONE || scenario->node_configs[0].drift_ppm != 0) {
        return "Snapshots now come later, by its clock, than they did. It has 4 s to drop back, so "
               "it cannot be set once, or steered too gently.";
    }
    return "It has to stay far enough behind for the next one to have come, even if one is lost.";
}

static bool explain_freezing(Review *review, Share underruns) {
    if (100 * underruns.count * 2 < MOST_FROZEN_PERCENT * underruns.out_of) {
        return review_because(review,
                              "The snapshots on both sides had come, so the two were not blended.");
    }
    return review_because(review,
                          "In %s%% of frames the clock had run past the newest snapshot. %s",
                          in_percent(underruns).text, cause_of_underrun(review->scenario));
}

bool motion_is_smooth(Review *review) {
    Received received[MAX_PLAYERS] = {0};
    Share frozen = {0};
    Share underruns = {0};
    LastDrawn last[MAX_PLAYERS][MAX_PLAYERS] = {0};
    while (review_next(review)) {
        received_update(review, received);
        const NodeSet settled = settled_screens(review);
        FOR_EACH_NODE (node, review_screens(review)) {
            const PeerOutput *output = review_output(review, node);
            Share unjudged = {0};
            motion_count_frozen(nodes_have(settled, node) ? &frozen : &unjudged, last[node],
                                review->truth, &output->view, review->frame->now_us);
            if (review->frame->now_us >= 2 * SECOND && !shows_everyone(review, node)) {
                return false;
            }
            if (nodes_have(settled, node)) {
                share_add(&underruns,
                          output->peer_status.playout > tick_time(received[node].ticks[0]));
            }
        }
    }
    if (frozen.out_of == 0) {
        return review_fail_overall(
            review,
            "No tank was drawn at a moment when it was moving, though every player was driving.");
    }
    if (100 * frozen.count > MOST_FROZEN_PERCENT * frozen.out_of) {
        review_fail_overall(review,
                            "Other tanks stood still in %s%% of the frames in which they were "
                            "driving, so they stuttered. The limit is %d%%.",
                            in_percent(frozen).text, MOST_FROZEN_PERCENT);
        return explain_freezing(review, underruns);
    }
    return true;
}

typedef struct {
    Micros sum_us;
    int64_t frames;
} Window;

/* How long ago the game was at `when`. */
static Micros age_of(const Review *review, GameTime when) {
    const TruthTick *moment = truth_at(review->truth, 0, tick_at(when));
    if (moment == NULL) {
        moment = truth_now(review->truth, 0);
    }
    return review->frame->now_us - moment->at_us + tick_time(moment->world.tick) - when;
}

static bool window_is_short(Review *review, NodeId node, Window window) {
    const Micros trip_us = layout_delay(&review->layout, SERVER_NODE, node, review->frame->now_us);
    const Micros buffer_us = window.sum_us / window.frames - trip_us;
    const Micros limit_us =
        review->info->match.snapshot_ticks * TICK_US * 7 / 2 +
        layout_link(&review->layout, SERVER_NODE, node, review->frame->now_us)->jitter_us;
    if (buffer_us <= limit_us) {
        return true;
    }
    review_fail(review, node,
                "had been drawing the game %s ms behind the snapshots that were coming in. The "
                "limit is %s: 3.5 intervals and the jitter.",
                in_ms(buffer_us).text, in_ms(limit_us).text);
    const bool changed = review->scenario->node_configs[node].drift_ppm != 0 ||
                         review->scenario->impairments[0].kind != IMPAIRMENT_NONE;
    return changed &&
           review_because(review,
                          "Snapshots now come earlier, by its clock, than they did. It has 4 s to "
                          "catch up, so it cannot be set once, or steered too gently.");
}

bool buffer_is_short(Review *review) {
    Window windows[MAX_PLAYERS] = {0};
    while (review_next(review)) {
        const NodeSet settled = settled_screens(review);
        FOR_EACH_NODE (node, review_screens(review)) {
            Window *window = &windows[node];
            window->sum_us += age_of(review, review_output(review, node)->peer_status.playout);
            window->frames++;
            const bool is_full = window->frames * review->info->step_us >= SECOND;
            if (is_full && nodes_have(settled, node) && !window_is_short(review, node, *window)) {
                return false;
            }
            if (is_full || !nodes_have(settled, node)) {
                *window = (Window){0};
            }
        }
    }
    return all_have_drawn(review);
}

static bool is_blacked_out(const Review *review) {
    const Impairment *first = &review->scenario->impairments[0];
    return first->kind == IMPAIRMENT_BLACKOUT && span_holds(first->span, review->frame->now_us);
}

static const char *cause_of_unsteadiness(const Review *review) {
    if (is_blacked_out(review)) {
        return "The clock must keep running when snapshots stop.";
    }
    if (review->scenario->frame_rate != 0) {
        return "Frames are not always a sixtieth of a second. Both running and steering must go by "
               "the time since the last one.";
    }
    return "Snapshots do not come evenly, so the clock cannot follow each one. Smooth what they "
           "tell you, and steer towards that a little in each frame.";
}

bool playout_is_steady(Review *review) {
    Pace paces[MAX_PLAYERS] = {0};
    while (review_next(review)) {
        const NodeSet steady =
            is_blacked_out(review) ? review_screens(review) : settled_screens(review);
        FOR_EACH_NODE (node, review_screens(review) & review->have_drawn) {
            if (!pace_is_right(review, node, &paces[node],
                               review_output(review, node)->peer_status.playout,
                               nodes_have(steady, node))) {
                return review_because(review, "%s", cause_of_unsteadiness(review));
            }
        }
    }
    return all_have_drawn(review);
}
