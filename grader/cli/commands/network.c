/* netlab network */
#include "base/integers.h"
#include "game/tick.h"
#include "grader/cli/choices.h"
#include "grader/cli/command.h"
#include "grader/os/text.h"
#include "grader/output/chart.h"
#include "grader/output/json.h"
#include "grader/output/network_figures.h"
#include "grader/output/network_words.h"
#include "grader/output/terminal.h"

#include <glib.h>

enum { USUAL_PROBES = 600 * TICKS_PER_SECOND, CHARTED_PROBES = 60 * TICKS_PER_SECOND };

typedef struct {
    Spec *spec;
    NodeId player;
    uint64_t seed;
    size_t trace_count; /* those that are the whole network, and are shown by themselves */
    SampleFigures log;
    size_t probes; /* 0 if nothing is measured */
    ProbeRun probe_runs[WAY_COUNT];
} NetworkReport;

/* Or 0, if the network never changes. */
static Micros last_change(const Layout *layout) {
    Micros last_us = 0;
    while (layout_next_change(layout, last_us) != INT64_MAX) {
        last_us = layout_next_change(layout, last_us);
    }
    return last_us;
}

/* A recording has figures of its own. A network that changes is followed to its end. */
static size_t usual_probes(const NetworkReport *network_report) {
    const Micros changes_us = last_change(&network_report->spec->layout);
    if (network_report->trace_count > 0) {
        return 0;
    }
    return changes_us == 0 ? USUAL_PROBES
                           : (size_t)int_min(MAX_SAMPLES, (changes_us + 10 * SECOND) *
                                                              TICKS_PER_SECOND / SECOND);
}

static bool measure(NetworkReport *network_report) {
    const ProbeRunPlan plans[WAY_COUNT] = {
        [WAY_UP] = {network_report->player, SERVER_NODE, false, network_report->probes, TICK_US},
        [WAY_DOWN] = {SERVER_NODE, network_report->player, false, network_report->probes, TICK_US},
        [WAY_ROUND_TRIP] = {network_report->player, SERVER_NODE, true, network_report->probes,
                            TICK_US},
    };
    bool worked =
        network_report->trace_count == 0 ||
        samples_figures(&network_report->spec->traces[0]->log.round_trips, &network_report->log);
    for (Way way = 0; worked && network_report->probes > 0 && way < WAY_COUNT; way++) {
        worked = probe_run_run(&network_report->probe_runs[way], &network_report->spec->layout,
                               network_report->seed, plans[way]);
    }
    return worked;
}

static void print_measured(const NetworkReport *network_report) {
    const bool changes = last_change(&network_report->spec->layout) > 0;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(
        text,
        "Measured between player %u and the server, with %zu packets of %d bytes at %d a "
        "second, on seed %" PRIu64 ":",
        network_report->player, network_report->probes, PROBE_RUN_PACKET_BYTES, TICKS_PER_SECOND,
        network_report->seed);
    printf("\n");
    terminal_paragraph(0, "", text->str);
    printf("\n");
    probe_runs_print(network_report->probe_runs);
    printf("\n");
    chart_round_trips(&network_report->probe_runs[WAY_ROUND_TRIP].samples,
                      changes || network_report->trace_count > 0 ? network_report->probes
                                                                 : CHARTED_PROBES);
}

static void print_study(const NetworkReport *network_report) {
    const Spec *spec = network_report->spec;
    const Preset *preset = spec->kind == SPEC_PRESET ? preset_find(spec->text) : NULL;
    g_autoptr(GString) title = g_string_new(NULL);
    g_string_append_printf(title, "%s: a %s%s", spec->text, spec_kind_name(spec->kind),
                           network_report->trace_count > 1 ? " for each direction" : "");
    text_make_safe(title->str);
    terminal_print(STYLE_STRONG, "%s", title->str);
    printf("\n");
    if (preset != NULL) {
        terminal_paragraph(
            0, "", text_format("%s is short for \"%s in-order\".", preset->name, preset->words));
    }
    for (size_t i = 0; i < network_report->trace_count; i++) {
        printf("\n%s", network_report->trace_count == 1 ? "" : (i == 0 ? "Up:\n" : "Down:\n"));
        trace_print(spec->traces[i], &network_report->log);
    }
    printf("\n");
    network_print_rules(spec);
    if (network_report->probes > 0) {
        print_measured(network_report);
    }
}

