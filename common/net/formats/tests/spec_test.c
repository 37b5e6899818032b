/* Networks that are given as files: Mahimahi traces, and network files. */
#include "net/formats/spec.h"

#include "net/simulated/probe_run.h"
#include "testing/scratch.h"

#include <sys/stat.h>

#define FIRST_LINE "netlab network 1\n"
#define PING                                                                                       \
    "64 bytes from 192.0.2.1: icmp_seq=1 ttl=57 time=40 ms\n64 bytes from 192.0.2.1: icmp_seq=2 "  \
    "ttl=57 time=80 ms\n"

static Spec *opened(const char *text) {
    Problem problem = {""};
    Spec *spec = spec_open(text, &problem);
    expect(spec != NULL && problem.text[0] == '\0', "'%s' gave \"%s\"", text, problem.text);
    return spec;
}

static void expect_refusal(const char *text, const char *cause) {
    Problem problem;
    expect(spec_open(text, &problem) == NULL, "'%s' was accepted, and should have given \"%s\"",
           text, cause);
    expect(strstr(problem.text, cause) != NULL, "\"%s\" does not say \"%s\"", problem.text, cause);
}

static void expect_file_refused(const char *contents, const char *cause) {
    scratch_write("bad", contents);
    expect_refusal("bad", cause);
}

static int64_t rate_of(const Spec *spec, NodeId from, NodeId to) {
    return capacity_bits_per_second(layout_link(&spec->layout, from, to, 0)->capacity);
}

static void a_pair_of_traces_is_up_and_down_however_it_is_named(void **state) {
    (void)state;
    scratch_write("a, b.up", "4\n");
    scratch_write("a, b.down", "Recorded in 2026\n\n1\n# a note\n2\n");
    const char *const texts[] = {"a, b.up,a, b.down", "a, b.down, a, b.up", "a, b",
                                 "a, b delay 20ms"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        Spec *spec = opened(texts[i]);
        assert_int_equal(spec->kind, SPEC_MAHIMAHI);
        assert_int_equal(rate_of(spec, 3, SERVER_NODE), 3000000);
        assert_int_equal(rate_of(spec, SERVER_NODE, 3), 12000000);
        assert_int_equal(rate_of(spec, 3, 0), 3000000);
        assert_int_equal(layout_delay(&spec->layout, SERVER_NODE, 3, 0), i == 3 ? 20000 : 0);
        spec_close(spec);
    }
}

static void a_trace_that_breaks_mahimahis_rules_is_refused_with_its_line(void **state) {
    (void)state;
    expect_file_refused("1\n5\n\n4\n", "bad, line 4: 4 comes after 5");
    expect_file_refused("12.5\n13\n", "bad, line 1: '12.5' is not a whole number");
    expect_file_refused("1\n-2\n", "bad, line 2: '-2' is not a whole number");
    expect_file_refused("1\ntwo\n3\n", "bad, line 2: 'two' is not a whole number");
    expect_file_refused("1\n9999999999\n", "bad, line 2: '9999999999' is not a whole number");
    expect_file_refused("0\n0\n", "bad, line 2: a Mahimahi trace repeats from its last time");
}

static void words_after_a_ping_log_change_how_it_is_replayed(void **state) {
    (void)state;
    scratch_write("loss at home.txt", PING);
    Spec *spec = opened("loss at home.txt interval 200ms start 0.2s delay 5ms");
    ProbeRun probe_run;
    assert_true(probe_run_run(&probe_run, &spec->layout, 1,
                              (ProbeRunPlan){0, SERVER_NODE, false, 4, 100 * MILLISECOND}));
    const Micros wanted_us[] = {45000, 45000, 25000, 25000};
    assert_memory_equal(probe_run.samples.delays_us, wanted_us, sizeof wanted_us);
    samples_free(&probe_run.samples);
    spec_close(spec);
    expect_refusal("loss at home.txt delay 5", "after loss at home.txt: 'delay' needs a time");
    expect_refusal("loss at home.txt,loss at home.txt", "cannot be half of a pair");
}

static void a_file_cannot_take_the_place_of_a_preset(void **state) {
    (void)state;
    scratch_write("lte", PING);
    Spec *preset = opened("lte");
    Spec *file = opened("./lte");
    assert_int_equal(preset->kind, SPEC_PRESET);
    assert_int_equal(file->kind, SPEC_PING_LOG);
    spec_close(preset);
    spec_close(file);
}

