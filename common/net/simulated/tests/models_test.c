/* Each model of a link, measured against the closed form that its settings give. The formulas here
 * use floating point and libm, and so share nothing with the simulator's integers. */
#include "base/integers.h"
#include "net/simulated/probe_run.h"
#include "net/simulated/tests/probe.h"

#include <math.h>

enum { PACKETS = 100000 };
#define GAP_US (10 * MILLISECOND)

static ProbeRun probe_run_of_link(const LinkSpec *link, size_t count, Micros gap_us,
                                  uint64_t seed) {
    Layout layout = {0};
    layout_add_rule(&layout, (Scope){0}, link);
    ProbeRun probe_run;
    assert_true(probe_run_run(&probe_run, &layout, seed,
                              (ProbeRunPlan){0, SERVER_NODE, false, count, gap_us}));
    samples_free(&probe_run.samples);
    return probe_run;
}

static ProbeRun probed(const char *text, Micros gap_us) {
    const LinkSpec link = link_of(text);
    return probe_run_of_link(&link, PACKETS, gap_us, 1);
}

static void expect_near(const char *what, double measured, double wanted, double margin) {
    expect(fabs(measured - wanted) <= margin, "%s is %g, not within %g of %g", what, measured,
           margin, wanted);
}

static double in_ms(Micros time_us) {
    return (double)time_us / MILLISECOND;
}

static double loss_of(const ProbeRun *probe_run) {
    return 1 - (double)probe_run->figures.arrived / (double)probe_run->figures.sent;
}

static double burst_of(const ProbeRun *probe_run) {
    return (double)(probe_run->figures.sent - probe_run->figures.arrived) /
           (double)probe_run->figures.bursts;
}

/* From the first packet's sending to the last one's arrival, where the last is the slowest. */
static double kbit_of(const ProbeRun *probe_run, Micros gap_us) {
    return 8.0 * PROBE_RUN_PACKET_BYTES * (double)probe_run->figures.arrived /
           in_ms(probe_run->figures.sent * gap_us + probe_run->figures.max_us);
}

static double pareto_at(double quantile) {
    return fmin(4, (pow(1 - quantile, -1.0 / 3) - 1.5) * 4 / 3);
}

/* The normal distribution's 90th, 95th and 99th percentiles. */
static const double normal[] = {1.2816, 1.6449, 2.3263};

static void expect_distribution(const char *text, double share_of_pareto) {
    static const double quantiles[] = {0.90, 0.95, 0.99};
    static const double margins[] = {0.3, 0.5, 1.5};
    const SampleFigures figures = probed(text, GAP_US).figures;
    const Micros measured_us[] = {figures.p90_us, figures.p95_us, figures.p99_us};
    for (size_t i = 0; i < COUNT_OF(quantiles); i++) {
        const double value =
            share_of_pareto * pareto_at(quantiles[i]) + (1 - share_of_pareto) * normal[i];
        expect_near(text, in_ms(measured_us[i]), 100 + 10 * value, margins[i]);
    }
    const LinkSpec link = link_of(text);
    expect_near("the median", in_ms(figures.twice_median_us) / 2,
                100 + 10 * share_of_pareto * pareto_at(0.5), 0.15);
    expect_near("the mean", in_ms(figures.mean_us), in_ms(link_mean_delay(&link)), 0.12);
    assert_int_in_range(figures.max_us, 135000, 140000);
}

static void each_distribution_has_netems_quantiles(void **state) {
    (void)state;
    expect_distribution("delay 100ms 10ms distribution normal", 0);
    expect_distribution("delay 100ms 10ms distribution pareto", 1);
    expect_distribution("delay 100ms 10ms distribution paretonormal", 0.75);
}

static void an_exponential_wait_has_its_mean_and_its_tail(void **state) {
    (void)state;
    Random random = random_stream(1, 0);
    double sum = 0;
    double beyond_three = 0;
    for (int i = 0; i < PACKETS; i++) {
        const Micros wait_us = distribution_exponential(SECOND, &random);
        sum += (double)wait_us / SECOND;
        beyond_three += wait_us > 3 * SECOND;
    }
    expect_near("the mean", sum / PACKETS, 1, 0.013);
    expect_near("the tail", beyond_three / PACKETS, exp(-3), 0.003);
}

