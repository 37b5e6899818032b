#include "grader/cli/sweep_settings.h"

#include "base/decimal.h"
#include "base/integers.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct SweepSetting {
    const char *name, *key, *meaning;
    const char *unit; /* which may follow a value; NULL if the values are names */
    int64_t min, max;

    /* Either it changes each link, or it stands for a flag, whose value is these words and its own.
     */
    void (*change)(LinkSpec *link, int64_t thousandths);
    OptionId flag;
    const char *words;
};

static void set_delay(LinkSpec *link, int64_t thousandths) {
    link->delay_us = thousandths;
}

static void set_round_trip(LinkSpec *link, int64_t thousandths) {
    link->delay_us = thousandths / 2;
}

static void set_jitter(LinkSpec *link, int64_t thousandths) {
    link->jitter_us = thousandths;
}

static void set_loss(LinkSpec *link, int64_t thousandths) {
    link->loss = (Chance)(thousandths * CHANCE_PERCENT / FIGURE_ONE);
}

static void set_rate(LinkSpec *link, int64_t thousandths) {
    link->bits_per_second = thousandths;
}

/* A flag has limits of its own, so those here are only wide enough. */
static const SweepSetting settings[] = {
    {"delay", "delay_ms", "delay each way, ms", "ms", 0, 10000, .change = set_delay},
    {"rtt", "rtt_ms", "round trip, ms", "ms", 0, 20000, .change = set_round_trip},
    {"jitter", "link_jitter_ms", "jitter each way, ms", "ms", 0, 10000, .change = set_jitter},
    {"loss", "loss_pct", "loss each way, %", "%", 0, 100, .change = set_loss},
    {"rate", "rate_kbit", "rate each way, kbit/s", "kbit", 1, 10000000, .change = set_rate},
    {"network", "network", "network", .flag = OPTION_NETWORK},
    {"slow-link", "slow_link_ms", "delay each way on the last player's link, ms", "ms", 0, 10000,
     .flag = OPTION_SLOW_LINK, .words = "delay "},
    {"players", "players", "players", "", 0, 1000, .flag = OPTION_PLAYERS},
    {"fps", "fps", "frames a second", "", 0, 1000, .flag = OPTION_FPS},
    {"input-delay", "input_delay_ticks", "input delay, ticks", "", 0, 1000,
     .flag = OPTION_INPUT_DELAY},
    {"snapshot-ticks", "snapshot_ticks", "ticks between snapshots", "", 0, 1000,
     .flag = OPTION_SNAPSHOT_TICKS},
    {"view-ahead", "view_ahead_ms", "drawn ahead of the playout clock, ms", "ms", -1000, 1000,
     .flag = OPTION_VIEW_AHEAD},
    {"max-rewind", "max_rewind_ms", "cap on a rewind, ms", "ms", 0, 1000,
     .flag = OPTION_MAX_REWIND},
    {"creatures", "creatures", "creatures", "", 0, 100000, .flag = OPTION_CREATURES},
    {"budget", "budget_kbit", "budget for each client, kbit/s", "", 0, 100000,
     .flag = OPTION_BUDGET},
    {"transfer-rate", "transfer_kbit", "transfer rate, kbit/s", "", 0, 100000,
     .flag = OPTION_TRANSFER_RATE},
};

static const SweepSetting *find_setting(const char *text, Problem *problem) {
    const size_t length = strcspn(text, "=");
    g_autoptr(GString) names = g_string_new(NULL);
    for (const SweepSetting *setting = settings; setting < settings + COUNT_OF(settings);
         setting++) {
        if (text[length] == '=' && strlen(setting->name) == length &&
            strncmp(setting->name, text, length) == 0) {
            return setting;
        }
        g_string_append_printf(names, "%s%s", setting > settings ? ", " : "", setting->name);
    }
    problem_set(
        problem,
        "cannot vary '%.60s'; give a setting and its values, as in delay=0,50,100 or "
        "loss=0:25:5. The settings are %.300s; stages and seeds have the flags --stage and --seeds",
        text, names->str);
    return NULL;
}

/* Returns what follows the number and its unit, or NULL if it is out of range. */
static const char *read_number(const SweepSetting *setting, const char *text,
                               int64_t *thousandths) {
    text += strspn(text, " ");
    const char *rest = decimal_read(text + (*text == '-'), FIGURE_ONE, thousandths);
    *thousandths *= *text == '-' ? -1 : 1;
    return rest != NULL && text_starts(rest, setting->unit) ? rest + strlen(setting->unit) : rest;
}

