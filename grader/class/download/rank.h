/* Which of two versions of a file is the one that a student meant to hand in. */
#ifndef GRADER_CLASS_DOWNLOAD_RANK_H
#define GRADER_CLASS_DOWNLOAD_RANK_H

#include "grader/class/download/uploaded_files.h"

/* An uploaded file that may be the one that is being looked for. */
typedef struct {
    const UploadedFile *find;
    Hash text;          /* equal for versions that differ only in how they were saved */
    bool is_starter;    /* the student has not changed it */
    bool is_renamed;    /* it was recognized by something other than its name */
    bool is_in_folder;  /* it is in the folder where that file belongs */
    bool is_in_place;   /* it has exactly that file's path in a course tree */
    size_t root_length; /* if so, how much of its label is the root of that tree */
} Candidate;

/* Positive if `a` is the one, negative if `b` is, and 0 if nothing says, or the signs disagree.
 * Unless it is 0, `why` is set to words about the better one. The order is not transitive. */
int rank_compare(const Candidate *a, const Candidate *b, const char **why);

/* Whether `a` is from a later upload than `b`, or from a later one of some numbered attempts. */
bool rank_is_later_attempt(const UploadedFile *a, const UploadedFile *b);

#endif
