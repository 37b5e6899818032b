#include "grader/grading/check_run.h"

#include "grader/grading/artifacts.h"
#include "grader/grading/conditions.h"
#include "grader/host/match.h"
#include "grader/host/shared_process.h"
#include "grader/referee/judges.h"

#include <string.h>

/* Each judge steps through the recording from its start. */
static bool ask_judges(const Check *check, Review *review, Finding *finding, Problem *problem) {
    bool passes = no_violation(review, check->violation_cause);
    size_t asked = 0;
    while (passes && asked < MAX_JUDGES && check->judges[asked] != NULL) {
        if (!review_restart(review, problem)) {
            return false;
        }
        passes = check->judges[asked++](review);
    }
    *finding = passes ? (Finding){0} : review->finding;
    if (!passes && finding->saw.text[0] == '\0') {
        problem_set(&finding->saw, "Judge %zu of this check failed the match, and did not say why.",
                    asked);
    }
    return true;
}

/* Whether the frame that a finding marks has the screen, the tank and the packet that it names. */
static bool is_in_the_match(Review *review, const Finding *finding) {
    review_go_to(review, finding->at_us);
    if (review->frame->now_us != finding->at_us ||
        !nodes_have(review->frame->running, finding->node)) {
        return false;
    }
    const NodeFrame *node = &review->frame->nodes[finding->node];
    const PacketMark packet = finding->packet;
    const uint16_t packets =
        packet.mailbox == MAILBOX_IN ? node->input.inbox.count : node->output.outbox.count;
    const int subjects =
        stage_is_capstone(review->info->match.stage) ? SUBJECTS : review->info->match.players;
    return (packet.mailbox == MAILBOX_NONE || packet.index < packets) &&
           (finding->player == NO_PLAYER || finding->player < subjects) &&
           strstr(finding->saw.text, text_format("%s s, ", in_seconds(finding->at_us).text)) !=
               NULL &&
           strstr(finding->saw.text, review_name(review, finding->node).text) != NULL;
}

static bool verify(const CheckRun *check_run, Review *review, const Finding *finding,
                   Problem *problem) {
    return !check_run->plan->verifies_findings || !finding->has_moment ||
           (review_restart(review, problem) &&
            (is_in_the_match(review, finding) ||
             problem_set(problem, "check %s marked a moment that does not show this: %.800s",
                         check_run->check->id, finding->saw.text)));
}

static bool judge_match(const CheckRun *check_run, const Scenario *scenario,
                        const Measures *measures, const MemFile *recorded, Finding *finding,
                        Problem *problem) {
    FILE *recording = mem_file_read(recorded, problem);
    if (recording == NULL) {
        return false;
    }
    Review *review = review_open(recording, scenario, measures, problem);
    const bool worked = review != NULL && ask_judges(check_run->check, review, finding, problem) &&
                        verify(check_run, review, finding, problem);
    if (review != NULL) {
        review_close(review);
    }
    fclose(recording);
    return worked;
}

static Finding finding_of_fault(const MatchResult *match) {
    Finding finding = {.rule = hash_text(HASH_START, match->fault.what.text),
                       .has_moment = true,
                       .at_us = match->fault.at_us,
                       .node = match->fault.node,
                       .player = NO_PLAYER};
    problem_set(&finding.saw, "%s", match_describe_fault(match));
    return finding;
}

/* Leaves the finding's `saw` empty if the match passes. */
static bool play_and_judge(const CheckRun *check_run, uint8_t round, const Scenario *scenario,
                           Artifacts *artifacts, Finding *finding, bool *was_cut_short,
                           Problem *problem) {
    const FailureLocation *fault = check_run->plan->stop;
    const Stop stop = fault != NULL ? (Stop){fault->at_us, fault->node} : (Stop){0};
    const MatchPlan plan = {
        .home = check_run->plan->home,
        .scenario = scenario,
        .seed = check_run->seed,
        .own = check_run->own,
        .opponent = check_run->opponent,
        /* The sanitizers have to be there from the start of a process. */
        .in_process = check_run->plan->in_process && !check_run->own->sanitized,
        .stop = fault != NULL && fault->round == round ? &stop : NULL,
        .recording = artifacts->recording.file,
        .log = artifacts->log.file,
    };
    MatchResult match;
    match_play(&plan, &match);
    bool worked = mem_file_finish(&artifacts->recording, problem) &&
                  mem_file_finish(&artifacts->log, problem);
    if (match.fault.kind == FAULT_OF_MACHINE) {
        worked = problem_set(problem, "%s", match.fault.what.text);
    } else if (match.fault.kind == FAULT_OF_PEER) {
        *finding = finding_of_fault(&match);
        *was_cut_short = true;
    } else if (worked) {
        worked = judge_match(check_run, scenario, match.measures, &artifacts->recording, finding,
                             problem);
    }
    measures_destroy(match.measures);
    return worked;
}

static void note_failure(CheckResult *result, const Finding *finding, const char *conditions) {
    result->status = CHECK_FAILED;
    result->network = conditions;
    result->cause = finding->cause;
    result->is_guess = finding->is_guess;
    result->can_be_shrunk = finding->kind != FINDING_UNTESTED;
    result->part = finding->part != 0 ? finding->part : result->check->part;
    result->saw = text_safe(finding->saw.text);
}

