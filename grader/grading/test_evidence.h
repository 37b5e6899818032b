/* What the course's unit tests add to a lab's result: a limit on the score, and a better lead to
 * the cause of a failed match. */
#ifndef GRADER_GRADING_TEST_EVIDENCE_H
#define GRADER_GRADING_TEST_EVIDENCE_H

#include "grader/grading/result.h"

/* Decides the check that stands for the unit tests. */
void test_evidence_decide(const TestResults *tests, CheckResult *result);

/* A unit test calls one function with known arguments, so it usually comes nearer to a bug than a
 * match does. This points a failure to the test, and the part of the handout, to start from. */
void test_evidence_explain(const TestResults *tests, CheckResult *failure);

#endif
