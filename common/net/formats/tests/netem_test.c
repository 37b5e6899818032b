/* Reading a line of netem's words. */
#include "net/formats/netem.h"

#include "base/integers.h"
#include "testing/expect.h"

#include <stdio.h>
#include <string.h>

static LinkSpec parsed(const char *text) {
    Netem netem = {0};
    Problem problem;
    expect(netem_parse(text, &netem, &problem), "'%s' was refused: %s", text, problem.text);
    return netem.link;
}

static void expect_refusal(const char *text, const char *cause) {
    Netem netem = {0};
    Problem problem;
    expect(!netem_parse(text, &netem, &problem), "'%s' was accepted", text);
    expect(strstr(problem.text, cause) != NULL, "'%s' gave \"%s\", not \"%s\"", text, problem.text,
           cause);
}

static void every_word_sets_its_own_figure(void **state) {
    (void)state;
    const LinkSpec spec =
        parsed("limit 100 delay 50ms 10ms loss 5% duplicate 1% reorder 10% rate 2mbit");
    assert_int_equal(spec.delay_us, 50000);
    assert_int_equal(spec.jitter_us, 10000);
    assert_int_equal(spec.loss, 50000);
    assert_int_equal(spec.duplicate, 10000);
    assert_int_equal(spec.reorder, 100000);
    assert_int_equal(spec.bits_per_second, 2000000);
    assert_int_equal(spec.limit, 100);
    assert_int_equal(spec.burst_starts, 0);
    assert_false(spec.keeps_order);
}

static void every_unit_is_understood(void **state) {
    (void)state;
    assert_int_equal(parsed("delay 7us").delay_us, 7);
    assert_int_equal(parsed("delay 7usec").delay_us, 7);
    assert_int_equal(parsed("delay 0.5msec").delay_us, 500);
    assert_int_equal(parsed("delay 10s").delay_us, 10000000);
    assert_int_equal(parsed("delay .25sec").delay_us, 250000);
    assert_int_equal(parsed("rate 1000bit").bits_per_second, 1000);
    assert_int_equal(parsed("rate 1.5kbit").bits_per_second, 1500);
    assert_int_equal(parsed("rate 10gbit").bits_per_second, INT64_C(10000000000));
    assert_int_equal(parsed("loss 100").loss, CHANCE_CERTAIN);
    assert_int_equal(parsed("loss random 0.01%").loss, 100);
}

static void a_whole_tc_command_can_be_pasted(void **state) {
    (void)state;
    const LinkSpec link =
        parsed("$ sudo /sbin/tc qdisc replace dev eth0 parent 1:1 handle 10: netem \\\n delay 50ms "
               "10ms 0% distribution paretonormal corrupt 0.1%");
    assert_int_equal(link.jitter_us, 10000);
    assert_int_equal(link.distribution, DISTRIBUTION_PARETONORMAL);
    assert_int_equal(link.corrupt, 1000);
    assert_int_equal(parsed("netem latency 5ms").delay_us, 5000);
    assert_true(netem_recognises("tc qdisc add dev lo root netem"));
}

static void bytes_a_second_keep_netems_meaning_and_get_a_warning(void **state) {
    (void)state;
    Netem netem = {0};
    Problem problem;
    assert_true(netem_parse("rate 2mbit", &netem, &problem));
    assert_null(netem.warning);
    assert_true(netem_parse("rate 2MBps", &netem, &problem));
    assert_int_equal(netem.link.bits_per_second, 16000000);
    assert_non_null(netem.warning);
}

static void case_and_spacing_do_not_matter(void **state) {
    (void)state;
    assert_int_equal(parsed("\t DELAY  5Ms\nRate 1MBit \r\n").bits_per_second, 1000000);
}

static void expect_bursts(const char *text, Chance starts, Chance ends, Chance bad, Chance good) {
    const LinkSpec spec = parsed(text);
    assert_int_equal(spec.burst_starts, starts * CHANCE_PERCENT);
    assert_int_equal(spec.burst_ends, ends * CHANCE_PERCENT);
    assert_int_equal(spec.loss_in_burst, bad * CHANCE_PERCENT);
    assert_int_equal(spec.loss, good * CHANCE_PERCENT);
}

static void gemodel_has_a_default_for_all_but_its_first_figure(void **state) {
    (void)state;
    expect_bursts("loss gemodel 3%", 3, 97, 100, 0);
    expect_bursts("loss gemodel 3% 20% delay 1ms", 3, 20, 100, 0);
    expect_bursts("loss gemodel 3% 20% 70%", 3, 20, 70, 0);
    expect_bursts("loss gemodel 3% 20% 70% 1%", 3, 20, 70, 1);
}

static void a_missing_or_malformed_figure_is_named_with_an_example(void **state) {
    (void)state;
    expect_refusal("delay", "'delay' needs a time with its unit, such as 50ms");
    expect_refusal("delay 50", "not '50'");
    expect_refusal("delay -5ms", "not '-5ms'");
    expect_refusal("delay 50ms 10", "not '10'");
    expect_refusal("loss lots", "'loss' needs a percentage, such as 5%, not 'lots'");
    expect_refusal("loss gemodel", "'loss gemodel' needs a percentage");
    expect_refusal("duplicate rate 1mbit", "'duplicate' needs a percentage");
    expect_refusal("rate 2000", "bit, kbit, mbit or gbit, such as 2mbit, not '2000'");
    expect_refusal("stall 5ms", "'stall' needs to say how often");
    expect_refusal("outage 2s every 1s", "'outage' must be shorter than the time after 'every'");
    expect_refusal("limit 5%", "'limit' needs a number of packets");
    expect_refusal("limit 1.5", "'limit' needs a number of packets, such as 100, not '1.5'");
}