static void an_outage_lasts_a_time_however_fast_packets_are_sent(void **state) {
    (void)state;
    const Micros gaps_us[] = {5 * MILLISECOND, 20 * MILLISECOND};
    for (size_t i = 0; i < COUNT_OF(gaps_us); i++) {
        const ProbeRun probe_run = probed("outage 100ms every 500ms", gaps_us[i]);

        /* Seen every `gap`, it is a chain of two states, and a burst ends with this chance. */
        const double ends = 0.8 * (1 - exp(-in_ms(gaps_us[i]) * (1 / 100.0 + 1 / 400.0)));
        expect_near("the loss", loss_of(&probe_run), 0.2, 0.03);
        expect_near("the burst", burst_of(&probe_run) * ends, 1, 0.12);
    }
}

static void outages_come_at_the_same_times_whatever_the_traffic(void **state) {
    (void)state;
    const LinkSpec link = link_of("outage 2s every 20s");
    const ProbeRun slow = probe_run_of_link(&link, 5000, 4 * GAP_US, 3);
    const ProbeRun fast = probe_run_of_link(&link, 20000, GAP_US, 3);
    assert_true(slow.figures.longest_burst > 50);
    expect_near("its start", (double)fast.figures.longest_burst_first,
                4.0 * (double)slow.figures.longest_burst_first, 4);
    expect_near("its length", (double)fast.figures.longest_burst,
                4.0 * (double)slow.figures.longest_burst, 4);
}

static void a_stall_holds_packets_for_what_is_left_of_it_and_loses_none(void **state) {
    (void)state;
    const ProbeRun probe_run = probed("delay 10ms stall 50ms every 250ms", 4 * GAP_US);
    assert_int_equal(probe_run.figures.arrived, PACKETS);
    assert_int_equal(probe_run.reordered, 0);
    assert_int_equal(probe_run.figures.twice_median_us, 20000);
    expect_near("the mean", in_ms(probe_run.figures.mean_us), 10 + 0.2 * 50, 0.7);
    expect_near("p95", in_ms(probe_run.figures.p95_us), 10 + 50 * log(0.2 / 0.05), 4);
}

static void a_handover_comes_on_time_and_changes_the_route(void **state) {
    (void)state;
    Layout layout = {0};
    const LinkSpec link = link_of("delay 50ms handover 20ms every 15s");
    layout_add_rule(&layout, (Scope){0}, &link);
    ProbeRun probe_run;
    assert_true(
        probe_run_run(&probe_run, &layout, 1, (ProbeRunPlan){0, SERVER_NODE, false, 4500, GAP_US}));
    const Micros *delays_us = probe_run.samples.delays_us;
    for (size_t i = 0; i < probe_run.samples.count; i++) {
        const Micros settled_us = delays_us[i / 1500 * 1500 + 1499];
        assert_int_in_range(settled_us, 45000, 55000);
        assert_int_equal(delays_us[i], settled_us + (i >= 1500 && i % 1500 < 25 ? 20000 : 0));
    }
    assert_int_not_equal(delays_us[1499], delays_us[2999]);
    samples_free(&probe_run.samples);
}

static void a_corrupt_packet_is_never_received_but_takes_its_turn_on_the_link(void **state) {
    (void)state;
    const ProbeRun probe_run = probed("corrupt 25% rate 40kbit limit 1000000", GAP_US);
    expect_near("the loss", loss_of(&probe_run), 0.25, 0.006);
    expect_near("the rate", kbit_of(&probe_run, GAP_US), 0.75 * 40, 0.3);
}

static void a_full_link_carries_its_rate_and_loses_the_rest(void **state) {
    (void)state;
    const ProbeRun probe_run = probed("rate 50kbit limit 20", GAP_US);
    expect_near("the rate", kbit_of(&probe_run, GAP_US), 50, 0.05);
    expect_near("the loss", loss_of(&probe_run), 1 - 50.0 / 80, 0.001);
    expect_near("the delay", in_ms(probe_run.figures.mean_us), 20 * 16 - 4, 4);
}

