/* netlab run */
#include "grader/cli/exhibition.h"
#include "grader/cli/json.h"
#include "grader/cli/report.h"
#include "grader/cli/terminal.h"
#include "grader/grading/conditions.h"

static Text describe_code(const CodeChoice *code, uint8_t stage) {
    Sources sources = code->own;
    sources.borrowed = code->borrowed;
    return sources_describe(&sources, code->has_rival ? &code->rival : NULL, stage);
}

/* The measures rest on the peers' journals, so they mean little once one is false. */
static Text describe_offence(const Truth *truth) {
    const Offence *offence = &truth->offence;
    Text text = {0};
    if (offence->kind != OFFENCE_NONE) {
        text_add(&text, "At %s s, %s %s.", in_seconds(offence->at_us).text,
                 run_node_name(&truth->info, offence->node).text, offence->what.text);
    }
    return text;
}

static json_t *json_of_run(const Scenario *scenario, const Text *whose, const MatchResult *match) {
    const Text offence = describe_offence(match->measures->truth);
    return json_pack("{si si sI so so so so so so so}", "format", JSON_FORMAT, "stage",
                     scenario->stage, "seed", (json_int_t)match->info.seed, "sim_seconds",
                     json_of_figure(figure_ratio(scenario->duration_us, SECOND)), "from",
                     json_of_text(whose->text), "network", json_of_text(match->info.network),
                     "trace_hash", json_of_hash(match->trace_hash), "offence",
                     offence.text[0] != '\0' ? json_of_text(offence.text) : json_null(), "measures",
                     json_of_measures(match->measures), "players",
                     json_of_players(match->measures));
}

static void print_run(const Scenario *scenario, const Text *whose, const MatchResult *match) {
    terminal_print(STYLE_STRONG, "Stage %u, %s", scenario->stage, lab_get(scenario->stage)->name);
    printf(": code from %s; %u players for %s s\n", whose->text, scenario->players,
           decimal(scenario->duration_us, SECOND, scenario->duration_us % SECOND != 0).text);
    terminal_paragraph(0, "Network: ", conditions_describe(scenario, match->info.seed).text);
    printf("\n");
    report_measures(match->measures);
    printf("\n");
    terminal_paragraph(0, "Broke the rules: ", describe_offence(match->measures->truth).text);
    if (match->measures->packets == 0) {
        printf("Nobody sent a packet.\n");
    }
    printf("Trace hash: %016" PRIx64 "\n", match->trace_hash);
}

/* A match that lab code cut short is kept too: it shows what led up to the fault. */
static bool keep_recording(Draft *draft, Problem *problem) {
    if (ftell(draft->file) != 0) {
        return draft_publish(draft, problem);
    }
    draft_discard(draft);
    return true;
}

static Outcome run(const Home *home, const Options *options, Problem *problem) {
    if (!options_have(options, OPTION_STAGE)) {
        problem_set(problem, "say which stage to run, as in 'run --stage 1'");
        return OUTCOME_BAD_INPUT;
    }
    const uint8_t stage = (uint8_t)options->numbers[OPTION_STAGE];
    const char *record = options->texts[OPTION_RECORD];
    Scenario scenario;
    CodeChoice code;
    Draft draft = {0};
    if (!exhibition_scenario(options, stage, &scenario, problem) ||
        !choose_code(home, options, "labs", &code, problem) ||
        (record != NULL && !draft_open(&draft, record, problem))) {
        return OUTCOME_BAD_INPUT;
    }
    MatchResult match;
    Outcome outcome = exhibition_play(home, options, &code, &scenario, draft.file, &match, problem);
    const bool kept = record == NULL || keep_recording(&draft, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    const Text whose = describe_code(&code, stage);
    if (!kept) {
        outcome = OUTCOME_BROKE;
    } else if (options_have(options, OPTION_JSON)) {
        outcome = json_print(json_of_run(&scenario, &whose, &match), outcome, problem);
    } else {
        print_run(&scenario, &whose, &match);
    }
    measures_destroy(match.measures);
    return outcome;
}

const CliCommand command_run = {
    .name = "run",
    .summary = "play one match between bots, and measure it",
    .details = "It needs --stage. The code comes from labs/ unless --from says otherwise, and the "
               "network is "
               "perfect unless --network does. What the code prints goes to standard error.",
    .options = OPTION(STAGE) | OPTION(NETWORK) | OPTION(SLOW_LINK) | OPTION(PLAYERS) |
               OPTION(SECONDS) | OPTION(MODE) | OPTION(MAP) | OPTION(INPUT_DELAY) | OPTION(HOST) |
               OPTION(FPS) | OPTION(SNAPSHOT_TICKS) | OPTION(VIEW_AHEAD) | OPTION(ORDERED_STATE) |
               OPTION(MAX_REWIND) | OPTION(RECORD) | OPTION(FROM) | OPTION(BORROW) |
               OPTION(AGAINST) | OPTION(SEED) | OPTION(IN_PROCESS),
    .run = run,
};
