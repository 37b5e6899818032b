#include "grader/grading/test_evidence.h"

static uint32_t count_failures(const TestResults *tests) {
    uint32_t failed = 0;
    for (size_t part = 0; part <= MAX_PARTS; part++) {
        failed += tests->parts[part].failed;
    }
    return failed;
}

/* Returns 0 if no part has a test that fails. */
static uint8_t first_failing_part(const TestResults *tests) {
    for (uint8_t part = 1; part <= MAX_PARTS; part++) {
        if (tests->parts[part].failed > 0) {
            return part;
        }
    }
    return 0;
}

void test_evidence_decide(const TestResults *tests, CheckResult *result) {
    const uint32_t failed = count_failures(tests);
    if (tests->course_files == 0) {
        result->saw = "the tests are not in this copy";
        return;
    }
    result->status = failed == 0 ? CHECK_PASSED : CHECK_FAILED;
    if (failed == 0) {
        return;
    }
    result->part = first_failing_part(tests);
    const TestFailure *first = &tests->parts[result->part].first_failure;
    result->saw = text_format(
        "%" PRIu32
        " of the lab's unit tests %s, so the score can be at most %d%%. The first is %s: %s",
        failed, failed == 1 ? "fails" : "fail", 100 - UNIT_TEST_PERCENT, first->name.text,
        first->why.text);
}

/* A later part whose tests fail is usually one that the student has not reached. It is a suspect
 * only if it has been written, and the tests of every other part pass. */
static bool is_only_suspect(const TestResults *tests, uint8_t part) {
    return tests->parts[part].passed > 0 && tests->parts[part].failed == count_failures(tests);
}

void test_evidence_explain(const TestResults *tests, CheckResult *failure) {
    const uint8_t part = first_failing_part(tests);
    const bool has_evidence = failure->cause.text[0] != '\0' && !failure->is_guess;
    if (part == 0 || failure->part == 0 || failure->was_cut_short ||
        (part > failure->part && (has_evidence || !is_only_suspect(tests, part)))) {
        return;
    }
    const TestFailure *first = &tests->parts[part].first_failure;
    failure->unit_test = text_format("Start with the unit test %s, which fails too: %s",
                                     first->name.text, first->why.text);
    if (part != failure->part || failure->is_guess) {
        failure->cause = (Problem){""};
    }
    failure->part = part;
}
