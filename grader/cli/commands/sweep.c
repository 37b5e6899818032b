/* netlab sweep */
#include "grader/cli/measured_run.h"
#include "grader/cli/outputs.h"
#include "grader/cli/sweep_settings.h"
#include "grader/os/text.h"
#include "grader/output/json.h"
#include "grader/output/sweep_plot.h"
#include "grader/output/terminal.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RUNS = 10000 };

typedef struct {
    const Home *home;
    const Options *options;
    const SweepSetting *setting;
    CodeChoice code;
    PeerLibraries libraries_by_stage[LAB_COUNT]; /* in the order of the table's stages */
    SweepTable table;
    const char *csv, *svg;
} Sweep;

/* One value at one stage. It must not be moved. */
typedef struct {
    SweepFlags flags;
    Spec *spec;
    Scenario scenario;
} Point;

/* The caller closes the spec, whatever happens. */
static bool plan_point(const Sweep *sweep, size_t value, size_t stage, Point *point,
                       Problem *problem) {
    const SweepValue *chosen = &sweep->table.values[value];
    const uint8_t number = sweep->table.stages[stage];
    point->flags.options = *sweep->options;
    point->spec = sweep_set_flags(sweep->setting, chosen, &point->flags, problem)
                      ? choose_network(&point->flags.options, "perfect", problem)
                      : NULL;
    if (point->spec == NULL) {
        return false;
    }
    sweep_set_links(sweep->setting, chosen, &point->spec->layout);
    return measured_run_scenario(&point->flags.options, number, point->spec, &point->scenario,
                                 problem);
}

/* So that a wrong last value is refused at once, and not after an hour. */
static bool can_plan_all(const Sweep *sweep, Problem *problem) {
    bool can = true;
    for (size_t i = 0; can && i < sweep->table.value_count * sweep->table.stage_count; i++) {
        Point point;
        can = plan_point(sweep, i / sweep->table.stage_count, i % sweep->table.stage_count, &point,
                         problem);
        spec_close(point.spec);
    }
    return can;
}

static bool choose_stages(SweepTable *table, const char *text, Problem *problem) {
    LabSet labs = 0;
    if (text == NULL) {
        return problem_set(problem, "say which stages to run, as in '--stage 7,8'");
    }
    if (!choose_labs(text, &labs, problem)) {
        return false;
    }
    for (uint8_t stage = 0; stage < LAB_COUNT; stage++) {
        if (labs_have(labs, stage)) {
            table->stages[table->stage_count++] = stage;
        }
    }
    return true;
}

static bool add_measure(SweepTable *table, const char *key, Problem *problem) {
    if (table->shown_count == SWEEP_MAX_SHOWN) {
        return problem_set(problem, "--measure takes at most %d; the CSV has them all",
                           SWEEP_MAX_SHOWN);
    }
    return choose_measure(key, &table->shown[table->shown_count++], problem);
}

static bool choose_measures(SweepTable *table, const char *list, Problem *problem) {
    if (list == NULL) {
        table->shown[table->shown_count++] = lab_get(table->stages[table->stage_count - 1])->fixes;
        return true;
    }
    for (const char *at = list;; at += strcspn(at, ",") + 1) {
        at += strspn(at, " ");
        const size_t length = strcspn(at, ",");
        if (!add_measure(table, text_format("%.*s", (int)length, at), problem)) {
            return false;
        }
        if (at[length] == '\0') {
            return true;
        }
    }
}

/* When the network is what varies, each value has input files of its own. */
static bool can_write_files(const Sweep *sweep, Problem *problem) {
    const bool is_in_build = !options_have(sweep->options, OPTION_OUT);
    const Output outputs[] = {{OPTION_OUT, OUTPUT_SWEEP_TABLE, sweep->csv, is_in_build},
                              {OPTION_OUT, OUTPUT_SWEEP_PLOT, sweep->svg, is_in_build}};
    const size_t networks = sweep->table.has_names ? sweep->table.value_count : 1;
    bool can = folder_make(path_parent(sweep->csv), problem);
    for (size_t i = 0; can && i < networks; i++) {
        SweepFlags flags = {.options = *sweep->options};
        can = sweep_set_flags(sweep->setting, &sweep->table.values[i], &flags, problem) &&
              outputs_check(&flags.options, NULL, outputs, COUNT_OF(outputs), problem);
    }
    return can;
}

