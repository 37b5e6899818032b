/* A scenario that a student wrote: a match, and what they expect of its measures.
 *
 *     netlab scenario 1
 *     network delay 80ms loss 5%
 *     seconds 20
 *     expect frozen_frames_pct < 1
 */
#ifndef GRADER_CLI_OWN_SCENARIO_H
#define GRADER_CLI_OWN_SCENARIO_H

#include "grader/cli/options.h"
#include "grader/os/text.h"
#include "sim/measure/measures.h"
#include "text/text_file.h"

enum { MAX_EXPECTATIONS = 16 };

typedef struct {
    const char *text; /* the line */
    MeasureId measure;
    int64_t min, max; /* in thousandths */
} Expectation;

/* Both point into the file. */
typedef struct {
    Options options;
    size_t count;
    Expectation expectations[MAX_EXPECTATIONS];
} OwnScenario;

bool own_scenario_read(OwnScenario *scenario, TextFile *file, Problem *problem);

/* A line for each expectation that is not met. */
const char *own_scenario_judge(const OwnScenario *scenario, const Measures *measures);

#endif
