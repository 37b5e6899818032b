/* What the simulator does to packets, measured against its settings. The bounds on counts are about
 * four standard deviations wide. */
#include "base/hash.h"
#include "base/integers.h"
#include "net/simulated/tests/probe.h"

enum { PROBES = 20000 };
#define GAP_US (10 * MILLISECOND)

typedef struct {
    int64_t arrived, overtaken, undelayed;
    int64_t lost, bursts, longest_burst, duplicated;
    Micros min_us, max_us, sum_us;
    uint32_t highest;
    Hash hash; /* of what arrived, and when */
} ProbeRun;

static void collect(Network *network, Micros now_us, ProbeRun *probe_run) {
    for (const Arrival *arrival; (arrival = network_receive(network, now_us)) != NULL;) {
        if (arrival->from != 0 || arrival->to != 1) {
            continue;
        }
        const uint32_t number = probe_number(arrival);
        const Micros delay_us = arrival->at_us - number * GAP_US;
        probe_run->arrived++;
        probe_run->overtaken += number < probe_run->highest;
        probe_run->undelayed += delay_us == 0;
        probe_run->highest = (uint32_t)int_max(probe_run->highest, number);
        probe_run->min_us = int_min(probe_run->min_us, delay_us);
        probe_run->max_us = int_max(probe_run->max_us, delay_us);
        probe_run->sum_us += delay_us;
        probe_run->hash = hash_number(hash_number(probe_run->hash, number), (uint64_t)delay_us);
    }
}

/* Probes the link from node 0 to node 1, and then destroys the network. */
static ProbeRun probe_run_of(Network *network, bool other_links_are_busy) {
    ProbeRun probe_run = {.min_us = INT64_MAX};
    int64_t burst = 0;
    for (uint32_t number = 0; number < PROBES; number++) {
        const Micros now_us = number * GAP_US;
        if (other_links_are_busy) {
            probe_send(network, 1, 0, number, now_us);
            probe_send(network, 0, 2, number, now_us);
            probe_send(network, 2, 1, number, now_us);
        }
        const SendResult send_result = probe_send(network, 0, 1, number, now_us);
        burst = send_result == SEND_LOST ? burst + 1 : 0;
        probe_run.lost += burst > 0;
        probe_run.bursts += burst == 1;
        probe_run.longest_burst = int_max(probe_run.longest_burst, burst);
        probe_run.duplicated += send_result == SEND_DUPLICATED;
        collect(network, now_us, &probe_run);
    }
    collect(network, END_OF_TIME_US, &probe_run);
    network_destroy(network);
    assert_int_equal(probe_run.arrived, PROBES - probe_run.lost + probe_run.duplicated);
    return probe_run;
}

static ProbeRun probed(const char *text) {
    return probe_run_of(network_of(text, 1), false);
}

static void a_perfect_link_adds_no_delay_and_loses_nothing(void **state) {
    (void)state;
    const ProbeRun probe_run = probed("perfect");
    assert_int_equal(probe_run.undelayed, PROBES);
    assert_int_equal(probe_run.max_us, 0);
}

static void a_packet_comes_whole_and_not_a_microsecond_early(void **state) {
    (void)state;
    Network *network = network_of("delay 50ms", 1);
    network_send(network, 16, 3, (const uint8_t *)"abc", 3, 1000);
    assert_null(network_receive(network, 50999));
    const Arrival *arrival = network_receive(network, 51000);
    expect(arrival != NULL, "it did not come on time");
    assert_int_equal(arrival->from, 16);
    assert_int_equal(arrival->to, 3);
    assert_int_equal(arrival->size, 3);
    assert_memory_equal(arrival->bytes, "abc", 3);
    network_destroy(network);
}

