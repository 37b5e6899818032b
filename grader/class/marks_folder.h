/* The folder that `batch` writes. docs/marking.md lists what is in it. */
#ifndef GRADER_CLASS_MARKS_FOLDER_H
#define GRADER_CLASS_MARKS_FOLDER_H

#include "grader/class/student.h"
#include "grader/os/files.h"

enum { MARKS_FORMAT = 1 };

#define SUMMARY_FILE "batch.json"
#define BY_HAND_FILE "by-hand.csv"
#define POLICY_FILE "policy.ini"
#define ROSTER_FILE "roster.csv"
#define RESULT_FILE "result.json"
#define WRITTEN_FILE "written.json"

/* Takes a folder that is new, empty or an earlier batch of this lab, for as long as this process
 * lives. It counts as unfinished until marks_finish. */
bool marks_begin(const char *folder, uint8_t lab, Problem *problem);
void marks_finish(const char *folder);

/* Reads the summary of a finished one, for the caller to release. Returns NULL on failure. */
json_t *marks_read(const char *folder, Problem *problem);

/* The summary of the last batch that finished there, or NULL if there is none. */
json_t *marks_read_earlier(const char *folder, uint8_t lab);

/* Removes what a batch stored for one student, and leaves any file that staff put beside it. */
void marks_remove_student(const char *folder, const Student *student);

/* students/FOLDER/NAME */
const char *marks_student_path(const char *folder, const Student *student, const char *name);
const char *marks_feedback_path(const char *folder, const Student *student);

/* The file appears whole or not at all. */
bool marks_write_json(const char *path, const json_t *document, Problem *problem);

#endif
