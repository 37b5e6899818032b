/* Each lab's last score, kept in the build folder for as long as its code stays the same. It saves
 * a student's time, and is never a mark. */
#ifndef GRADER_GRADING_SCORE_CACHE_H
#define GRADER_GRADING_SCORE_CACHE_H

#include "base/hash.h"
#include "grader/grading/plan.h"
#include "grader/grading/result.h"

typedef struct {
    uint32_t score;
    const Check *failure; /* the first, or NULL */
    uint8_t part;         /* of the handout, for that failure; or 0 */
    bool builds;
    bool is_current; /* the code has not changed since */
} CachedScore;

/* The fingerprint of all that decides a lab's result. Take it before grading, since a file can be
 * saved meanwhile. */
Hash score_cache_key(const GradePlan *plan, uint8_t lab);

/* Keeps the result of a whole lab. If that fails, the lab is just graded again. */
void score_cache_store(const GradePlan *plan, Hash key, const LabResult *result);

/* What was last kept, or all zeros. */
CachedScore score_cache_load(const GradePlan *plan, uint8_t lab);

/* The same if it is current, and otherwise it grades the lab. Returns false if the grader broke. */
bool score_cache_find(const GradePlan *plan, uint8_t lab, CachedScore *cached, Problem *problem);

#endif
