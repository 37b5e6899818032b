/* Writes a policy as a course file again. The secret is never part of it. */
#ifndef GRADER_CLASS_POLICY_POLICY_TEXT_H
#define GRADER_CLASS_POLICY_POLICY_TEXT_H

#include "base/hash.h"
#include "grader/class/policy/policy.h"

/* Every setting but the secret, for a marks folder. */
void policy_write_all(const Policy *policy, FILE *file);

/* Only what decides a score, for students: the points, and which labs are borrowed. */
void policy_write_scoring(const Policy *policy, LabSet labs, FILE *file);

/* Equal for two policies that give one lab's hand-ins the same scores. */
Hash policy_scoring_hash(const Policy *policy, uint8_t lab);

/* Equal for two policies that also turn those scores into the same marks. */
Hash policy_marking_hash(const Policy *policy, uint8_t lab);

#endif
