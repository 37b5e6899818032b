#include "grader/labs/00-warmup/estimate_judges.h"

#include "grader/labs/00-warmup/ping_judges.h"
#include "grader/referee/judges.h"

static Micros true_round_trip(const Review *review, Micros now_us) {
    return layout_delay(&review->layout, 0, 1, now_us) +
           layout_delay(&review->layout, 1, 0, now_us);
}

static bool explain_estimate(Review *review, Micros error_us, Micros true_us) {
    const Span pause = review->scenario->node_configs[1].pause;
    if (review->scenario->impairments[0].kind == IMPAIRMENT_CUT_SHORT ||
        review->info->scripted_peers != 0) {
        return review_because(review, "Some packets here are cut short, too long, or noise. Take a "
                                      "sample only from a PONG for which bits_finished holds.");
    }
    if (int_abs(error_us) > 2 * SECOND ||
        (!review->scenario->same_clocks && error_us == -true_us)) {
        return review_because(review,
                              "The two clocks show different times. Only subtract times that "
                              "were read from the same clock, and keep all 64 bits of each.");
    }
    const bool has_paused = pause.for_us > 0 && review->frame->now_us > pause.at_us;
    if (error_us < 0 && (true_us > PING_INTERVAL_US || has_paused)) {
        return review_because(review,
                              "Several pings are in flight at once here. Time each PONG from "
                              "the PING that it answers, not from the latest.");
    }
    if (error_us > 0 && error_us <= 2 * TICK_US + pause.for_us) {
        return review_because(review,
                              "A packet waits for the next step at each end. Use the packet's "
                              "arrived_us, and take off the time that the PING was held.");
    }
    if (error_us < 0 && review->frame->now_us < 4 * SECOND) {
        return review_because(
            review, "%s",
            2 * error_us == -true_us
                ? "That is the time one way, not there and back."
                : "If it is still rising, start from the first sample, not from 0.");
    }
    return false;
}

/* How far one peer's PINGs have got. */
typedef enum { TRIP_NOT_BEGUN, TRIP_PING_SENT, TRIP_PONG_CAME } Trip;

static void follow_trip(const Review *review, Trip *trip) {
    if (review_is_received(review, PACKET_PONG)) {
        *trip = TRIP_PONG_CAME;
    } else if (review_is_sent(review, PACKET_PING) && *trip == TRIP_NOT_BEGUN) {
        *trip = TRIP_PING_SENT;
    }
}

static bool explain_no_estimate(Review *review, Trip trip) {
    if (review->measures->packets == 0) {
        return review_because(review, "Nobody sent a packet.");
    }
    if (trip == TRIP_NOT_BEGUN) {
        return review_because(review, "It had sent the other peer no well-formed PING. Compare "
                                      "yours with docs/protocol.md.");
    }
    if (trip == TRIP_PING_SENT) {
        return review_because(review, "PINGs were sent, but no well-formed PONG came back. "
                                      "ping_receive must answer each PING with one.");
    }
    if (true_round_trip(review, 0) > PING_INTERVAL_US) {
        return review_because(review, "Several pings are in flight at once here. A PONG is a good "
                                      "sample even if it does not answer the latest.");
    }
    return review_because(review, "A PONG had come. Take a sample from it, and set `known`.");
}

/* Each estimate is there once a few pings have had time to come back, and stays right. */
static bool estimates_are_within(Review *review, Micros over_us) {
    const Micros true_us = true_round_trip(review, 0);
    Trip trips[2] = {TRIP_NOT_BEGUN, TRIP_NOT_BEGUN};
    while (review_next(review)) {
        while (review_next_packet(review)) {
            follow_trip(review, &trips[review->packet.node]);
        }
        FOR_EACH_NODE (node,
                       review->frame->now_us >= true_us + SECOND ? review_screens(review) : 0) {
            const PingEstimate *estimate = &review_output(review, node)->peer_status.ping;
            const Micros error_us = estimate->round_trip_us - true_us;
            if (!estimate->known) {
                review_fail(review, node, "still had no estimate of the round trip.");
                return explain_no_estimate(review, trips[node]);
            }
            if (error_us < -MILLISECOND || error_us > over_us) {
                review_fail(
                    review, node,
                    "put the round trip at %s ms. It is %s ms, and the estimate may be up to "
                    "1.0 under or %s over.",
                    in_ms(estimate->round_trip_us).text, in_ms(true_us).text, in_ms(over_us).text);
                return explain_estimate(review, error_us, true_us);
            }
        }
    }
    return true;
}

bool estimates_are_close(Review *review) {
    return estimates_are_within(review, 2 * TICK_US + MILLISECOND);
}

bool estimates_are_exact(Review *review) {
    return estimates_are_within(review, MILLISECOND);
}

