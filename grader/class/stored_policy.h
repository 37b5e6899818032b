/* The copy of the course file, without its secret, that a marks folder carries. With it the marks
 * mean the same in a clone of the course that lacks the course file. */
#ifndef GRADER_CLASS_STORED_POLICY_H
#define GRADER_CLASS_STORED_POLICY_H

#include "grader/class/policy/policy.h"

#include <jansson.h>

bool stored_policy_write(const Policy *policy, const char *folder, Problem *problem);

/* For batch.json: whether there was a course file, when it was saved, and which secret. */
json_t *stored_policy_describe(const Policy *policy);

/* Whether these marks, if they say, were made with this policy's secret. */
bool stored_policy_has_secret(const json_t *summary, const Policy *policy);

/* Chooses the policy for the marks in `folder`. That is `here`, this copy's, if the user named it
 * or it is a later version of the course file that the marks were made with. It is the stored one,
 * with the secret of `here`, if this copy has no course file. Two different course files are
 * refused. Starts to use its time zone. The caller frees it. Returns NULL on failure. */
Policy *stored_policy_choose(const Policy *here, bool was_named, const json_t *summary,
                             const char *folder, Problem *problem);

/* If these folders were marked with versions of one course file, the copy of the newest version.
 * Otherwise it is NULL. */
const char *stored_policy_newest(const char *const *folders, size_t count);

#endif
