/* What must hold all through a long match. */
#ifndef GRADER_SOAK_INVARIANTS_H
#define GRADER_SOAK_INVARIANTS_H

#include "sim/measure/measures.h"
#include "sim/scenario.h"

/* Looks at the match as of `frame`, which `measures` has been shown. Returns false, and says what
 * is wrong, if a rule has been broken. */
bool invariants_check(const Scenario *scenario, const Measures *measures, const Frame *frame,
                      Problem *problem);

#endif