static void a_recorded_capacity_is_shared_by_bytes_and_wasted_when_idle(void **state) {
    (void)state;
    uint32_t turns_ms[] = {0, 10, 10, 40, 100};
    const Capacity capacity = {turns_ms, COUNT_OF(turns_ms)};
    assert_int_equal(capacity_bits_per_second(&capacity), 600000);
    assert_int_equal(capacity_longest_gap(&capacity), 60000);
    CapacityQueue queue = {0};
    assert_int_equal(capacity_pass(&capacity, &queue, 0, 1000), 0);
    assert_int_equal(capacity_pass(&capacity, &queue, 0, 500), 0);
    assert_int_equal(capacity_pass(&capacity, &queue, 0, 1), 10000);
    assert_int_equal(capacity_pass(&capacity, &queue, 10001, 1200), 40000);
    assert_int_equal(capacity_pass(&capacity, &queue, 20000, 1200), 100000);
    assert_int_equal(capacity_pass(&capacity, &queue, 300000, 1200), 300000);
    assert_int_equal(capacity_pass(&capacity, &queue, 300000, 1200), 300000);
    assert_int_equal(capacity_pass(&capacity, &queue, 300000, 1200), 310000);

    const ProbeRun probe_run =
        probe_run_of_link(&(LinkSpec){.capacity = &capacity}, PACKETS, MILLISECOND, 1);
    expect_near("the rate", kbit_of(&probe_run, MILLISECOND), 600, 1);
}

static PingReplay replay_of(const char *picture) {
    Samples samples = {.interval_us = SECOND};
    for (; *picture != '\0'; picture++) {
        assert_true(samples_resize(&samples, samples.count + 1));
        samples.delays_us[samples.count - 1] =
            *picture == 'x' ? SAMPLE_LOST : (*picture - '0') * 20 * MILLISECOND;
    }
    PingReplay replay;
    assert_true(ping_replay_make(&replay, &samples));
    samples_free(&samples);
    return replay;
}

static void a_ping_logs_scattered_loss_is_split_between_the_directions(void **state) {
    (void)state;
    const PingReplay replay = replay_of("x11x11xx1111");
    const ProbeRun probe_run = probe_run_of_link(&(LinkSpec){.pings = &replay}, PACKETS, GAP_US, 1);
    const double one_way = 1 - sqrt(1 - 4 / 12.0);
    expect_near("the loss", loss_of(&probe_run), one_way, 0.005);
    expect_near("the burst", burst_of(&probe_run), 1 / (1 - one_way), 0.02);
    assert_int_equal(probe_run.figures.max_us, 10000);
    free(replay.moments);
}

static void a_ping_logs_delays_and_outages_come_at_their_own_times_and_repeat(void **state) {
    (void)state;
    const PingReplay replay = replay_of("13xxx2");
    for (Micros loop_us = 0; loop_us < 18 * SECOND; loop_us += 6 * SECOND) {
        assert_int_equal(ping_replay_at(&replay, loop_us + SECOND - 1).delay_us, 10000);
        assert_int_equal(ping_replay_at(&replay, loop_us + SECOND).delay_us, 30000);
        assert_int_equal(ping_replay_at(&replay, loop_us + 5 * SECOND).delay_us, 20000);
    }
    const ProbeRun probe_run = probe_run_of_link(&(LinkSpec){.pings = &replay}, 600, GAP_US, 1);
    assert_int_equal(probe_run.figures.bursts, 1);
    assert_int_equal(probe_run.figures.longest_burst_first, 200);
    assert_int_equal(probe_run.figures.longest_burst, 300);
    free(replay.moments);
}

static void a_ping_logs_loss_stays_in_its_own_minute(void **state) {
    (void)state;
    char picture[181] = "";
    for (size_t i = 0; i + 1 < sizeof picture; i++) {
        picture[i] = i / 60 == 1 && i % 4 == 0 ? 'x' : '1';
    }
    const PingReplay replay = replay_of(picture);
    assert_int_equal(ping_replay_at(&replay, 59 * SECOND).loss, 0);
    expect_near("the loss", ping_replay_at(&replay, 61 * SECOND).loss, 1e6 * (1 - sqrt(0.75)), 1);
    assert_int_equal(ping_replay_at(&replay, 120 * SECOND).loss, 0);
    free(replay.moments);
}

