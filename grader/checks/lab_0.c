/* Lab 0's checks. */
#include "grader/checks/check.h"
#include "grader/checks/judges.h"
#include "grader/checks/puppet_ping.h"

#define PING_INTERVAL_US (100 * MILLISECOND)

static Micros true_round_trip(const Review *review, Micros now_us) {
    return layout_delay(&review->layout, 0, 1, now_us) +
           layout_delay(&review->layout, 1, 0, now_us);
}

static bool explain_estimate(Review *review, Micros error_us, Micros true_us) {
    const Span pause = review->scenario->actors[1].pause;
    if (review->scenario->troubles[0].kind == TROUBLE_CUT_SHORT || review->info->puppets != 0) {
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
            const PingEstimate *estimate = &review_output(review, node)->readout.ping;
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

/* Allows for a wait of one step at each end. */
static bool estimates_are_close(Review *review) {
    return estimates_are_within(review, 2 * TICK_US + MILLISECOND);
}

static bool estimates_are_exact(Review *review) {
    return estimates_are_within(review, MILLISECOND);
}

typedef struct {
    bool has_pinged, has_had_pong;
    Micros last_ping_us;
    uint16_t asked, answered; /* in this step */
    Micros sent_us[MAILBOX_PACKETS], held_us[MAILBOX_PACKETS];
} Pinger;

static bool ping_is_right(Review *review, Pinger *pinger) {
    const Sighting *packet = &review->packet;
    const Micros clock_us = review->frame->nodes[packet->node].input.now_us;
    const Micros gap_us = review->frame->now_us - pinger->last_ping_us;
    const bool is_first = !pinger->has_pinged;
    pinger->has_pinged = true;
    pinger->last_ping_us = review->frame->now_us;
    if (packet->as.sent_us != clock_us) {
        return review_fail(review, packet->node,
                           "sent a PING with sent_us %" PRId64 ", when its clock said %" PRId64 ".",
                           packet->as.sent_us, clock_us);
    }
    if (!is_first && gap_us < PING_INTERVAL_US - TICK_US - MILLISECOND) {
        review_fail(review, packet->node, "sent a PING %s ms after the last. The interval is 100.",
                    in_ms(gap_us).text);
        return review_because(review, "Time the next PING from when the last one really went.");
    }
    return true;
}

static bool pong_is_right(Review *review, Pinger *pinger) {
    const Sighting *packet = &review->packet;
    const uint16_t index = pinger->answered++;
    if (index >= pinger->asked) {
        review_fail(review, packet->node, "sent more PONGs than it had been sent whole PINGs.");
        return review_because(
            review, "Some packets here are cut short, too long, or noise. Check the type, and "
                    "ask bits_finished before you act on one.");
    }
    if (packet->as.sent_us != pinger->sent_us[index] ||
        packet->as.held_us != pinger->held_us[index]) {
        review_fail(review, packet->node,
                    "sent a PONG with sent_us %" PRId64 " and held_us %" PRId64 ". The PING had "
                    "sent_us %" PRId64 ", and was held for %" PRId64 " microseconds.",
                    packet->as.sent_us, packet->as.held_us, pinger->sent_us[index],
                    pinger->held_us[index]);
        return review_because(
            review, "Copy sent_us from the PING. It was held from its arrived_us until now_us.");
    }
    return true;
}

static bool step_is_complete(Review *review, NodeId node, Pinger *pinger) {
    if (!pinger->has_pinged) {
        review_fail(review, node, "sent no PING in its first step.");
        return review_because(
            review, "A clock can start anywhere, even at 0. Keep a flag for whether one has gone.");
    }
    if (review_output(review, node)->readout.ping.known && !pinger->has_had_pong) {
        review_fail(review, node, "claimed to know the round trip before any whole PONG had come.");
        return review_because(review, "Set `known` with the first sample, and take one only from a "
                                      "PONG for which bits_finished holds.");
    }
    if (pinger->answered < pinger->asked) {
        return review_fail(review, node, "did not answer a PING in the step in which it came.");
    }
    if (review->frame->now_us - pinger->last_ping_us > PING_INTERVAL_US + TIMER_SLACK_US) {
        return review_fail(review, node, "had sent no PING for 150 ms. The interval is 100.");
    }
    pinger->asked = 0;
    pinger->answered = 0;
    return true;
}

static bool pings_follow_the_protocol(Review *review) {
    Pinger pingers[2] = {0};
    const Sighting *packet = &review->packet;
    while (review_next(review)) {
        while (review_next_packet(review)) {
            if (!nodes_have(review_students(review), packet->node)) {
                continue;
            }
            Pinger *pinger = &pingers[packet->node];
            pinger->has_had_pong |= review_is_received(review, PACKET_PONG);
            if (review_is_received(review, PACKET_PING)) {
                pinger->sent_us[pinger->asked] = packet->as.sent_us;
                pinger->held_us[pinger->asked++] =
                    review->frame->nodes[packet->node].input.now_us - packet->raw->arrived_us;
            }
            if ((review_is_sent(review, PACKET_PING) && !ping_is_right(review, pinger)) ||
                (review_is_sent(review, PACKET_PONG) && !pong_is_right(review, pinger))) {
                return false;
            }
        }
        FOR_EACH_NODE (node, review_students(review)) {
            if (!step_is_complete(review, node, &pingers[node])) {
                return false;
            }
        }
    }
    return true;
}

static bool pings_never_bunch(Review *review) {
    Pinger pingers[2] = {0};
    while (review_next(review)) {
        while (review_next_packet(review)) {
            if (review_is_sent(review, PACKET_PING) &&
                !ping_is_right(review, &pingers[review->packet.node])) {
                return false;
            }
        }
    }
    return true;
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
        const PingEstimate *estimate = &review_output(review, node)->readout.ping;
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
    return review->scenario->troubles[0].kind == TROUBLE_NONE;
}

static bool estimates_are_smooth_and_follow(Review *review) {
    if (is_calm(review)) {
        return true;
    }
    const Micros change_us = review->scenario->troubles[0].span.at_us;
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

static bool jitter_is_smooth_and_settles(Review *review) {
    Micros last_us = 0;
    Micros swings_us = 0;
    int64_t swings = 0;
    while (review_next(review)) {
        const Micros jitter_us = review_output(review, 0)->readout.ping.jitter_us;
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

static void then_calm_down(Scenario *scenario, uint8_t round, Random *random) {
    (void)random;
    if (round == 1) {
        *scenario = (Scenario){.players = 2, .duration_us = 10 * SECOND, .network = "delay 50ms"};
    }
}

/* Nothing is cut short here, since that could make an overlong packet valid. */
static void then_send_too_much(Scenario *scenario, uint8_t round, Random *random) {
    (void)random;
    if (round == 1) {
        scenario->duration_us = 2 * SECOND;
        scenario->troubles[0] = (Trouble){0};
        scenario->actors[1].puppet = &puppet_overlong_pings;
    }
}

/* So that no constant can pass for a measurement. */
static void add_some_delay(Scenario *scenario, uint8_t round, Random *random) {
    const Micros extra_us = random_between(random, 0, 5 * MILLISECOND) + 25 * MILLISECOND * round;
    scenario->troubles[0] = (Trouble){.kind = TROUBLE_SLOW, .amount = extra_us};
}

static const Check checks[] = {
    {.id = "0.1",
     .name = "measures-the-round-trip",
     .points = 20,
     .module = MODULE_PING,
     .part = 1,
     .scenario =
         {.players = 2, .duration_us = 3 * SECOND, .network = "delay 2ms", .same_clocks = true},
     .rounds = 2,
     .vary = add_some_delay,
     .judges = {estimates_are_close}},

    {.id = "0.2",
     .name = "follows-the-protocol",
     .points = 15,
     .needs = "0.1",
     .module = MODULE_PING,
     .part = 1,
     .scenario = {.players = 2,
                  .duration_us = 5 * SECOND,
                  .network = "delay 21ms",
                  .same_clocks = true,
                  .troubles = {{.kind = TROUBLE_CUT_SHORT, .amount = 17},
                               {.kind = TROUBLE_GARBAGE}}},
     .rounds = 2,
     .vary = then_send_too_much,
     .judges = {packets_are_well_formed, pings_follow_the_protocol, estimates_are_close}},

    {.id = "0.3",
     .name = "leaves-out-the-waiting",
     .points = 15,
     .needs = "0.1",
     .module = MODULE_PING,
     .part = 1,
     .scenario = {.players = 2,
                  .duration_us = 5 * SECOND,
                  .network = "delay 21ms",
                  .same_clocks = true,
                  .actors = {[1] = {.pause = {2 * SECOND, 600 * MILLISECOND}}}},
     .judges = {estimates_are_exact, pings_never_bunch}},

    {.id = "0.4",
     .name = "needs-no-shared-clock",
     .points = 15,
     .needs = "0.1",
     .module = MODULE_PING,
     .part = 1,
     .scenario = {.players = 2,
                  .duration_us = 5 * SECOND,
                  .network = "delay 5ms",
                  .links = {{"delay 45ms", .from = NODE(0)}}},
     .judges = {estimates_are_close}},

    {.id = "0.5",
     .name = "survives-a-long-trip",
     .points = 10,
     .needs = "0.4",
     .module = MODULE_PING,
     .part = 1,
     .scenario = {.players = 2,
                  .duration_us = 10 * SECOND,
                  .network = "delay 330ms loss 20% duplicate 5%",
                  .max_lost_in_a_row = 1},
     .judges = {estimates_are_close}},

    {.id = "0.6",
     .name = "smooths-and-follows",
     .points = 20,
     .needs = "0.3",
     .module = MODULE_PING,
     .part = 2,
     .scenario =
         {.players = 2,
          .duration_us = 76 * SECOND,
          .network = "delay 50ms 20ms",
          .troubles = {{.kind = TROUBLE_SLOW, {.at_us = 66 * SECOND}, .amount = 50 * MILLISECOND}}},
     .rounds = 2,
     .vary = then_calm_down,
     .judges = {estimates_are_smooth_and_follow, jitter_is_smooth_and_settles}},

    {.id = "0.7",
     .name = "passes-the-sanitizers",
     .points = 5,
     .needs = "0.1",
     .module = MODULE_PING,
     .scenario = {.players = 2,
                  .duration_us = 3 * SECOND,
                  .network = "delay 40ms 20ms loss 10% duplicate 10%",
                  .troubles = {{.kind = TROUBLE_CUT_SHORT, .amount = 17},
                               {.kind = TROUBLE_GARBAGE}}},
     .sanitized = true},
};

_Static_assert(COUNT_OF(checks) <= MAX_CHECKS, "a result has room for each check");
const Checks lab_0_checks = {checks, COUNT_OF(checks)};