static void a_log_with_no_replies_opens_but_cannot_be_played_on(void **state) {
    (void)state;
    scratch_write("silence", "no answer yet for icmp_seq=1\n");
    Spec *spec = opened("silence");
    Problem problem;
    assert_false(spec_is_playable(spec, &problem));
    assert_string_equal(
        problem.text,
        "the ping log silence has no replies, so there is no network in it to play on");
    spec_close(spec);
}

static void expect_delay(const Spec *spec, NodeId from, NodeId to, Micros at_us, int64_t delay_ms) {
    ProbeRun probe_run;
    assert_true(
        probe_run_run(&probe_run, &spec->layout, 1, (ProbeRunPlan){from, to, false, 2, at_us}));
    assert_int_equal(probe_run.samples.delays_us[1],
                     delay_ms < 0 ? SAMPLE_LOST : delay_ms * MILLISECOND);
    samples_free(&probe_run.samples);
}

/* This is also the kept sample of format 1. Add to it, and never change it. */
static const char format_1[] =
    "# The exam's network\n" FIRST_LINE "all: delay 10ms\n"
    "all down: delay 11ms   # a note\n"
    "player 1: delay 20ms\n"
    "Players 2-3, 5 up: tc qdisc add dev eth0 root handle 1: netem delay 30ms\n"
    "player 2 to player 4: delay 40ms\n"
    "player 1 down from 10s until 20s: delay 50ms\n"
    "player 6 from 1min: logs/ping.txt\n"
    "all up from 30s for 2s: blackout\n"
    "player 0 from 40s for 500ms: hold\n"
    "all from 50s to 55s: slower 100ms\n";

static Spec *open_format_1(void) {
    mkdir("exam", S_IRWXU);
    mkdir("exam/logs", S_IRWXU);
    scratch_write("exam/logs/ping.txt", PING);
    scratch_write("exam/net.txt", format_1);
    return opened("exam/net.txt");
}

static void a_network_file_gives_each_player_and_direction_its_own_link(void **state) {
    (void)state;
    Spec *spec = open_format_1();
    assert_int_equal(spec->kind, SPEC_NETWORK_FILE);
    expect_delay(spec, 0, SERVER_NODE, SECOND, 10);
    expect_delay(spec, SERVER_NODE, 0, SECOND, 11);
    expect_delay(spec, 1, SERVER_NODE, SECOND, 20);
    expect_delay(spec, SERVER_NODE, 1, SECOND, 20);
    expect_delay(spec, 3, SERVER_NODE, SECOND, 30);
    expect_delay(spec, 4, SERVER_NODE, SECOND, 10);
    expect_delay(spec, 5, 0, SECOND, 30);
    expect_delay(spec, SERVER_NODE, 3, SECOND, 11);
    expect_delay(spec, 2, 4, SECOND, 40);
    expect_delay(spec, 4, 2, SECOND, 10);
    spec_close(spec);
}

static void and_changes_them_on_time(void **state) {
    (void)state;
    Spec *spec = open_format_1();
    expect_delay(spec, SERVER_NODE, 1, 10 * SECOND - 1, 20);
    expect_delay(spec, SERVER_NODE, 1, 10 * SECOND, 50);
    expect_delay(spec, 1, SERVER_NODE, 10 * SECOND, 20);
    expect_delay(spec, SERVER_NODE, 1, 20 * SECOND, 20);
    expect_delay(spec, 0, SERVER_NODE, 31 * SECOND, -1);
    expect_delay(spec, SERVER_NODE, 0, 31 * SECOND, 11);
    expect_delay(spec, 0, SERVER_NODE, 40100 * MILLISECOND, 410);
    expect_delay(spec, 1, SERVER_NODE, 52 * SECOND, 120);
    expect_delay(spec, 6, SERVER_NODE, 60 * SECOND, 20);
    expect_delay(spec, 6, SERVER_NODE, 61 * SECOND, 40);
    spec_close(spec);
}

static void one_can_be_laid_over_a_single_player(void **state) {
    (void)state;
    spec_close(open_format_1());
    Spec *spec = opened("delay 1ms");
    Problem problem;
    assert_true(spec_add(spec, "exam/net.txt", NODE(3), &problem));
    expect_delay(spec, 3, SERVER_NODE, SECOND, 30);
    expect_delay(spec, 3, SERVER_NODE, 31 * SECOND, -1);
    expect_delay(spec, 2, SERVER_NODE, 31 * SECOND, 1);
    expect_delay(spec, 1, SERVER_NODE, SECOND, 1);
    spec_close(spec);
}