static void a_figure_out_of_range_is_named_with_the_range(void **state) {
    (void)state;
    expect_refusal("delay 10.001s", "'delay 10.001s' is out of range: it must be from 0ms to 10s");
    expect_refusal("delay 1ms 11s", "11s' is out of range");
    expect_refusal("loss 100.1%", "from 0% to 100%");
    expect_refusal("loss gemodel 1% 101%", "101%' is out of range");
    expect_refusal("rate 999bit", "at least 1kbit");
    expect_refusal("limit 0", "from 1 to 1000000");
    expect_refusal("limit 1000001", "from 1 to 1000000");
    assert_int_equal(parsed("limit 10000").limit, 10000);
}

static void what_is_not_modelled_is_refused_by_name(void **state) {
    (void)state;
    expect_refusal("delay 50ms 10ms 25%", "the correlation '25%' after 'delay'");
    expect_refusal("loss 1% 25%", "use 'loss gemodel 0.75% 74.25%'");
    expect_refusal("duplicate 5% 25%", "the correlation '25%' after 'duplicate'");
    expect_refusal("delay 1ms reorder 5% 25%", "the correlation '25%' after 'reorder'");
    expect_refusal("delay 5ms 1ms distribution experimental",
                   "'distribution experimental' is not supported");
    expect_refusal("delay 5ms distribution normal", "'distribution' needs a jitter");
    expect_refusal("delay 5ms reorder 5% gap 5", "'gap' is not supported");
    expect_refusal("slot 1ms", "'slot' is not supported");
    expect_refusal("loss 1% ecn", "'ecn' is not supported");
    expect_refusal("loss state 1%", "'loss state' is not supported");
    expect_refusal("rate 1mbit 20", "the packet overhead '20' after 'rate'");
    expect_refusal("tc qdisc add dev eth0 root tbf rate 1mbit", "has no 'netem'");
    expect_refusal("delay 1ms latency 2ms", "'delay' is given twice");
    expect_refusal("start 5s", "'start' goes after a ping log");
    expect_refusal("delay 5ms jitter 1ms", "'jitter' is not supported");
    expect_refusal("loss 1% loss 2%", "'loss' is given twice");
    expect_refusal("reorder 10%", "'reorder' needs a 'delay'");
}

static void a_line_is_recognised_by_its_first_word(void **state) {
    (void)state;
    assert_true(netem_recognises(" delay nonsense"));
    assert_true(netem_recognises("corrupt 1%"));
    assert_false(netem_recognises("delayed 5ms"));
    assert_false(netem_recognises(""));
}

static void a_line_may_be_1000_bytes_long(void **state) {
    (void)state;
    char text[1002];
    snprintf(text, sizeof text, "%1000s", "delay 1ms");
    assert_int_equal(parsed(text).delay_us, 1000);
    snprintf(text, sizeof text, "%1001s", "delay 1ms");
    expect_refusal(text, "longer than 1000 bytes");
    snprintf(text, sizeof text, "%01000d", 0);
    expect_refusal(text, "is not supported");
}

static void any_jumble_of_words_is_refused_with_a_reason_or_gives_a_sound_link(void **state) {
    (void)state;
    static const char *const words[] = {"delay",   "loss",          "gemodel",    "rate", "limit",
                                        "reorder", "5ms",           "7%",         "100",  "0",
                                        "1mbit",   "999999999gbit", "999999999s", "-",    "."};
    Random random = random_stream(1, 0);
    int accepted = 0;
    for (int i = 0; i < 10000; i++) {
        char text[200] = "";
        for (int word = 0; word < 2 + i % 4; word++) {
            const size_t used = strlen(text);
            snprintf(text + used, sizeof text - used, "%s ",
                     words[random_u32(&random) % COUNT_OF(words)]);
        }
        Netem netem = {0};
        Problem problem = {""};
        if (netem_parse(text, &netem, &problem)) {
            accepted++;
            assert_int_in_range(netem.link.delay_us, 0, 10 * SECOND);
            assert_int_in_range(netem.link.burst_ends, 0, CHANCE_CERTAIN);
            assert_int_in_range(netem.link.limit, 0, 1000000);
        } else {
            expect(strchr(problem.text, '\'') != NULL, "'%s' gave \"%s\"", text, problem.text);
        }
    }
    assert_true(accepted > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_word_sets_its_own_figure),
        cmocka_unit_test(every_unit_is_understood),
        cmocka_unit_test(a_whole_tc_command_can_be_pasted),
        cmocka_unit_test(bytes_a_second_keep_netems_meaning_and_get_a_warning),
        cmocka_unit_test(case_and_spacing_do_not_matter),
        cmocka_unit_test(gemodel_has_a_default_for_all_but_its_first_figure),
        cmocka_unit_test(a_missing_or_malformed_figure_is_named_with_an_example),
        cmocka_unit_test(a_figure_out_of_range_is_named_with_the_range),
        cmocka_unit_test(what_is_not_modelled_is_refused_by_name),
        cmocka_unit_test(a_line_is_recognised_by_its_first_word),
        cmocka_unit_test(a_line_may_be_1000_bytes_long),
        cmocka_unit_test(any_jumble_of_words_is_refused_with_a_reason_or_gives_a_sound_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
