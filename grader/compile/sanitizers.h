/* Whether the address and undefined-behaviour sanitizers work on this machine. */
#ifndef GRADER_COMPILE_SANITIZERS_H
#define GRADER_COMPILE_SANITIZERS_H

#include "grader/course/home.h"

/* Where a container refuses personality(), older sanitizers crash in up to a third of their starts.
 * So a start is tried this many times. No lab code has run by then. */
enum { SANITIZER_START_ATTEMPTS = 16 };

/* Starts the sanitized peer as grading does, once in each run of netlab. Returns false, with the
 * cause in `problem`, if it was not built or does not start. Scores are then provisional. */
bool sanitizers_check(const Home *home, Problem *problem);

#endif