static void a_mistake_in_a_network_file_is_named_with_its_line(void **state) {
    (void)state;
    expect_file_refused("all: lte\n", "line 1: a network file needs the line 'netlab network 1'");
    expect_file_refused("netlab network 2\nall: lte\n",
                        "line 1: this netlab reads format 1 of network files, not '2'");
    expect_file_refused(FIRST_LINE "# nothing\n", "bad has no rules");
    expect_file_refused(FIRST_LINE "all lte\n",
                        "line 2: a rule is some links, a colon and a network");
    expect_file_refused(FIRST_LINE "\nplayr 2: lte\n",
                        "line 3: a rule starts with 'all' or 'player N', not 'playr'");
    expect_file_refused(FIRST_LINE "player 16: lte\n",
                        "line 2: 'player' needs numbers from 0 to 15");
    expect_file_refused(FIRST_LINE "player 1,: lte\n", "line 2: 'player' needs numbers");
    expect_file_refused(FIRST_LINE "all from 10: lte\n",
                        "line 2: 'from' needs a time with its unit");
    expect_file_refused(FIRST_LINE "all from 10s until 5s: lte\n",
                        "line 2: this rule ends as soon as it starts");
    expect_file_refused(FIRST_LINE "all from 10s up: lte\n", "line 2: 'up' is out of place");
    expect_file_refused(FIRST_LINE "all: hold\n", "line 2: 'hold' needs an end");
    expect_file_refused(FIRST_LINE "all: blackout for 2s\n",
                        "line 2: 'for' cannot follow 'blackout'");
    expect_file_refused(FIRST_LINE "all: wify\n", "line 2: unknown network 'wify'");
    expect_file_refused(FIRST_LINE "all: loss 101%\n", "line 2: in the network 'loss 101%'");
    expect_file_refused(FIRST_LINE "all: bad\n",
                        "line 2: bad is a network file, and must be given alone");
}

static void a_network_file_has_limits(void **state) {
    (void)state;
    scratch_write("one", "1\n");
    const char *const rules[][2] = {{"all: lan\n", "line 258: this is over the limit of 256"},
                                    {"all: blackout\n", "line 52: this is over the limit of 50"},
                                    {"all: one\n", "line 66: this is over the limit of 64"}};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        char text[8192] = FIRST_LINE;
        for (int n = 0; n < 300; n++) {
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s", rules[i][0]);
        }
        expect_file_refused(text, rules[i][1]);
    }
}

static Problem name_of(const char *path, const char *contents) {
    scratch_write(path, contents);
    Spec *spec = opened(path);
    Problem name;
    spec_name(spec, name.text, sizeof name.text);
    spec_close(spec);
    return name;
}

static void a_file_is_known_by_what_it_means_and_not_by_its_path(void **state) {
    (void)state;
    assert_string_equal(name_of("a", PING).text, name_of("b", "My log\r\n" PING "\r\n").text);
    assert_string_equal(name_of("a", FIRST_LINE "all: lte loss 1%").text,
                        name_of("b", FIRST_LINE "# x\n all :  lte  loss 1%  # y\n").text);
    assert_string_not_equal(name_of("a", "1\n3\n").text, name_of("a", "2\n3\n").text);
    assert_string_not_equal(name_of("a", FIRST_LINE "all: lte").text,
                            name_of("a", FIRST_LINE "all up: lte").text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_of_traces_is_up_and_down_however_it_is_named),
        cmocka_unit_test(a_trace_that_breaks_mahimahis_rules_is_refused_with_its_line),
        cmocka_unit_test(words_after_a_ping_log_change_how_it_is_replayed),
        cmocka_unit_test(a_file_cannot_take_the_place_of_a_preset),
        cmocka_unit_test(a_log_with_no_replies_opens_but_cannot_be_played_on),
        cmocka_unit_test(a_network_file_gives_each_player_and_direction_its_own_link),
        cmocka_unit_test(and_changes_them_on_time),
        cmocka_unit_test(one_can_be_laid_over_a_single_player),
        cmocka_unit_test(a_mistake_in_a_network_file_is_named_with_its_line),
        cmocka_unit_test(a_network_file_has_limits),
        cmocka_unit_test(a_file_is_known_by_what_it_means_and_not_by_its_path),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
