#include "grader/grading/check_run.h"

#include "grader/grading/artifacts.h"
#include "grader/grading/conditions.h"
#include "grader/host/match.h"
#include "grader/referee/judges.h"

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

static bool judge_match(const Check *check, const Scenario *scenario, const Measures *measures,
                        const Artifacts *artifacts, Finding *finding, Problem *problem) {
    FILE *recording = mem_file_read(&artifacts->recording, problem);
    if (recording == NULL) {
        return false;
    }
    Review *review = review_open(recording, scenario, measures, problem);
    const bool worked = review != NULL && ask_judges(check, review, finding, problem);
    if (review != NULL) {
        review_close(review);
    }
    fclose(recording);
    return worked;
}

static Finding finding_of_fault(const MatchResult *match) {
    Finding finding = {.at_us = match->fault.at_us, .node = match->fault.node, .player = NO_PLAYER};
    problem_set(&finding.saw, "%s", match_describe_fault(match));
    return finding;
}

/* Leaves the finding's `saw` empty if the match passes. */
static bool play_and_judge(const CheckRun *check_run, uint8_t round, const Scenario *scenario,
                           bool shares_process, Artifacts *artifacts, Finding *finding,
                           bool *was_cut_short, Problem *problem) {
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
        .shares_process = shares_process,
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
        worked =
            judge_match(check_run->check, scenario, match.measures, artifacts, finding, problem);
    }
    measures_destroy(match.measures);
    return worked;
}

static void note_failure(CheckResult *result, const Finding *finding, const char *conditions) {
    result->status = CHECK_FAILED;
    result->network = conditions;
    result->cause = finding->cause;
    result->part = finding->part != 0 ? finding->part : result->check->part;
    result->saw = text_safe(finding->saw.text);
}

/* Someone else's code is always kept apart, since its peers could talk through shared memory.
 * So is the sanitized check, which gives each lab one match that is played as in marking. */
static bool may_share_process(const CheckRun *check_run) {
    const GradePlan *plan = check_run->plan;
    return plan->tries_shared_process && !plan->in_process && !plan->sources.is_foreign &&
           plan->opponent == NULL && !check_run->may_print && !check_run->own->sanitized;
}

/* A match that passes and prints nothing leaves no evidence, so the quicker host can decide it. Any
 * other match is played again with a process for each peer, and only that play is reported. */
static bool passes_in_shared_process(const CheckRun *check_run, uint8_t round,
                                     const Scenario *scenario) {
    Artifacts artifacts = {0};
    Finding finding = {0};
    bool was_cut_short = false;
    Problem ignored;
    const bool passes = mem_file_open(&artifacts.recording, &ignored) &&
                        mem_file_open(&artifacts.log, &ignored) &&
                        play_and_judge(check_run, round, scenario, true, &artifacts, &finding,
                                       &was_cut_short, &ignored) &&
                        finding.saw.text[0] == '\0' && artifacts.log.size == 0;
    mem_file_free(&artifacts.recording);
    mem_file_free(&artifacts.log);
    return passes;
}

static bool run_round(const CheckRun *check_run, uint8_t round, const Scenario *scenario,
                      CheckResult *result, Problem *problem) {
    Artifacts artifacts = {.keeps_causes_back = check_run->plan->keeps_causes_back};
    Finding finding = {0};
    bool worked = mem_file_open(&artifacts.recording, problem) &&
                  mem_file_open(&artifacts.log, problem) &&
                  play_and_judge(check_run, round, scenario, false, &artifacts, &finding,
                                 &result->was_cut_short, problem);
    if (worked && finding.saw.text[0] != '\0') {
        result->seed = check_run->seed;
        result->fault = (FailureLocation){round, finding.at_us, finding.node, finding.player};
        note_failure(result, &finding, conditions_describe(scenario, check_run->seed));
    }
    if (worked && check_run->keeps_artifacts) {
        worked = artifacts_keep(&artifacts, check_run->plan->home, &finding, result, problem);
    }
    mem_file_free(&artifacts.recording);
    mem_file_free(&artifacts.log);
    return worked;
}

bool check_run_play(const CheckRun *check_run, CheckResult *result, Problem *problem) {
    const Check *check = check_run->check;
    Random random = random_stream(check_run->seed, STREAM_SCENARIO);
    result->status = CHECK_PASSED;
    for (uint8_t round = 0; round < int_max(check->rounds, 1); round++) {
        Scenario scenario = check->scenario;
        scenario.stage = check_run->own->stage;
        scenario.spec = check_run->plan->network;
        if (check->vary != NULL) {
            check->vary(&scenario, round, &random);
        }
        if (may_share_process(check_run) && passes_in_shared_process(check_run, round, &scenario)) {
            continue;
        }
        if (!run_round(check_run, round, &scenario, result, problem)) {
            return false;
        }
        if (result->status == CHECK_FAILED) {
            break;
        }
    }
    return true;
}
