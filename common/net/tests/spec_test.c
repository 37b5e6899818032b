/* The presets, held to the table in docs/networks.md. */
#include "net/spec.h"

#include "base/decimal.h"
#include "testing/page.h"

typedef struct {
    char name[32], delay[32], jitter[32], loss[64];
} Row;

static LinkSpec parsed(const char *text) {
    LinkSpec spec;
    Problem problem;
    expect(spec_parse(text, &spec, &problem), "'%s' was refused: %s", text, problem.text);
    return spec;
}

/* The number that follows `words` in a cell, or 0 if there is none. */
static int64_t figure_after(const char *cell, const char *words, int64_t scale) {
    const char *found = strstr(cell, words);
    int64_t value = 0;
    return found != NULL && decimal_read(found + strlen(words), scale, &value) != NULL ? value : 0;
}

static void expect_preset_to_match(const Row *row) {
    const LinkSpec spec = parsed(row->name);
    const int64_t loss = figure_after(row->loss, "", CHANCE_PERCENT);
    const int64_t burst = figure_after(row->loss, "bursts of ", 1);
    assert_int_equal(spec.delay_us, figure_after(row->delay, "", MILLISECOND));
    assert_int_equal(spec.jitter_us, figure_after(row->jitter, "", MILLISECOND));
    assert_int_equal(spec.duplicate, figure_after(row->loss, "and ", CHANCE_PERCENT));
    assert_true(spec.keeps_order);
    if (burst == 0) {
        assert_int_equal(spec.loss, loss);
        assert_int_equal(spec.burst_starts, 0);
        return;
    }
    const int64_t share_in_burst =
        (int64_t)spec.burst_starts * CHANCE_CERTAIN / (spec.burst_starts + spec.burst_ends);
    assert_int_equal(spec.burst_ends * burst, CHANCE_CERTAIN);
    assert_int_equal(spec.loss_in_burst, CHANCE_CERTAIN);
    assert_in_range(share_in_burst, loss - loss / 100, loss + loss / 100);
}

static void every_preset_is_in_the_table_and_is_as_its_row_says(void **state) {
    (void)state;
    static Page page;
    page_read(&page, "docs/networks.md");
    const char *end = strstr(page.text, "A preset keeps packets in order");
    expect(end != NULL, "the sentence that ends the table of presets is gone");

    char names[NETEM_MAX_BYTES] = "";
    for (const char *at = strstr(page.text, "| `"); at != NULL && at < end;
         at = strstr(at + 1, "| `")) {
        Row row;
        assert_int_equal(sscanf(at, "| `%31[^`]` | %31[^|]| %31[^|]| %63[^|]", row.name, row.delay,
                                row.jitter, row.loss),
                         4);
        expect_preset_to_match(&row);
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s, ", row.name);
    }

    LinkSpec spec;
    Problem problem;
    Problem wanted;
    assert_false(spec_parse("dial-up", &spec, &problem));
    problem_set(&wanted, "unknown network 'dial-up'; use %sor netem words", names);
    expect(strstr(problem.text, wanted.text) != NULL, "\"%s\" does not list %s", problem.text,
           names);
}

static void a_netem_line_lets_packets_overtake_and_its_errors_quote_it(void **state) {
    (void)state;
    assert_false(parsed("delay 19ms 9ms").keeps_order);
    LinkSpec spec;
    Problem problem;
    assert_false(spec_parse("loss 1% loss 2%", &spec, &problem));
    assert_string_equal(problem.text, "in the network 'loss 1% loss 2%': 'loss' is given twice");
}

static void a_summary_gives_the_round_trip_the_jitter_and_the_mean_loss(void **state) {
    (void)state;
    assert_string_equal(spec_summary("lte").text,
                        "lte (round trip 54 ms, jitter 12 ms, loss 0.5%)");
    assert_string_equal(spec_summary("lan").text,
                        "lan (round trip 2 ms, jitter 0.5 ms, loss 0.0%)");
    assert_string_equal(spec_summary("delay 5ms").text, "\"delay 5ms\" each way");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_is_in_the_table_and_is_as_its_row_says),
        cmocka_unit_test(a_netem_line_lets_packets_overtake_and_its_errors_quote_it),
        cmocka_unit_test(a_summary_gives_the_round_trip_the_jitter_and_the_mean_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
