/* How late each student is, from the course file's deadlines and what the course system says. */
#ifndef GRADER_GRADEBOOK_LATENESS_H
#define GRADER_GRADEBOOK_LATENESS_H

#include "grader/class/policy/policy.h"
#include "grader/gradebook/matching.h"
#include "grader/gradebook/worksheet.h"

/* What the course file's extensions mean for one row of the gradebook. */
typedef struct {
    const Extension *granted; /* or NULL */
    const Extension *unclear; /* one that may or may not be meant for them, or NULL */
} RowExtensions;

typedef struct {
    const LabPolicy *lab;
    RowExtensions *rows;
    const Extension *stray; /* the longest that names nobody, and so may be anyone's; or NULL */
} Deadlines;

/* Adds a line to `warnings` for each extension that cannot be used. They must be freed even after a
 * failure. */
bool deadlines_find(Deadlines *deadlines, const Policy *policy, uint8_t lab, const Matcher *matcher,
                    const json_t *hand_ins, json_t *warnings, Problem *problem);
void deadlines_free(Deadlines *deadlines);

typedef struct {
    time_t due, handed_in; /* each may be 0 */
    int64_t days;
    bool is_flagged; /* the course system calls it late */
} Lateness;

/* `typed_time` is from by-hand.csv, or 0. Returns false, and says why, if the penalty cannot be
 * known. */
bool lateness_find(Lateness *lateness, const Deadlines *deadlines, size_t row, const Student *from,
                   const Submission *submission, time_t typed_time, Problem *why);

#endif