static void packets_that_arrive_together_keep_the_order_of_their_sending(void **state) {
    (void)state;
    Network *network = network_of("delay 5ms", 1);
    for (uint32_t number = 0; number < 500; number++) {
        probe_send(network, (NodeId)(number * 7 % MAX_NODES), 1, number, 0);
    }
    for (uint32_t number = 0; number < 500; number++) {
        expect_probe(network, number, 5000);
    }
    network_destroy(network);
}

static void jitter_is_spread_evenly_about_the_delay_and_lets_packets_overtake(void **state) {
    (void)state;
    const ProbeRun probe_run = probed("delay 50ms 10ms");
    assert_int_in_range(probe_run.min_us, 40000, 40020);
    assert_int_in_range(probe_run.max_us, 59980, 60000);
    assert_int_in_range(probe_run.sum_us / PROBES, 49830, 50170);

    /* Of two even draws over 20 ms, the first is 10 ms the longer one time in eight. */
    assert_int_in_range(probe_run.overtaken, PROBES / 8 - 190, PROBES / 8 + 190);
}

static void jitter_never_makes_a_delay_negative(void **state) {
    (void)state;
    assert_int_equal(probed("delay 1ms 10ms").min_us, 0);
}

static void a_preset_or_a_rate_keeps_packets_in_order(void **state) {
    (void)state;
    assert_int_equal(probed("awful").overtaken, 0);
    assert_int_equal(probed("delay 50ms 30ms rate 1gbit").overtaken, 0);
}

static void each_packet_is_lost_by_its_own_chance(void **state) {
    (void)state;
    const ProbeRun probe_run = probed("loss 20%");
    assert_int_in_range(probe_run.lost, 3770, 4230);
    assert_int_in_range(100 * probe_run.lost / probe_run.bursts, 121, 129); /* 1 / (1 - 20%) */
    assert_int_equal(probed("loss 100%").arrived, 0);
}

static void bursts_last_as_long_as_the_chance_of_their_ending_says(void **state) {
    (void)state;
    const ProbeRun probe_run = probed("loss gemodel 5% 20%");
    assert_int_in_range(probe_run.lost, 3400, 4600); /* 5 / (5 + 20) of them */
    assert_int_in_range(100 * probe_run.lost / probe_run.bursts, 435, 565);
    assert_int_in_range(probed("loss gemodel 50% 50% 60% 10%").lost, 6730, 7270);
}

static void the_number_lost_in_a_row_can_be_bounded(void **state) {
    (void)state;
    Network *network =
        network_with(&(LinkSpec){.loss = CHANCE_CERTAIN, .max_lost_in_a_row = 3}, NULL, 0, 1);
    const ProbeRun probe_run = probe_run_of(network, false);
    assert_int_equal(probe_run.longest_burst, 3);
    assert_int_equal(probe_run.arrived, PROBES / 4);
}

static void packets_of_another_type_do_not_restart_that_count(void **state) {
    (void)state;
    Network *network =
        network_with(&(LinkSpec){.loss = CHANCE_CERTAIN, .max_lost_in_a_row = 1}, NULL, 0, 1);
    const uint8_t other_type = PROBE_TYPE + 1;
    assert_int_equal(probe_send(network, 0, 1, 0, 0), SEND_LOST);
    assert_int_equal(network_send(network, 0, 1, &other_type, 1, 0), SEND_DELIVERED);
    assert_int_equal(probe_send(network, 0, 1, 1, 0), SEND_DELIVERED);
    network_destroy(network);
}

static void the_stated_share_comes_twice(void **state) {
    (void)state;
    assert_int_in_range(probed("duplicate 10%").duplicated, 1830, 2170);
}

static void the_stated_share_skips_the_delay(void **state) {
    (void)state;
    const ProbeRun probe_run = probed("delay 50ms reorder 10%");
    assert_int_in_range(probe_run.undelayed, 1830, 2170);
    assert_int_equal(probe_run.sum_us, (PROBES - probe_run.undelayed) * 50000);
    assert_true(probe_run.overtaken > probe_run.undelayed);
}

