/* Unit tests for part 5 of lab 9. Each gives the throttle a series of round trips, and looks at the
 * rate that it chooses. Payloads are 3 ticks apart. */
#include "netcode/relevance.h"

#include "base/integers.h"
#include "testing/example.h"

enum { INTERVAL = 3, A_SECOND = 20, FIRST_SEQUENCE = 65500, BUDGET = 8000 };

typedef struct {
    Throttle *throttle;
    uint32_t lowest_rate; /* so far */
} Scene;

static int set_up(void **state) {
    Scene *scene = malloc(sizeof *scene);
    expect(scene != NULL, "There is no memory for the test.");
    *scene = (Scene){throttle_create(BUDGET), BUDGET};
    *state = scene;
    return scene->throttle != NULL ? 0 : -1;
}

static int tear_down(void **state) {
    Scene *scene = *state;
    throttle_destroy(scene->throttle);
    free(scene);
    return 0;
}

/* Sends 20 payloads a second, and returns the mean rate in the last second. `trip_ms` gives each
 * payload's round trip, or 0 if it is lost. */
static uint32_t mean_rate(Scene *scene, int seconds, int (*trip_ms)(int payload)) {
    uint32_t sum = 0;
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        const Micros now_us = 30 * 24 * 3600 * SECOND + tick * TICK_US;
        for (int old = (int)int_max(tick / INTERVAL - A_SECOND, 0); old * INTERVAL < tick; old++) {
            const int trip = trip_ms(old);
            const Report report = {(uint16_t)(FIRST_SEQUENCE + old), trip > 0};
            if (tick == old * INTERVAL + 1 + (trip > 0 ? trip : 500) * MILLISECOND / TICK_US) {
                throttle_report(scene->throttle, report, now_us);
            }
        }
        if (tick % INTERVAL == 0) {
            throttle_sent(scene->throttle, (uint16_t)(FIRST_SEQUENCE + tick / INTERVAL), now_us);
        }
        const uint32_t rate = throttle_rate(scene->throttle);
        scene->lowest_rate = (uint32_t)int_min(scene->lowest_rate, rate);
        sum += tick >= (seconds - 1) * TICKS_PER_SECOND ? rate : 0;
    }
    return sum / TICKS_PER_SECOND;
}

/* From 1 s a queue grows to 400 ms. From 5 s it drains. */
static int queued_trip_ms(int payload) {
    return 80 + (int)int_clamp(20 * int_min(payload - A_SECOND, 6 * A_SECOND - payload), 0, 400);
}

static int radio_trip_ms(int payload) {
    return payload % 10 == 3 ? 0 : 80 + payload * 17 % 30 + (payload % 20 == 8 ? 90 : 0);
}

/* For half an hour there is no queue. Then one grows, and goes on growing. */
static int late_queue_trip_ms(int payload) {
    return 80 + (int)int_clamp(8 * (payload - 1800 * A_SECOND), 0, 800);
}

/* The link starts with a queue, which drains at once. From 1 s it grows as long again. */
static int slow_start_trip_ms(int payload) {
    return payload < 10 ? 480 - 40 * payload : queued_trip_ms(payload);
}

static int distant_trip_ms(int payload) {
    return 600 + payload % 2 * 10;
}

/* On a distant link, a queue of 200 ms forms at 1 s. It has drained 0.6 s later. */
static int brief_queue_trip_ms(int payload) {
    return 600 + (payload < A_SECOND ? 0 : (int)int_clamp(50 * (32 - payload), 0, 200));
}

static int bursty_trip_ms(int payload) {
    return payload % (2 * A_SECOND) >= 5 * A_SECOND / 4 ? 0 : 80;
}

static int rerouted_trip_ms(int payload) {
    return payload < 5 * A_SECOND ? 80 : 300;
}

static void part_5_a_queue_cuts_the_rate(void **state) {
    const uint32_t rate = mean_rate(*state, 5, queued_trip_ms);
    expect(rate < BUDGET, "The round trip rose by 400 ms for 3 s. The rate of %u should be cut.",
           rate);
}

static void part_5_the_rate_comes_back_when_the_queue_has_drained(void **state) {
    const uint32_t rate = mean_rate(*state, 40, queued_trip_ms);
    expect(rate >= BUDGET * 3 / 4,
           "A queue drained over 30 s ago. The rate is %u, and should be back near 8,000.", rate);
}

static void part_5_neither_loss_nor_jitter_is_a_queue(void **state) {
    const uint32_t rate = mean_rate(*state, 10, radio_trip_ms);
    expect(rate >= BUDGET * 3 / 4,
           "Some payloads are lost or slow, but none queues. The rate of %u should be near 8,000.",
           rate);
}

static void part_5_a_queue_cuts_the_rate_after_a_long_calm(void **state) {
    const uint32_t rate = mean_rate(*state, 1804, late_queue_trip_ms);
    expect(rate < BUDGET,
           "After 30 calm minutes, a queue has been growing for 4 s. The rate of %u should be cut.",
           rate);
}

static void part_5_the_first_round_trip_need_not_be_the_shortest(void **state) {
    const uint32_t rate = mean_rate(*state, 5, slow_start_trip_ms);
    expect(rate < BUDGET,
           "The round trip fell from 480 ms to 80, and then rose again for 3 s. The rate of %u "
           "should be cut.",
           rate);
}

static void part_5_distance_is_no_queue(void **state) {
    const uint32_t rate = mean_rate(*state, 5, distant_trip_ms);
    expect(rate >= BUDGET * 3 / 4,
           "The round trip has always been 600 ms. The rate of %u should be near 8,000.", rate);
}

static void part_5_a_brief_queue_does_not_collapse_the_rate(void **state) {
    Scene *scene = *state;
    mean_rate(scene, 4, brief_queue_trip_ms);
    expect(scene->lowest_rate > LEAST_RATE,
           "A queue lasted for one round trip of 600 ms, and the rate fell from 8,000 to %u. It "
           "should stay above LEAST_RATE. Cut the rate at most once in each round trip, because "
           "a cut cannot show its effect sooner.",
           scene->lowest_rate);
}

static void part_5_a_burst_of_loss_is_no_queue(void **state) {
    const uint32_t rate = mean_rate(*state, 19, bursty_trip_ms);
    expect(rate >= BUDGET * 3 / 4,
           "Bursts of payloads are lost, but none queues. The rate of %u should be near 8,000.",
           rate);
}

static void part_5_the_rate_comes_back_on_a_longer_route(void **state) {
    const uint32_t rate = mean_rate(*state, 66, rerouted_trip_ms);
    expect(rate >= BUDGET * 3 / 4,
           "A minute ago the round trip went from 80 ms to 300 ms and stayed there. The rate is "
           "%u, and should be back near 8,000. Forget the shortest round trip after a while.",
           rate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(part_5_a_queue_cuts_the_rate),
        STORY(part_5_the_rate_comes_back_when_the_queue_has_drained),
        STORY(part_5_neither_loss_nor_jitter_is_a_queue),
        STORY(part_5_a_queue_cuts_the_rate_after_a_long_calm),
        STORY(part_5_the_first_round_trip_need_not_be_the_shortest),
        STORY(part_5_distance_is_no_queue),
        STORY(part_5_a_brief_queue_does_not_collapse_the_rate),
        STORY(part_5_a_burst_of_loss_is_no_queue),
        STORY(part_5_the_rate_comes_back_on_a_longer_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