static bool choose_files(Sweep *sweep, Problem *problem) {
    const char *out = sweep->options->texts[OPTION_OUT];
    const char *dot = out != NULL ? strrchr(out, '.') : NULL;
    const char *name = home_build_path(sweep->home, text_format("sweeps/%s", sweep->table.key));
    if (dot != NULL && (strcmp(dot, ".csv") == 0 || strcmp(dot, ".svg") == 0)) {
        name = text_format("%.*s", (int)(dot - out), out);
    } else if (out != NULL) {
        name = is_folder(out) || out[strlen(out) - 1] == '/' ? path_join(out, sweep->table.key)
                                                             : text_keep(out);
    }
    sweep->csv = text_format("%s.csv", name);
    sweep->svg = text_format("%s.svg", name);
    return can_write_files(sweep, problem);
}

static void describe_conditions(Sweep *sweep) {
    const Options *options = sweep->options;
    SweepTable *table = &sweep->table;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "Code from %s; %s s a match",
                           measured_run_whose(&sweep->code, table->stages[table->stage_count - 1]),
                           decimal_short(options->numbers[OPTION_SECONDS], SECOND, 1).text);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (options_have(options, id) && id != OPTION_SECONDS &&
            options_include(OPTIONS(MEASURED_RUN_OPTIONS), id)) {
            g_string_append_printf(text, "; %s", options_name(id));
            if (options->texts[id] != NULL) {
                g_string_append_printf(text, " %s", text_quote(options->texts[id]));
            }
        }
    }
    if (sweep_changes_links(sweep->setting) && options_have(options, OPTION_NETWORK)) {
        g_string_append_printf(text, "; %s replaces the network's own", table->key);
    }
    if (table->seed_count > 1) {
        g_string_append_printf(text, "; the mean of seeds %" PRIu64 " to %" PRIu64 ".",
                               table->first_seed, table->first_seed + table->seed_count - 1);
    } else {
        g_string_append_printf(text, "; seed %" PRIu64 ".", table->first_seed);
    }
    table->conditions = text_safe(text->str);
}

static bool choose(Sweep *sweep, Problem *problem) {
    const Options *options = sweep->options;
    SweepTable *table = &sweep->table;
    if (options->argument == NULL) {
        return problem_set(problem, "say what to vary, as in 'sweep delay=0,50,100 --stage 7,8'");
    }
    table->first_seed = (uint64_t)options->numbers[OPTION_SEED];
    table->seed_count = (size_t)options->numbers[OPTION_SWEEP_SEEDS];
    sweep->setting = sweep_setting_read(options->argument, options, table, problem);
    if (sweep->setting == NULL || !choose_stages(table, options->texts[OPTION_STAGES], problem) ||
        !choose_measures(table, options->texts[OPTION_MEASURE], problem)) {
        return false;
    }
    const size_t runs = table->value_count * table->stage_count * table->seed_count;
    if (runs > MAX_RUNS) {
        return problem_set(problem, "that is %zu matches, and the limit is %d", runs, MAX_RUNS);
    }
    return choose_code(sweep->home, options, "labs", &sweep->code, problem) &&
           can_plan_all(sweep, problem);
}

static Outcome play_point(Sweep *sweep, size_t value, size_t stage, const Point *point,
                          Problem *problem) {
    SweepTable *table = &sweep->table;
    for (size_t seed = 0; seed < table->seed_count; seed++) {
        const char *place =
            text_format("%s %s, stage %u, seed %" PRIu64, table->key, table->values[value].text,
                        table->stages[stage], table->first_seed + seed);
        terminal_progress("Playing %s", place);
        MatchPlan plan = measured_run_plan(sweep->home, sweep->options,
                                           &sweep->libraries_by_stage[stage], &point->scenario);
        plan.seed += seed;
        plan.progress = NULL;
        MatchResult match;
        Problem why;
        const Outcome outcome = measured_run_play(&plan, &match, &why);
        if (outcome != OUTCOME_SUCCESS) {
            problem_set(problem, "with %.300s: %.700s", place, why.text);
            return outcome;
        }
        for (MeasureId id = 0; id < MEASURE_COUNT; id++) {
            sweep_run(table, value, stage, seed)->measures[id] =
                measures_reported(match.measures, id);
        }
        sweep_run(table, value, stage, seed)->absences = measures_absences(match.measures);
        measures_destroy(match.measures);
    }
    return OUTCOME_SUCCESS;
}

