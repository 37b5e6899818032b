/* netlab run */
#include "grader/cli/measured_run.h"
#include "grader/grading/conditions.h"
#include "grader/output/json.h"
#include "grader/output/missing_players.h"
#include "grader/output/report.h"
#include "grader/output/terminal.h"

#include <glib.h>

/* The measures rest on the peers' journals, so they mean little once one is false. */
static const char *describe_violation(const Truth *truth) {
    const Violation *violation = &truth->violation;
    g_autoptr(GString) text = g_string_new(NULL);
    if (violation->kind != VIOLATION_NONE) {
        g_string_append_printf(text, "At %s s, %s %s.", in_seconds(violation->at_us).text,
                               run_node_name(&truth->info, violation->node).text,
                               violation->what.text);
    }
    return text_keep(text->str);
}

static json_t *json_of_run(const Scenario *scenario, const char *whose, const MatchResult *match) {
    const char *violation = describe_violation(match->measures->truth);
    const Absences absences = measures_absences(match->measures);
    const char *slow_link = scenario->spec->added_text;
    json_t *document =
        json_pack("{si si sI so so so so so so so so}", "format", JSON_FORMAT, "stage",
                  scenario->stage, "seed", (json_int_t)match->info.seed, "sim_seconds",
                  json_of_figure(figure_ratio(scenario->duration_us, SECOND)), "from",
                  json_of_text(whose), "network", json_of_text(scenario->spec->text), "slow_link",
                  slow_link != NULL ? json_of_text(slow_link) : json_null(), "trace_hash",
                  json_of_hash(match->trace_hash), "offence",
                  violation[0] != '\0' ? json_of_text(violation) : json_null(), "measures",
                  json_of_measures(match->measures), "players", json_of_players(match->measures));
    return absences_add_to_json(document, &absences);
}

static void print_run(const Scenario *scenario, const char *whose, const MatchResult *match) {
    terminal_print(STYLE_STRONG, "Stage %u, %s", scenario->stage, lab_get(scenario->stage)->name);
    printf(": code from %s; %u players for %s s\n", whose, scenario->players,
           decimal(scenario->duration_us, SECOND, scenario->duration_us % SECOND != 0).text);
    terminal_paragraph(0, "Network: ", conditions_describe(scenario, match->info.seed));
    printf("\n");
    report_measures(match->measures);
    printf("\n");
    terminal_paragraph(0, "Broke the rules: ", describe_violation(match->measures->truth));
    if (match->measures->packets == 0) {
        printf("Nobody sent a packet.\n");
    }
    if (match->trace_hash != 0) {
        printf("Trace hash: %016" PRIx64 "\n", match->trace_hash);
    }
}

static bool open_if_wanted(AtomicFile *atomic, const char *path, Problem *problem) {
    return path == NULL || atomic_file_open(atomic, path, problem);
}

/* A match that lab code cut short is kept too: it shows what led up to the fault. */
static bool keep_if_written(AtomicFile *atomic, Problem *problem) {
    if (atomic->file == NULL) {
        return true;
    }
    if (ftell(atomic->file) != 0 || ferror(atomic->file)) {
        return atomic_file_commit(atomic, problem);
    }
    atomic_file_discard(atomic);
    return true;
}

/* Sets the result's measures only on success. */
static Outcome play_and_save(MatchPlan plan, const Options *options, MatchResult *match,
                             Problem *problem) {
    const char *record = options->texts[OPTION_RECORD];
    const char *pcap = options->texts[OPTION_PCAP];
    AtomicFile recording = {0};
    AtomicFile capture = {0};
    Outcome outcome = OUTCOME_BAD_INPUT;
    if (open_if_wanted(&recording, record, problem) && open_if_wanted(&capture, pcap, problem)) {
        plan.recording = recording.file;
        plan.capture = capture.file;
        plan.wants_trace_hash = options_have(options, OPTION_JSON);
        outcome = measured_run_play(&plan, match, problem);
    }
    const bool kept_recording = keep_if_written(&recording, problem);
    const bool kept_capture = keep_if_written(&capture, problem);
    if (outcome == OUTCOME_SUCCESS && !(kept_recording && kept_capture)) {
        measures_destroy(match->measures);
        return OUTCOME_BAD_INPUT;
    }
    return outcome;
}

static Outcome run_on(Spec *network, const Home *home, const Options *options, Problem *problem) {
    const uint8_t stage = (uint8_t)options->numbers[OPTION_STAGE];
    Scenario scenario;
    CodeChoice code = {0};
    if (!measured_run_scenario(options, stage, network, &scenario, problem) ||
        !choose_code(home, options, "labs", &code, problem)) {
        return choose_refusal(&code);
    }
    PeerLibraries peer_libraries;
    MatchResult match;
    Outcome outcome = measured_run_gather(&peer_libraries, home, &code, stage, problem);
    if (outcome == OUTCOME_SUCCESS) {
        outcome = play_and_save(measured_run_plan(home, options, &peer_libraries, &scenario),
                                options, &match, problem);
    }
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    const char *whose = measured_run_whose(&code, stage);
    if (options_have(options, OPTION_JSON)) {
        outcome = json_print(json_of_run(&scenario, whose, &match), outcome, problem);
    } else {
        print_run(&scenario, whose, &match);
    }
    measures_destroy(match.measures);
    return outcome;
}

static Outcome run(const Home *home, const Options *options, Problem *problem) {
    if (!options_have(options, OPTION_STAGE)) {
        problem_set(problem, "say which stage to run, as in 'run --stage 1'");
        return OUTCOME_BAD_INPUT;
    }
    Spec *network = choose_network(options, "perfect", problem);
    const Outcome outcome =
        network != NULL ? run_on(network, home, options, problem) : OUTCOME_BAD_INPUT;
    spec_close(network);
    return outcome;
}

const CliCommand command_run = {
    .name = "run",
    .summary = "play one match between bots, and measure it",
    .details = "It needs --stage. The code comes from labs/ unless --from says otherwise, and the "
               "network is "
               "perfect unless --network does. What the code prints goes to standard error.",
    .options = OPTIONS(OPTION_STAGE, MEASURED_RUN_OPTIONS, OPTION_RECORD, OPTION_PCAP, OPTION_FROM,
                       OPTION_BORROW, OPTION_AGAINST, OPTION_SEED, OPTION_IN_PROCESS),
    .run = run,
};
