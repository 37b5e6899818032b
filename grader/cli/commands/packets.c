/* netlab packets */
#include "grader/cli/workspace.h"
#include "grader/output/report.h"
#include "grader/output/traffic.h"

#include <errno.h>
#include <string.h>

static Outcome list_packets(Workspace *space, Problem *problem) {
    if (options_have(space->options, OPTION_JSON)) {
        problem_set(
            problem,
            "packets has no --json; 'replay FILE --pcap OUT' saves them for other programs");
        return OUTCOME_BAD_INPUT;
    }
    if (!workspace_take_case(space, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    workspace_keep_copies(space);
    GradePlan plan;
    const LabResult *found = NULL;
    const Outcome outcome = workspace_find_failure(space, &plan, &found, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    const CheckResult *failure = &found->checks[0];
    FILE *file = fopen(result_source(failure, failure->recording), "rb");
    if (file == NULL) {
        problem_set(problem, "cannot read %.900s: %s", failure->recording, strerror(errno));
        return OUTCOME_BROKE;
    }
    const FailureLocation chosen = {
        .at_us = space->options->numbers[OPTION_AT], .node = NO_NODE, .has_moment = true};
    printf("Code from %s; seed %" PRIu64 "\n", found->whose, failure->seed);
    traffic_print_around(
        file, (TrafficListing){options_have(space->options, OPTION_AT) ? chosen : failure->fault,
                               options_have(space->options, OPTION_ALL_FIELDS)});
    fclose(file);
    printf("\n");
    report_verdict(failure);
    return OUTCOME_SUCCESS;
}

const CliCommand command_packets = {
    .name = "packets",
    .argument = "[LAB|CHECK|CASE]",
    .summary = "list the packets around a check's fault, decoded",
    .details = "They are those of the peer at fault, or with --at everyone's. With a LAB, or "
               "nothing, it takes the first check that fails.",
    .options = OPTIONS(WORKSPACE_OPTIONS, OPTION_AT, OPTION_ALL_FIELDS),
    .work = list_packets,
};
