#include "grader/output/json.h"

#include "base/decimal.h"

#include <glib.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

json_t *json_of_text(const char *text) {
    g_autofree char *safe = g_strdup(text);
    text_make_safe(safe);
    return json_string(safe);
}

const char *json_line(const json_t *lines, size_t index) {
    const char *line = json_string_value(json_array_get(lines, index));
    return line != NULL ? line : "";
}

void notes_add(json_t *notes, const char *format, ...) {
    Problem note;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    text_make_safe(note.text);
    for (char *end = strchr(note.text, '\n'); end != NULL; end = strchr(end, '\n')) {
        *end = ' ';
    }
    json_array_append_new(notes, json_string(note.text));
}

const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

json_int_t integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

const char *json_as_text(const json_t *value) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (json_is_number(value)) {
        g_string_append_printf(text, "%.15g", json_number_value(value));
    } else if (json_is_string(value)) {
        g_string_append(text, json_string_value(value));
    } else if (json_is_boolean(value)) {
        g_string_append(text, json_is_true(value) ? "yes" : "no");
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        g_string_append_printf(text, "%s%s", i > 0 ? " " : "", json_line(value, i));
    }
    return text_safe(text->str);
}

json_t *json_of_ratio(int64_t numerator, int64_t denominator, int places) {
    return denominator != 0 ? json_loads(decimal_short(numerator, denominator, places).text,
                                         JSON_DECODE_ANY, NULL)
                            : json_null();
}

json_t *json_of_figure(Figure figure) {
    return json_of_ratio(figure.thousandths, figure.known ? FIGURE_ONE : 0, 3);
}

json_t *json_of_hash(Hash hash) {
    return json_sprintf("%016" PRIx64, hash);
}

json_t *json_of_figures(const Figure figures[MEASURE_COUNT]) {
    json_t *object = json_object();
    for (MeasureId id = 0; id < MEASURE_COUNT; id++) {
        json_object_set_new(object, measure_info(id)->key, json_of_figure(figures[id]));
    }
    return object;
}

json_t *json_of_measures(const Measures *measures) {
    Figure figures[MEASURE_COUNT];
    for (MeasureId id = 0; id < MEASURE_COUNT; id++) {
        figures[id] = measures_reported(measures, id);
    }
    return json_of_figures(figures);
}

json_t *json_of_players(const Measures *measures) {
    json_t *players = json_array();
    FOR_EACH_NODE (node, run_players(&measures->truth->info)) {
        json_array_append_new(
            players,
            json_pack("{si so so sI}", "node", node, "input_delay_ms",
                      json_of_figure(durations_median_ms(&measures->controls.delay_of[node])),
                      "view_age_ms",
                      json_of_figure(durations_median_ms(&measures->motion.age_of[node])), "kills",
                      (json_int_t)measures->kills[node]));
    }
    return players;
}

Outcome json_print(json_t *document, Outcome outcome, Problem *problem) {
    enum { DIGITS = 12 }; /* enough for any figure, and too few to show a double's rounding */
    if (document == NULL) {
        problem_set(problem, "out of memory");
        return OUTCOME_BROKE;
    }
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS));
    printf("\n");
    json_decref(document);
    return outcome;
}
