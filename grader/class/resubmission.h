/* Decides between the upload in a download and the one that a student was last marked on. Both are
 * described by results: `earlier` is their entry in batch.json, or NULL. */
#ifndef GRADER_CLASS_RESUBMISSION_H
#define GRADER_CLASS_RESUBMISSION_H

#include <jansson.h>
#include <stdbool.h>

/* Says why the earlier upload is the one to mark, or returns NULL if it is not. */
const char *resubmission_is_outdated(const json_t *earlier, const json_t *result);

/* The same, once the result has a status. */
const char *resubmission_lacks_code(const json_t *earlier, const json_t *result);

/* Makes the result describe the earlier upload. `why` may be NULL. */
void resubmission_keep_earlier(const json_t *earlier, json_t *result, const char *why);

/* Notes the uploads that regrades have replaced, so that an old download cannot bring one back. */
void resubmission_note_replaced(const json_t *earlier, json_t *result, bool is_regrade);

/* Whether the result is of another upload than the earlier one, with other files in it. */
bool resubmission_has_new_files(const json_t *earlier, const json_t *result);

#endif
