/* Each hand-in's feedback page, with its marker's comment, in a zip that Canvas's "Re-Upload
 * Submissions" or Moodle's "Upload multiple feedback files" can take. */
#ifndef GRADER_GRADEBOOK_FEEDBACK_RETURN_H
#define GRADER_GRADEBOOK_FEEDBACK_RETURN_H

#include "grader/gradebook/lab_marks.h"

/* A comment as a paragraph of HTML in plain ASCII, for the caller to free. NULL on failure. */
char *feedback_comment_html(const char *comment, Problem *problem);

/* Takes the hand-ins whose marks are known; and if `only` has any rows, only theirs. Sets `count`
 * to the number of pages. */
bool feedback_return_write(const LabMarks *marks, const Rows *only, const char *path, size_t *count,
                           Problem *problem);

#endif