/* Someone else's code is always kept apart, since its peers could talk through shared memory.
 * So is the sanitized check, which gives each lab one match that is played as in marking, and so
 * are the capstone's programs, which have globals. */
static bool may_share_process(const CheckRun *check_run, const Scenario *scenario) {
    const GradePlan *plan = check_run->plan;
    return plan->tries_shared_process && !plan->in_process && !plan->sources.is_foreign &&
           plan->opponent == NULL && !check_run->may_print && !check_run->own->sanitized &&
           !stage_is_capstone(check_run->own->stage) &&
           (scenario->faults == NULL || scenario->faults->is_replayed);
}

/* Returns NULL if the recording is damaged. */
static Measures *measure_recording(const MemFile *recording) {
    Problem ignored;
    FILE *file = mem_file_read(recording, &ignored);
    Playback *playback = file != NULL ? playback_open(file, &ignored) : NULL;
    Measures *measures = playback != NULL ? measures_create(&playback->info) : NULL;
    while (measures != NULL && playback_next(playback)) {
        measures_observe(measures, &playback->frame);
    }
    if (measures != NULL && playback->damaged) {
        measures_destroy(g_steal_pointer(&measures));
    }
    playback_close(playback);
    if (file != NULL) {
        fclose(file);
    }
    return measures;
}

/* Returns false if that gave no verdict. The match must then be played with a process for each
 * peer, which can say what went wrong. */
static bool judge_in_shared_process(const CheckRun *check_run, const Scenario *scenario,
                                    Finding *finding) {
    const SharedMatch match = {check_run->plan->home, check_run->own, scenario, check_run->seed};
    MemFile recording = {0};
    Problem ignored;
    const bool is_recorded =
        may_share_process(check_run, scenario) && mem_file_open(&recording, &ignored) &&
        shared_process_record(&match, recording.file) && mem_file_finish(&recording, &ignored);
    Measures *measures = is_recorded ? measure_recording(&recording) : NULL;
    const bool is_judged = measures != NULL && judge_match(check_run, scenario, measures,
                                                           &recording, finding, &ignored);
    measures_destroy(measures);
    mem_file_free(&recording);
    return is_judged;
}

static bool run_round(const CheckRun *check_run, uint8_t round, const Scenario *scenario,
                      CheckResult *result, Problem *problem) {
    Artifacts artifacts = {.keeps_causes_back = check_run->plan->keeps_causes_back};
    Finding finding = {0};
    bool worked = mem_file_open(&artifacts.recording, problem) &&
                  mem_file_open(&artifacts.log, problem) &&
                  play_and_judge(check_run, round, scenario, &artifacts, &finding,
                                 &result->was_cut_short, problem);
    /* Once its bug is fixed, a shrunk match may be too short to prove anything. */
    const bool is_excused =
        check_run->plan->shrunk != NULL && !shrunk_case_counts(check_run->plan->shrunk, &finding);
    if (worked && finding.saw.text[0] != '\0' && !is_excused) {
        result->seed = check_run->seed;
        result->fault = (FailureLocation){round,          finding.at_us,      finding.node,
                                          finding.player, finding.has_moment, finding.packet};
        const ShrunkCase *shrunk = check_run->plan->shrunk;
        note_failure(result, &finding,
                     shrunk != NULL ? shrunk_case_describe(shrunk)
                                    : conditions_describe(scenario, check_run->seed));
    }
    if (worked && check_run->keeps_artifacts) {
        worked = artifacts_keep(&artifacts, check_run->plan->home, &finding, result, problem);
    }
    mem_file_free(&artifacts.recording);
    mem_file_free(&artifacts.log);
    return worked;
}

bool check_run_try(const CheckRun *check_run, uint8_t round, const Scenario *scenario,
                   Finding *finding, Problem *problem) {
    if (judge_in_shared_process(check_run, scenario, finding)) {
        return true;
    }
    Artifacts artifacts = {0};
    bool was_cut_short = false;
    *finding = (Finding){0};
    const bool worked =
        mem_file_open(&artifacts.recording, problem) && mem_file_open(&artifacts.log, problem) &&
        play_and_judge(check_run, round, scenario, &artifacts, finding, &was_cut_short, problem);
    mem_file_free(&artifacts.recording);
    mem_file_free(&artifacts.log);
    return worked;
}

bool check_run_play(const CheckRun *check_run, CheckResult *result, Problem *problem) {
    const Check *check = check_run->check;
    result->status = CHECK_PASSED;
    if (check_run->plan->shrunk != NULL) {
        ShrunkCase shrunk = *check_run->plan->shrunk;
        const Scenario scenario = shrunk_case_scenario(&shrunk);
        return run_round(check_run, shrunk.round, &scenario, result, problem);
    }
    for (uint8_t round = 0; round < int_max(check->rounds, 1) && result->status == CHECK_PASSED;
         round++) {
        Scenario scenario = check_scenario(check, check_run->own->stage, check_run->seed, round);
        scenario.spec = check_run->plan->network;
        /* A match that passes leaves no evidence, so only one that fails is played again. */
        Finding finding;
        const bool passes =
            judge_in_shared_process(check_run, &scenario, &finding) && finding.saw.text[0] == '\0';
        if (!passes && !run_round(check_run, round, &scenario, result, problem)) {
            return false;
        }
    }
    return true;
}
