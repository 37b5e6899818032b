/* Runs a lab's cmocka tests, each file in labs/NN-name/tests as a program of its own.
 * They explain a failure, and earn nothing: lab code runs inside them, and could say anything. */
#ifndef GRADER_GRADING_UNIT_TESTS_H
#define GRADER_GRADING_UNIT_TESTS_H

#include "grader/compile/library.h"
#include "grader/grading/result.h"

/* A file that does not build counts as one test that failed. Returns false if the grader broke. */
bool unit_tests_run(const Home *home, const Library *library, TestResults *results,
                    Problem *problem);

#endif
