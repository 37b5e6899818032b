/* Adds a download to a marks folder that may have results in it already. Students who are not in
 * the download keep their results, and nobody's folder changes its name. */
#ifndef GRADER_CLASS_REGRADE_H
#define GRADER_CLASS_REGRADE_H

#include "grader/class/download/download.h"

typedef struct {
    Student *students; /* those who have a result from an earlier run */
    json_t *marks;     /* an array, with each one's entry in batch.json */
    size_t count;
    const json_t *unmatched; /* the lines of that run, which last as long as its summary */
} EarlierResults;

/* `summary` is that folder's batch.json, or NULL. They must be freed even after a failure. */
bool earlier_results_read(EarlierResults *earlier, const json_t *summary, const char *folder,
                          Problem *problem);
void earlier_results_free(EarlierResults *earlier);

/* Opens what `batch` was given, as download_open does. It may also be a single upload that has a
 * course system's name. If `who` is not NULL, it names one student by their id, name or
 * folder, and `path` is either their work or a download that has it. Sets `only` to that student's
 * place in the download, or else to SIZE_MAX. */
bool regrade_open(Download *download, const EarlierResults *earlier, const char *path,
                  const char *who, const char *scratch, size_t *only, Problem *problem);

/* Gives the download's students the folders that they had, and new ones names that are free. */
bool regrade_name_folders(Download *download, const EarlierResults *earlier, Problem *problem);

/* That student's entry in the last batch.json, or NULL. */
const json_t *earlier_results_find(const EarlierResults *earlier, const Student *student);

/* Appends to `students` each earlier student who is not among the first `count`, and returns the
 * new count. There must be room for them all. */
size_t regrade_keep_others(Student *students, size_t count, const EarlierResults *earlier);

/* Adds to an array of lines about unmatched files each earlier one that it lacks. */
void regrade_keep_unmatched(json_t *lines, const EarlierResults *earlier);

#endif
