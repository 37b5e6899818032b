/* Picks one file out of all its versions, and notes the reason. */
#ifndef GRADER_CLASS_DOWNLOAD_SELECTION_H
#define GRADER_CLASS_DOWNLOAD_SELECTION_H

#include "grader/class/download/rank.h"

enum { MAX_CANDIDATES = 32 };

/* All zeros is empty. */
typedef struct {
    size_t count;
    bool has_overflowed; /* one that might be the best did not fit */
    Candidate list[MAX_CANDIDATES];
} Candidates;

typedef struct {
    const Candidate *best;   /* points into the Candidates; NULL if there are none */
    bool is_unclear;         /* another differs from it, and may equally be meant */
    bool has_other_versions; /* of the student's own, that were passed over */
} Selection;

/* The `text` of a candidate that is C code. */
Hash selection_hash_code(const UploadedFile *find);

void selection_add(Candidates *candidates, Candidate candidate);

/* Adds a line to `notes` for each version that differs from the best. */
Selection selection_make(const Candidates *candidates, json_t *notes);

#endif