static SweepValue *add_value(SweepTable *table, Problem *problem) {
    if (table->value_count == SWEEP_MAX_VALUES) {
        problem_set(problem, "a sweep takes at most %d values", SWEEP_MAX_VALUES);
        return NULL;
    }
    return &table->values[table->value_count++];
}

/* One number, or FIRST:LAST:STEP. */
static bool add_numbers(const SweepSetting *setting, const char *item, SweepTable *table,
                        Problem *problem) {
    int64_t first = 0;
    const char *rest = read_number(setting, item, &first);
    int64_t last = first;
    int64_t step = 1;
    if (rest != NULL && *rest == ':') {
        rest = read_number(setting, rest + 1, &last);
        rest = rest != NULL && *rest == ':' ? read_number(setting, rest + 1, &step) : NULL;
    }
    if (rest == NULL || *rest != '\0' || first < setting->min * FIGURE_ONE || last < first ||
        last > setting->max * FIGURE_ONE || step <= 0) {
        return problem_set(problem,
                           "%s takes numbers from %" PRId64 " to %" PRId64
                           "%s, or FIRST:LAST:STEP, not '%.60s'",
                           setting->name, setting->min, setting->max, setting->unit, item);
    }
    for (int64_t number = first; number <= last; number += step) {
        SweepValue *value = add_value(table, problem);
        if (value == NULL) {
            return false;
        }
        value->thousandths = number;
        snprintf(value->text, sizeof value->text, "%s", decimal_short(number, FIGURE_ONE, 3).text);
    }
    return true;
}

static bool add_name(const char *item, SweepTable *table, Problem *problem) {
    SweepValue *value = add_value(table, problem);
    if (value != NULL) {
        value->thousandths = ((int64_t)table->value_count - 1) * FIGURE_ONE;
        snprintf(value->text, sizeof value->text, "%s", item + strspn(item, " "));
    }
    return value != NULL;
}

static int compare_values(const void *a, const void *b) {
    const int64_t first = ((const SweepValue *)a)->thousandths;
    const int64_t second = ((const SweepValue *)b)->thousandths;
    return (first > second) - (first < second);
}

static bool read_values(const SweepSetting *setting, const char *list, SweepTable *table,
                        Problem *problem) {
    for (const char *at = list;; at += strcspn(at, ",") + 1) {
        const size_t length = strcspn(at, ",");
        char item[SWEEP_VALUE_BYTES];
        if (length >= sizeof item) {
            return problem_set(problem, "a value of %s is longer than %d bytes", setting->name,
                               SWEEP_VALUE_BYTES - 1);
        }
        snprintf(item, sizeof item, "%.*s", (int)length, at);
        if (!(table->has_names ? add_name(item, table, problem)
                               : add_numbers(setting, item, table, problem))) {
            return false;
        }
        if (at[length] == '\0') {
            qsort(table->values, table->value_count, sizeof *table->values, compare_values);
            return true;
        }
    }
}

const SweepSetting *sweep_setting_read(const char *text, const Options *options, SweepTable *table,
                                       Problem *problem) {
    const SweepSetting *setting = find_setting(text, problem);
    if (setting == NULL) {
        return NULL;
    }
    if (setting->change == NULL && options_have(options, setting->flag)) {
        problem_set(problem, "%s is what is varied, so leave %s out", setting->name,
                    options_name(setting->flag));
        return NULL;
    }
    table->key = setting->key;
    table->meaning = setting->meaning;
    table->has_names = setting->unit == NULL;
    return read_values(setting, strchr(text, '=') + 1, table, problem) ? setting : NULL;
}

bool sweep_changes_links(const SweepSetting *setting) {
    return setting->change != NULL;
}

bool sweep_set_flags(const SweepSetting *setting, const SweepValue *value, SweepFlags *flags,
                     Problem *problem) {
    const bool has_words = setting->words != NULL;
    snprintf(flags->words, sizeof flags->words, "%s%s%s", has_words ? setting->words : "",
             value->text, has_words ? setting->unit : "");
    return setting->change != NULL ||
           options_set(&flags->options, setting->flag, flags->words, problem);
}

void sweep_set_links(const SweepSetting *setting, const SweepValue *value, Layout *layout) {
    for (size_t i = 0; setting->change != NULL && i < layout->rule_count; i++) {
        setting->change(&layout->rules[i].link, value->thousandths);
    }
}