static json_t *json_of_study(const NetworkReport *network_report) {
    static const char *const keys[WAY_COUNT] = {"measured", "measured_down", "measured_round_trip"};
    const Spec *spec = network_report->spec;
    const LinkSpec *up = layout_link(&spec->layout, network_report->player, SERVER_NODE, 0);
    json_t *document =
        json_pack("{si ss so}", "format", JSON_FORMAT, "kind", spec_kind_name(spec->kind),
                  "warning", spec->warning != NULL ? json_string(spec->warning) : json_null());
    for (size_t i = 0; i < network_report->trace_count; i++) {
        json_t *trace = json_of_trace(spec->traces[i], &network_report->log);
        json_object_update(document, trace);
        if (network_report->trace_count > 1) {
            json_object_set(document, i == 0 ? "up" : "down", trace);
        }
        json_decref(trace);
    }
    json_object_set_new(document, "expected",
                        json_pack("{so so}", "mean_one_way_ms",
                                  json_of_ratio(link_mean_delay(up), MILLISECOND, 3), "loss_pct",
                                  json_of_ratio(link_mean_loss(up), CHANCE_PERCENT, 3)));
    for (Way way = 0; network_report->probes > 0 && way < WAY_COUNT; way++) {
        json_object_set_new(document, keys[way],
                            json_of_probe_run(&network_report->probe_runs[way], way));
    }
    return document;
}

static Outcome show(NetworkReport *network_report, const Options *options, Problem *problem) {
    const Spec *spec = network_report->spec;
    const bool is_probed = options_have(options, OPTION_PROBE);
    if (is_probed && !spec_is_playable(spec, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    network_report->trace_count = spec->kind == SPEC_NETWORK_FILE ? 0 : spec->trace_count;
    network_report->probes =
        is_probed ? (size_t)options->numbers[OPTION_PROBE] : usual_probes(network_report);
    if (!measure(network_report)) {
        problem_set(problem, "out of memory");
        return OUTCOME_BROKE;
    }
    warn_of_network(spec);
    if (options_have(options, OPTION_JSON)) {
        return json_print(json_of_study(network_report), OUTCOME_SUCCESS, problem);
    }
    print_study(network_report);
    return OUTCOME_SUCCESS;
}

static Outcome list_presets(const Options *options, Problem *problem) {
    if (options_have(options, OPTION_JSON)) {
        json_t *list = json_array();
        for (const Preset *preset = presets; preset->name != NULL; preset++) {
            json_array_append_new(list, json_pack("{ss ss+}", "name", preset->name, "words",
                                                  preset->words, " in-order"));
        }
        return json_print(json_pack("{si so}", "format", JSON_FORMAT, "presets", list),
                          OUTCOME_SUCCESS, problem);
    }
    printf("The presets:\n\n");
    for (const Preset *preset = presets; preset->name != NULL; preset++) {
        terminal_paragraph(2, "", link_summary(preset->name).text);
    }
    printf("\n");
    terminal_paragraph(0, "",
                       "'netlab network lte' describes one. It takes netem's words, a saved ping "
                       "log, a Mahimahi trace or a network file too.");
    return OUTCOME_SUCCESS;
}

static Outcome network(const Home *home, const Options *options, Problem *problem) {
    (void)home;
    if (options->argument == NULL && options_have(options, OPTION_PROBE)) {
        problem_set(problem, "say which network to measure, as in 'network lte --probe 1000'");
        return OUTCOME_BAD_INPUT;
    }
    if (options->argument == NULL) {
        return list_presets(options, problem);
    }
    NetworkReport network_report = {spec_open(options->argument, problem),
                                    (NodeId)options->numbers[OPTION_PLAYER],
                                    .seed = (uint64_t)options->numbers[OPTION_SEED]};
    const Outcome outcome =
        network_report.spec != NULL ? show(&network_report, options, problem) : OUTCOME_BAD_INPUT;
    for (Way way = 0; way < WAY_COUNT; way++) {
        samples_free(&network_report.probe_runs[way].samples);
    }
    spec_close(network_report.spec);
    return outcome;
}

const CliCommand command_network = {
    .name = "network",
    .argument = "[SPEC]",
    .summary = "say what a network is, and measure it",
    .details = "SPEC is anything that --network takes: a preset, netem's words, a saved ping log, "
               "Mahimahi traces or a network file. With none, it lists the presets. It sends "
               "nothing on a real network. docs/networks.md has the details.",
    .options = OPTIONS(OPTION_PROBE, OPTION_PLAYER, OPTION_SEED),
    .run = network,
};
