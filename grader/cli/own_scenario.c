#include "grader/cli/own_scenario.h"

#include "grader/cli/measured_run.h"
#include "grader/os/text.h"
#include "grader/output/missing_players.h"

#include <glib.h>
#include <string.h>

static const char first_line[] = "netlab scenario 1";

static const char *after_word(const char *text) {
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

static bool read_limit(const char *text, Expectation *expectation) {
    const size_t length = strspn(text, "<=>");
    const bool is_closed = length > 0 && text[length - 1] == '=';
    const char *number = text + length + strspn(text + length, " ");
    int64_t limit = 0;
    const char *rest = decimal_read(number + (*number == '-'), FIGURE_ONE, &limit);
    limit *= *number == '-' ? -1 : 1;
    expectation->min = text[0] == '<' ? INT64_MIN : limit + !is_closed;
    expectation->max = text[0] == '>' ? INT64_MAX : limit - !is_closed;
    return rest != NULL && *rest == '\0' && (length == 1 || (length == 2 && is_closed));
}

static bool add_expectation(OwnScenario *scenario, const char *text, Problem *problem) {
    if (scenario->count == MAX_EXPECTATIONS) {
        return problem_set(problem, "a scenario can expect at most %d things", MAX_EXPECTATIONS);
    }
    Expectation *expectation = &scenario->expectations[scenario->count++];
    const size_t length = strcspn(text, " <=>");
    expectation->text = text;
    return choose_measure(text_format("%.*s", (int)length, text), &expectation->measure, problem) &&
           (read_limit(text + length + strspn(text + length, " "), expectation) ||
            problem_set(problem, "a measure is followed by <, <=, =, >= or >, and a number, as in "
                                 "'expect desyncs = 0'"));
}

static bool add_line(OwnScenario *scenario, const char *line, Problem *problem) {
    const char *value = after_word(line);
    if (text_starts(line, "expect ")) {
        return add_expectation(scenario, value, problem);
    }
    line += strspn(line, "-");
    const char *flag = text_format("--%.*s", (int)strcspn(line, " "), line);
    const OptionId id = options_find(flag, OPTIONS(MEASURED_RUN_OPTIONS, OPTION_SEED));
    if (id == OPTION_COUNT) {
        return problem_set(problem,
                           "'%.60s' is neither 'expect' nor a flag that shapes a match, such as "
                           "network or players",
                           flag + 2);
    }
    return options_set(&scenario->options, id, value[0] != '\0' ? value : NULL, problem);
}

bool own_scenario_read(OwnScenario *scenario, TextFile *file, Problem *problem) {
    *scenario = (OwnScenario){0};
    options_parse(&scenario->options, (char *const[]){NULL}, NULL, 0, problem);
    bool has_begun = false;
    for (const char *line = text_file_next(file); line != NULL; line = text_file_next(file)) {
        Problem why;
        if (line[0] == '#') {
            continue;
        }
        if (!has_begun && strcmp(line, first_line) != 0) {
            return text_file_fail(file, file->line, problem, "a scenario starts with the line '%s'",
                                  first_line);
        }
        if (has_begun && !add_line(scenario, line, &why)) {
            return text_file_fail(file, file->line, problem, "%s", why.text);
        }
        has_begun = true;
    }
    return scenario->count > 0 ||
           problem_set(problem,
                       "%.900s expects nothing; add a line such as 'expect frozen_frames_pct < 1'",
                       file->path);
}

const char *own_scenario_judge(const OwnScenario *scenario, const Measures *measures) {
    const Absences absences = measures_absences(measures);
    const char *missing = absences_describe(&absences);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Expectation *expected = scenario->expectations;
         expected < scenario->expectations + scenario->count; expected++) {
        const Figure figure = measures_reported(measures, expected->measure);
        if (!figure.known) {
            g_string_append_printf(text, "Expected %s, but %s.\n", expected->text,
                                   absences_any(&absences) ? missing
                                                           : "there was nothing to measure");
        } else if (figure.thousandths < expected->min || figure.thousandths > expected->max) {
            g_string_append_printf(text, "Expected %s, but it was %s.\n", expected->text,
                                   decimal_short(figure.thousandths, FIGURE_ONE, 3).text);
        }
    }
    return text_keep(text->str);
}