static void
at_a_rate_packets_queue_with_their_headers_and_no_time_is_lost_to_rounding(void **state) {
    (void)state;
    Network *network = network_of("delay 20ms rate 3mbit", 1);
    for (uint32_t number = 0; number < 900; number++) {
        probe_send(network, 0, 1, number, 0);
    }
    for (uint32_t number = 0; number < 900; number++) {
        expect_probe(network, number, 20000 + (number + 1) * 1000 / 3);
    }
    probe_send(network, 0, 1, 900, SECOND);
    expect_probe(network, 900, SECOND + 20333);
    network_destroy(network);
}

static void expect_limit(const char *text, uint32_t limit) {
    Network *network = network_of(text, 1);
    for (uint32_t number = 0; number < limit + 2; number++) {
        assert_int_equal(probe_send(network, 0, 1, number, 0),
                         number < limit ? SEND_DELIVERED : SEND_QUEUE_FULL);
    }
    assert_int_equal(probe_send(network, 0, 2, 0, 0), SEND_DELIVERED);
    expect_probe(network, 0, SECOND);
    assert_int_equal(probe_send(network, 0, 1, 0, SECOND), SEND_DELIVERED);
    assert_int_equal(probe_send(network, 0, 1, 0, SECOND), SEND_QUEUE_FULL);
    network_destroy(network);
}

static void a_full_link_drops_packets_until_one_has_arrived(void **state) {
    (void)state;
    expect_limit("delay 1s limit 5", 5);
    expect_limit("delay 1s", 1000);
}

static void the_seed_decides_a_links_randomness_and_traffic_on_other_links_does_not(void **state) {
    (void)state;
    const char *text = "delay 50ms 20ms loss gemodel 5% 20% duplicate 5% reorder 5% rate 1mbit";
    const Hash alone = probe_run_of(network_of(text, 1), false).hash;
    assert_int_equal(probe_run_of(network_of(text, 1), true).hash, alone);
    assert_int_not_equal(probe_run_of(network_of(text, 2), false).hash, alone);
}

static void the_two_directions_of_a_link_have_different_randomness(void **state) {
    (void)state;
    Network *network = network_of("loss 50%", 1);
    int same = 0;
    for (uint32_t number = 0; number < 1000; number++) {
        const SendResult out = probe_send(network, 0, 1, number, 0);
        same += out == probe_send(network, 1, 0, number, 0);
    }
    network_destroy(network);
    assert_int_in_range(same, 435, 565);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_perfect_link_adds_no_delay_and_loses_nothing),
        cmocka_unit_test(a_packet_comes_whole_and_not_a_microsecond_early),
        cmocka_unit_test(packets_that_arrive_together_keep_the_order_of_their_sending),
        cmocka_unit_test(jitter_is_spread_evenly_about_the_delay_and_lets_packets_overtake),
        cmocka_unit_test(jitter_never_makes_a_delay_negative),
        cmocka_unit_test(a_preset_or_a_rate_keeps_packets_in_order),
        cmocka_unit_test(each_packet_is_lost_by_its_own_chance),
        cmocka_unit_test(bursts_last_as_long_as_the_chance_of_their_ending_says),
        cmocka_unit_test(the_number_lost_in_a_row_can_be_bounded),
        cmocka_unit_test(packets_of_another_type_do_not_restart_that_count),
        cmocka_unit_test(the_stated_share_comes_twice),
        cmocka_unit_test(the_stated_share_skips_the_delay),
        cmocka_unit_test(
            at_a_rate_packets_queue_with_their_headers_and_no_time_is_lost_to_rounding),
        cmocka_unit_test(a_full_link_drops_packets_until_one_has_arrived),
        cmocka_unit_test(the_seed_decides_a_links_randomness_and_traffic_on_other_links_does_not),
        cmocka_unit_test(the_two_directions_of_a_link_have_different_randomness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