static Outcome play_all(Sweep *sweep, Problem *problem) {
    const SweepTable *table = &sweep->table;
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t stage = 0; outcome == OUTCOME_SUCCESS && stage < table->stage_count; stage++) {
        outcome = measured_run_gather(&sweep->libraries_by_stage[stage], sweep->home, &sweep->code,
                                      table->stages[stage], problem);
    }
    for (size_t i = 0; outcome == OUTCOME_SUCCESS && i < table->value_count * table->stage_count;
         i++) {
        const size_t value = i / table->stage_count;
        const size_t stage = i % table->stage_count;
        Point point;
        outcome = plan_point(sweep, value, stage, &point, problem)
                      ? play_point(sweep, value, stage, &point, problem)
                      : OUTCOME_BAD_INPUT;
        spec_close(point.spec);
    }
    terminal_progress_end();
    return outcome;
}

static bool save(const SweepTable *table, const char *path,
                 void (*write)(const SweepTable *, FILE *), Problem *problem) {
    AtomicFile atomic;
    if (!atomic_file_open(&atomic, path, problem)) {
        return false;
    }
    write(table, atomic.file);
    return atomic_file_commit(&atomic, problem);
}

static Outcome file_refusal(const Sweep *sweep) {
    return outcome_of_refusal(!options_have(sweep->options, OPTION_OUT));
}

/* The table comes first, so that a long sweep is not lost if the disk has filled meanwhile. */
static Outcome report(Sweep *sweep, Problem *problem) {
    SweepTable *table = &sweep->table;
    describe_conditions(sweep);
    for (size_t value = 0; value < table->value_count; value++) {
        text_make_safe(table->values[value].text);
    }
    if (!options_have(sweep->options, OPTION_JSON)) {
        sweep_print(table);
    }
    if (!save(table, sweep->csv, sweep_write_csv, problem) ||
        !save(table, sweep->svg, sweep_write_svg, problem)) {
        return file_refusal(sweep);
    }
    sweep->csv = text_safe(sweep->csv);
    sweep->svg = text_safe(sweep->svg);
    if (options_have(sweep->options, OPTION_JSON)) {
        return json_print(json_pack("{si ss ss ss so}", "format", JSON_FORMAT, "setting",
                                    table->key, "csv", sweep->csv, "svg", sweep->svg, "runs",
                                    json_of_sweep_runs(table)),
                          OUTCOME_SUCCESS, problem);
    }
    printf("\nEvery measure of every match: %s\nThe plot: %s\n", sweep->csv, sweep->svg);
    return OUTCOME_SUCCESS;
}

static Outcome choose_and_play(Sweep *sweep, Problem *problem) {
    if (!choose(sweep, problem)) {
        return choose_refusal(&sweep->code);
    }
    if (!choose_files(sweep, problem)) {
        return file_refusal(sweep);
    }
    const Outcome outcome = play_all(sweep, problem);
    return outcome == OUTCOME_SUCCESS ? report(sweep, problem) : outcome;
}

static Outcome sweep(const Home *home, const Options *options, Problem *problem) {
    Sweep *sweep = calloc(1, sizeof *sweep);
    SweepRun *runs = calloc(MAX_RUNS, sizeof *runs);
    Outcome outcome = OUTCOME_BROKE;
    if (sweep == NULL || runs == NULL) {
        problem_set(problem, "out of memory");
    } else {
        sweep->home = home;
        sweep->options = options;
        sweep->table.runs = runs;
        outcome = choose_and_play(sweep, problem);
    }
    free(runs);
    free(sweep);
    return outcome;
}

const CliCommand command_sweep = {
    .name = "sweep",
    .argument = "SETTING=VALUES",
    .summary = "vary one setting over stages and seeds, and plot what it does",
    .details = "As in 'sweep delay=0,50,100 --stage 7,8 --mode railgun'. VALUES are a list, or "
               "FIRST:LAST:STEP. The settings delay, rtt, jitter, loss and rate change every link "
               "of --network. "
               "network takes a list of networks, and slow-link the last player's delay. players, "
               "fps, input-delay, snapshot-ticks, view-ahead, max-rewind, creatures, budget and "
               "transfer-rate stand for those flags. "
               "It writes a CSV file and an SVG plot.",
    .options =
        OPTIONS(OPTION_STAGES, OPTION_MEASURE, OPTION_OUT, OPTION_SWEEP_SEEDS, MEASURED_RUN_OPTIONS,
                OPTION_FROM, OPTION_BORROW, OPTION_AGAINST, OPTION_SEED, OPTION_IN_PROCESS),
    .run = sweep,
};