/* With 20 ms of jitter each way, one sample is 13.3 ms from the mean on average. */
#define SMOOTH_ERROR_US (8 * MILLISECOND)
#define LEAST_JITTER_US (7 * MILLISECOND)
#define MOST_JITTER_US (25 * MILLISECOND)
#define CALM_JITTER_US (5 * MILLISECOND)
#define FOLLOW_US (4 * SECOND)
#define FOLLOWED_ERROR_US (20 * MILLISECOND)

/* The size of one sample's error differs from the last one's by about 11 ms. */
#define JITTER_SWING_US (7 * MILLISECOND)

typedef struct {
    int64_t count;
    Micros error_us, jitter_us;
    Micros bias_us; /* the errors with their signs, which cancel if the samples are right */
} Sums;

static void add_estimates(Sums *sums, const Review *review, Micros true_us) {
    FOR_EACH_NODE (node, review_screens(review)) {
        const PingEstimate *estimate = &review_output(review, node)->peer_status.ping;
        sums->count++;
        sums->error_us += int_abs(estimate->round_trip_us - true_us);
        sums->bias_us += estimate->round_trip_us - true_us;
        sums->jitter_us += estimate->jitter_us;
    }
}

static bool explain_roughness(Review *review, const Sums *sums) {
    if (int_abs(sums->bias_us) > SMOOTH_ERROR_US * sums->count) {
        review->finding.part = 1;
        return review_because(review, "It was mostly off to one side, so the samples are wrong, "
                                      "and no smoothing can help. Pass checks 0.4 and 0.5 first.");
    }
    return review_because(review, "One sample is off by 13 ms on average here. Move the estimate "
                                  "only part of the way towards each.");
}

static bool is_calm(const Review *review) {
    return review->scenario->impairments[0].kind == IMPAIRMENT_NONE;
}

bool estimates_are_smooth_and_follow(Review *review) {
    if (is_calm(review)) {
        return true;
    }
    const Micros change_us = review->scenario->impairments[0].span.at_us;
    const Micros before_us = true_round_trip(review, 0);
    const Micros after_us = true_round_trip(review, change_us);
    Sums steady = {0};
    Sums changed = {0};
    while (review_next(review)) {
        const Micros now_us = review->frame->now_us;
        if (now_us >= FOLLOW_US && now_us < change_us) {
            add_estimates(&steady, review, before_us);
        } else if (now_us >= change_us + FOLLOW_US) {
            add_estimates(&changed, review, after_us);
        }
    }
    const Micros error_us = steady.error_us / int_max(steady.count, 1);
    const Micros jitter_us = steady.jitter_us / int_max(steady.count, 1);
    const Micros late_error_us = changed.error_us / int_max(changed.count, 1);
    if (error_us > SMOOTH_ERROR_US) {
        review_fail_overall(
            review, "The estimate was %s ms from the mean round trip on average. The limit is 8.",
            in_ms(error_us).text);
        return explain_roughness(review, &steady);
    }
    if (jitter_us < LEAST_JITTER_US || jitter_us > MOST_JITTER_US) {
        review_fail_overall(review,
                            "The jitter was put at %s ms on average. Samples really stray by 13.3, "
                            "and anything from 7 to 25 will do.",
                            in_ms(jitter_us).text);
        return review_because(review,
                              "Smooth the size of each error, without its sign, into the jitter.");
    }
    if (late_error_us > FOLLOWED_ERROR_US) {
        review_fail_overall(
            review,
            "The round trip rose from %s to %s ms. From 4 s later, the estimate was still "
            "off by %s ms on average. The limit is 20.",
            in_ms(before_us).text, in_ms(after_us).text, in_ms(late_error_us).text);
        return review_because(review,
                              "Old samples must fade, or the estimate cannot follow a change.");
    }
    return true;
}

bool jitter_is_smooth_and_settles(Review *review) {
    Micros last_us = 0;
    Micros swings_us = 0;
    int64_t swings = 0;
    while (review_next(review)) {
        const Micros jitter_us = review_output(review, 0)->peer_status.ping.jitter_us;
        swings_us += int_abs(jitter_us - last_us);
        swings += jitter_us != last_us;
        last_us = jitter_us;
    }
    const int64_t samples = int_max(swings, review->scenario->duration_us / PING_INTERVAL_US);
    const Micros swing_us = swings_us / int_max(samples, 1);
    if (swing_us > JITTER_SWING_US) {
        review_fail_overall(review,
                            "The jitter moved by %s ms at each sample, on average. The limit is 7.",
                            in_ms(swing_us).text);
        return review_because(
            review, "Smooth the jitter too: move it only part of the way towards each error.");
    }
    if (is_calm(review) && last_us > CALM_JITTER_US) {
        review_fail(review, 0,
                    "put the jitter at %s ms, on a network that has none. The limit is 5.",
                    in_ms(last_us).text);
        return review_because(
            review, "Jitter is how far samples are from the estimate, whatever the delay.");
    }
    return true;
}
