/* The presets, held to the figures that they are meant to have. */
#include "net/formats/presets.h"

#include "base/integers.h"
#include "net/simulated/probe_run.h"
#include "testing/expect.h"

#include <string.h>

static LinkSpec parsed(const char *text) {
    Netem netem;
    Problem problem;
    expect(preset_or_netem(text, &netem, &problem), "'%s' was refused: %s", text, problem.text);
    return netem.link;
}

static ProbeRun round_trips_of(const char *name, size_t count) {
    const LinkSpec link = parsed(name);
    Layout layout = {0};
    layout_add_rule(&layout, (Scope){0}, &link);
    ProbeRun probe_run;
    assert_true(
        probe_run_run(&probe_run, &layout, 1, (ProbeRunPlan){0, SERVER_NODE, true, count, 16667}));
    samples_free(&probe_run.samples);
    return probe_run;
}

static void each_has_a_long_tail_and_keeps_order(void **state) {
    (void)state;
    for (const Preset *preset = presets + 1; preset->name != NULL; preset++) {
        const ProbeRun probe_run = round_trips_of(preset->name, 5000);
        const Micros median_us = probe_run.figures.twice_median_us / 2;
        expect(probe_run.figures.max_us - median_us > 2 * (median_us - probe_run.figures.min_us),
               "%s has no long tail", preset->name);
        assert_int_equal(probe_run.reordered, 0);
    }
    assert_int_equal(round_trips_of("perfect", 100).figures.max_us, 0);
}

static int64_t lost_per_million(const SampleFigures *figures) {
    return (figures->sent - figures->arrived) * 1000000 / figures->sent;
}

static void the_steady_ones_have_their_published_round_trips(void **state) {
    (void)state;
    assert_int_in_range(round_trips_of("fibre", 5000).figures.mean_us, 12000, 15000);
    assert_int_in_range(round_trips_of("lte", 50000).figures.mean_us, 53000, 55500);
    assert_int_in_range(round_trips_of("transatlantic", 5000).figures.mean_us, 79000, 87000);
    assert_int_in_range(round_trips_of("geostationary", 5000).figures.mean_us, 630000, 720000);
    const SampleFigures starlink = round_trips_of("starlink", 50000).figures;
    assert_int_in_range(starlink.mean_us, 49000, 52000);
    assert_int_in_range(lost_per_million(&starlink), 10000, 20000);
}

/* Rare stalls decide these, so they get a tenth either way. */
static void the_others_have_their_published_percentiles(void **state) {
    (void)state;
    const SampleFigures wifi = round_trips_of("crowded-wifi", 300000).figures;
    assert_int_in_range(wifi.twice_median_us / 2, 16000, 18000);
    assert_int_in_range(wifi.p90_us, 34000 - 3400, 34000 + 3400);
    assert_int_in_range(wifi.p99_us, 264000 - 26400, 264000 + 26400);

    const SampleFigures driving = round_trips_of("lte-driving", 600000).figures;
    assert_int_in_range(driving.twice_median_us / 2, 56000, 58000);
    assert_int_in_range(driving.p95_us, 196000 - 19600, 196000 + 19600);
    assert_int_in_range(lost_per_million(&driving), 2500, 3500);
    assert_int_in_range(10 * (driving.sent - driving.arrived) / driving.bursts, 42, 58);
}

static void words_after_a_preset_change_it(void **state) {
    (void)state;
    const LinkSpec link = parsed("LTE delay 80ms loss 5% any-order");
    assert_int_equal(link.delay_us, 80000);
    assert_int_equal(link.jitter_us, parsed("lte").jitter_us);
    assert_int_equal(link.loss, 5 * CHANCE_PERCENT);
    assert_false(link.keeps_order);
    assert_false(parsed("delay 19ms 9ms").keeps_order);
}

static void an_error_quotes_the_network_and_an_unknown_name_gets_the_list(void **state) {
    (void)state;
    Netem netem;
    Problem problem;
    assert_false(preset_or_netem("loss 1% loss 2%", &netem, &problem));
    assert_string_equal(problem.text, "in the network 'loss 1% loss 2%': 'loss' is given twice");
    assert_false(preset_or_netem("dial-up", &netem, &problem));
    for (const Preset *preset = presets; preset->name != NULL; preset++) {
        expect(strstr(problem.text, preset->name) != NULL, "\"%s\" lacks %s", problem.text,
               preset->name);
    }
}

static void a_summary_gives_the_mean_round_trip_and_loss(void **state) {
    (void)state;
    assert_string_equal(link_summary("lte").text,
                        "lte (mean round trip 54 ms, loss 0.25% each way)");
    assert_string_equal(link_summary("delay 5ms").text, "\"delay 5ms\" each way");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_a_long_tail_and_keeps_order),
        cmocka_unit_test(the_steady_ones_have_their_published_round_trips),
        cmocka_unit_test(the_others_have_their_published_percentiles),
        cmocka_unit_test(words_after_a_preset_change_it),
        cmocka_unit_test(an_error_quotes_the_network_and_an_unknown_name_gets_the_list),
        cmocka_unit_test(a_summary_gives_the_mean_round_trip_and_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
