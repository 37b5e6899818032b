/* Marks one student's hand-in, and stores the result, the files that were graded and the feedback.
 */
#ifndef GRADER_CLASS_MARKING_H
#define GRADER_CLASS_MARKING_H

#include "grader/class/download/download.h"
#include "grader/class/policy/policy.h"
#include "grader/course/home.h"

/* Its paths are absolute, since each hand-in is marked in a folder of its own. */
typedef struct {
    Home home;
    const Policy *policy;
    const Download *download;
    uint8_t lab;
    const char *out, *grading_dirs;
    bool has_own_seeds; /* or else all get `seed` */
    uint64_t seed;
    bool runs_experiments;
    bool is_for_one; /* the instructor named the student, so their upload is taken as it is */
    bool is_regrade; /* of only some students, whose uploads replace earlier ones for good */
} Marking;

#define NOT_IN_DOWNLOAD SIZE_MAX

typedef struct {
    const Student *student;
    size_t in_download; /* their place there; if NOT_IN_DOWNLOAD, their stored files are marked */
    const json_t *earlier; /* their entry in the last batch.json, or NULL */
} MarkingTask;

/* Does nothing if the stored result is of the same files, seed and course. It changes the current
 * folder, so call it in a process of its own. Returns false if the grader broke. */
bool marking_mark(const Marking *marking, const MarkingTask *task, Problem *problem);

/* Stores a result that says so, and gives no mark. */
bool marking_note_failure(const Marking *marking, const MarkingTask *task, const Problem *failure,
                          Problem *problem);

/* Where that student's hand-in is marked, for the caller to remove afterwards. */
const char *marking_grading_dir(const Marking *marking, const Student *student);

uint64_t marking_seed(const Marking *marking, const Student *student);

#endif
