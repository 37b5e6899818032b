/* Proves that grading works on this machine, by grading grader/assets/doctor/ping.c. */
#ifndef GRADER_GRADING_SELF_TEST_H
#define GRADER_GRADING_SELF_TEST_H

#include "grader/course/home.h"

/* The sample is compiled and run as a hand-in is, in confinement. It must pass its check, and with
 * a forbidden call added it must be refused. Returns false, with what went wrong in `problem`. */
bool self_test_grade(const Home *home, Problem *problem);

/* Has the sample pass its check under the sanitizers. */
bool self_test_grade_sanitized(const Home *home, Problem *problem);

#endif