static void models_combine_as_independent_causes(void **state) {
    (void)state;
    const char *text = "delay 80ms 10ms distribution pareto loss gemodel 2% 18% outage 20ms every "
                       "400ms corrupt 5% stall 30ms every 300ms reorder 10%";
    const LinkSpec link = link_of(text);
    const double loss = 1 - 0.9 * 0.95 * 0.95;
    const double delay_ms = 0.9 * (80 - 10 * 8 / 243.0) + 0.1 * 30;
    expect_near("the formula's loss", link_mean_loss(&link) / 1e6, loss, 1e-5);
    expect_near("the formula's delay", in_ms(link_mean_delay(&link)), delay_ms, 0.002);

    /* A burst starts where a packet arrives and the next does not. */
    const double stays_up = 1 - 0.05 * (1 - exp(-10 * (1 / 20.0 + 1 / 380.0)));
    const double burst = loss / ((1 - loss) * (1 - 0.98 * stays_up * 0.95));
    for (uint64_t seed = 1; seed <= 3; seed++) {
        const ProbeRun probe_run = probe_run_of_link(&link, PACKETS, GAP_US, seed);
        expect_near("the loss", loss_of(&probe_run), loss, 0.012);
        expect_near("the burst", burst_of(&probe_run), burst, 0.13);
        expect_near("the delay", in_ms(probe_run.figures.mean_us), delay_ms, 0.6);
    }
}

static void loss_and_duplicates_change_what_a_rate_has_to_carry(void **state) {
    (void)state;
    const ProbeRun probe_run =
        probed("delay 20ms loss 20% duplicate 50% rate 48kbit limit 1000000", GAP_US);
    expect_near("the loss", loss_of(&probe_run), 0.2, 0.005);
    expect_near("the duplicates", (double)probe_run.duplicated / (double)probe_run.figures.arrived,
                0.5, 0.007);
    expect_near("the rate of first copies", kbit_of(&probe_run, GAP_US), 48 / 1.5, 0.2);
}

static void a_round_trip_has_both_delays_and_both_losses(void **state) {
    (void)state;
    Layout layout = {0};
    layout_add_rule(&layout, (Scope){.direction = DIRECTION_UP},
                    &(LinkSpec){.delay_us = 30000, .loss = 10 * CHANCE_PERCENT});
    layout_add_rule(&layout, (Scope){.direction = DIRECTION_DOWN},
                    &(LinkSpec){.delay_us = 5000, .loss = 20 * CHANCE_PERCENT});
    ProbeRun probe_run;
    assert_true(probe_run_run(&probe_run, &layout, 1,
                              (ProbeRunPlan){0, SERVER_NODE, true, PACKETS, GAP_US}));
    samples_free(&probe_run.samples);
    assert_int_equal(probe_run.figures.min_us, 35000);
    assert_int_equal(probe_run.figures.max_us, 35000);
    expect_near("the loss", loss_of(&probe_run), 1 - 0.9 * 0.8, 0.006);
}

/* Two fifths of the delays are 0, and the rest average 30 ms. */
static void the_mean_allows_for_jitter_that_would_go_below_zero(void **state) {
    (void)state;
    static const char *const texts[] = {"delay 10ms 50ms", "delay 10ms 50ms distribution pareto"};
    LinkSpec link = link_of(texts[0]);
    expect_near("the formula", in_ms(link_mean_delay(&link)), 18, 0.01);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        link = link_of(texts[i]);
        expect_near(texts[i], in_ms(probed(texts[i], GAP_US).figures.mean_us),
                    in_ms(link_mean_delay(&link)), 0.5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_distribution_has_netems_quantiles),
        cmocka_unit_test(an_exponential_wait_has_its_mean_and_its_tail),
        cmocka_unit_test(an_outage_lasts_a_time_however_fast_packets_are_sent),
        cmocka_unit_test(outages_come_at_the_same_times_whatever_the_traffic),
        cmocka_unit_test(a_stall_holds_packets_for_what_is_left_of_it_and_loses_none),
        cmocka_unit_test(a_handover_comes_on_time_and_changes_the_route),
        cmocka_unit_test(a_corrupt_packet_is_never_received_but_takes_its_turn_on_the_link),
        cmocka_unit_test(a_full_link_carries_its_rate_and_loses_the_rest),
        cmocka_unit_test(a_recorded_capacity_is_shared_by_bytes_and_wasted_when_idle),
        cmocka_unit_test(a_ping_logs_scattered_loss_is_split_between_the_directions),
        cmocka_unit_test(a_ping_logs_delays_and_outages_come_at_their_own_times_and_repeat),
        cmocka_unit_test(a_ping_logs_loss_stays_in_its_own_minute),
        cmocka_unit_test(models_combine_as_independent_causes),
        cmocka_unit_test(loss_and_duplicates_change_what_a_rate_has_to_carry),
        cmocka_unit_test(a_round_trip_has_both_delays_and_both_losses),
        cmocka_unit_test(the_mean_allows_for_jitter_that_would_go_below_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
