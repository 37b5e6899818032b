/* The wrong solutions: patches to the reference, in solutions/NN-name/mistakes. Each starts with
 *
 *     Mistake: what the student did
 *     Check: the id of the check that must catch it
  *     Expect: words that the failure must have, which lead to the bug
 *     Part: the part of the handout that the bug is in; this line is optional

 */
#ifndef GRADER_GRADING_MISTAKE_H
#define GRADER_GRADING_MISTAKE_H

#include "grader/grading/plan.h"
#include "grader/grading/result.h"

typedef struct {
    const char *patch;
    const char *name;
    uint8_t lab;
    ModuleId module;
    const Check *check;
    uint8_t part; /* or 0 */
    Problem summary, expected;
} Mistake;

/* The paths of a lab's patches, for the caller to unref. */
GPtrArray *mistakes_list(const Home *home, uint8_t lab);

bool mistake_read(Mistake *mistake, const char *patch, uint8_t lab, Problem *problem);

/* Reads the one that is called "NAME", or "LAB/NAME" where two labs have that name. */
bool mistake_find(Mistake *mistake, const Home *home, const char *name, Problem *problem);

/* Writes the patched file under build/mistakes, and puts it in place of the reference's. */
bool mistake_apply(const Mistake *mistake, const Home *home, Sources *reference, Problem *problem);

/* Finds the named check in a result, or returns NULL. */
const CheckResult *mistake_verdict(const Mistake *mistake, const LabResult *result);

/* Whether that check failed in a match, not in the compiler, and said what was expected. */
bool mistake_is_caught(const Mistake *mistake, const LabResult *result);

#endif
