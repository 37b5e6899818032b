#include "grader/grading/trial.h"

#include "grader/checks/judges.h"
#include "grader/grading/conditions.h"
#include "grader/grading/evidence.h"
#include "grader/host/match.h"

/* Each judge steps through the recording from its start. */
static bool ask_judges(const Check *check, const Scenario *scenario, const Measures *measures,
                       const Evidence *evidence, Finding *finding, Problem *problem) {
    bool passes = true;
    for (size_t turn = 0; passes && turn <= MAX_JUDGES; turn++) {
        if (turn > 0 && check->judges[turn - 1] == NULL) {
            break;
        }
        FILE *recording = spool_read(&evidence->recording, problem);
        Review *review =
            recording != NULL ? review_open(recording, scenario, measures, problem) : NULL;
        if (review != NULL) {
            passes = turn == 0 ? no_offence(review, check->offence_cause)
                               : check->judges[turn - 1](review);
            *finding = passes ? (Finding){0} : review->finding;
            review_close(review);
            if (!passes && finding->saw.text[0] == '\0') {
                problem_set(&finding->saw,
                            "Judge %zu of this check failed the match, and did not say why.", turn);
            }
        }
        if (recording != NULL) {
            fclose(recording);
        }
        if (review == NULL) {
            return false;
        }
    }
    return true;
}

static Finding finding_of_fault(const MatchResult *match) {
    Finding finding = {.at_us = match->fault.at_us, .node = match->fault.node, .player = NO_PLAYER};
    problem_set(&finding.saw, "%s", match_describe_fault(match).text);
    return finding;
}

/* Leaves the finding's `saw` empty if the match passes. */
static bool play_and_judge(const Trial *trial, uint8_t round, const Scenario *scenario,
                           Evidence *evidence, Finding *finding, bool *was_cut_short,
                           Problem *problem) {
    const Whereabouts *fault = trial->plan->stop;
    const Stop stop = fault != NULL ? (Stop){fault->at_us, fault->node} : (Stop){0};
    const MatchPlan plan = {
        .home = trial->plan->home,
        .scenario = scenario,
        .seed = trial->seed,
        .own = trial->own,
        .rival = trial->rival,
        /* The sanitizers have to be there from the start of a process. */
        .in_process = trial->plan->in_process && !trial->own->sanitized,
        .stop = fault != NULL && fault->round == round ? &stop : NULL,
        .recording = evidence->recording.file,
        .log = evidence->log.file,
    };
    MatchResult match;
    match_play(&plan, &match);
    bool worked =
        spool_finish(&evidence->recording, problem) && spool_finish(&evidence->log, problem);
    if (match.fault.kind == FAULT_OF_MACHINE) {
        worked = problem_set(problem, "%s", match.fault.what.text);
    } else if (match.fault.kind == FAULT_OF_PEER) {
        *finding = finding_of_fault(&match);
        *was_cut_short = true;
    } else if (worked) {
        worked = ask_judges(trial->check, scenario, match.measures, evidence, finding, problem);
    }
    measures_destroy(match.measures);
    return worked;
}

static void note_failure(CheckResult *result, const Finding *finding, Text conditions) {
    result->status = CHECK_FAILED;
    result->network = conditions;
    result->cause = finding->cause;
    result->part = finding->part != 0 ? finding->part : result->check->part;
    text_add(&result->saw, "%s", finding->saw.text);
    text_make_safe(result->saw.text);
}

static bool run_round(const Trial *trial, uint8_t round, const Scenario *scenario,
                      CheckResult *result, Problem *problem) {
    Evidence evidence = {.keeps_causes_back = trial->plan->keeps_causes_back};
    Finding finding = {0};
    bool worked = spool_open(&evidence.recording, problem) && spool_open(&evidence.log, problem) &&
                  play_and_judge(trial, round, scenario, &evidence, &finding,
                                 &result->was_cut_short, problem);
    if (worked && finding.saw.text[0] != '\0') {
        result->seed = trial->seed;
        result->fault = (Whereabouts){round, finding.at_us, finding.node, finding.player};
        note_failure(result, &finding, conditions_describe(scenario, trial->seed));
    }
    if (worked && trial->keeps_evidence) {
        worked = evidence_keep(&evidence, trial->plan->home, &finding, result, problem);
    }
    spool_free(&evidence.recording);
    spool_free(&evidence.log);
    return worked;
}

bool trial_run(const Trial *trial, CheckResult *result, Problem *problem) {
    const Check *check = trial->check;
    Random random = random_stream(trial->seed, STREAM_SCENARIO);
    result->status = CHECK_PASSED;
    for (uint8_t round = 0; round < int_max(check->rounds, 1); round++) {
        Scenario scenario = check->scenario;
        scenario.stage = trial->own->stage;
        scenario.spec = trial->plan->network;
        if (check->vary != NULL) {
            check->vary(&scenario, round, &random);
        }
        if (!run_round(trial, round, &scenario, result, problem)) {
            return false;
        }
        if (result->status == CHECK_FAILED) {
            break;
        }
    }
    return true;
}
