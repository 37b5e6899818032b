#include "grader/class/download/selection.h"

#include "grader/course/source_set.h"
#include "grader/output/json.h"

#include <stdlib.h>

Hash selection_hash_code(const UploadedFile *find) {
    Problem ignored;
    char *text = source_read(find->path, &ignored);
    const Hash hash = hash_text(HASH_START, text != NULL ? text : find->label);
    free(text);
    return hash;
}

static bool beats(const Candidate *a, const Candidate *b) {
    const char *why = NULL;
    return rank_compare(a, b, &why) > 0;
}

static bool is_beaten(const Candidates *candidates, const Candidate *candidate) {
    for (size_t i = 0; i < candidates->count; i++) {
        if (beats(&candidates->list[i], candidate)) {
            return true;
        }
    }
    return false;
}

/* When the list is full, a version that has already lost is left out. */
void selection_add(Candidates *candidates, Candidate candidate) {
    if (candidates->count < MAX_CANDIDATES) {
        candidates->list[candidates->count++] = candidate;
        return;
    }
    if (candidates->has_overflowed || is_beaten(candidates, &candidate)) {
        return;
    }
    for (size_t i = 0; i < candidates->count; i++) {
        if (beats(&candidate, &candidates->list[i])) {
            candidates->list[i] = candidate;
            return;
        }
    }
    candidates->has_overflowed = true;
}

/* The first that no other beats. If every one is beaten, the selection will be unclear. */
static const Candidate *find_best(const Candidates *candidates) {
    for (size_t i = 0; i < candidates->count; i++) {
        if (!is_beaten(candidates, &candidates->list[i])) {
            return &candidates->list[i];
        }
    }
    return candidates->count > 0 ? candidates->list : NULL;
}

/* Why the best, or an identical copy of it, beats `other`; or NULL if none does. */
static const char *reason_against(const Candidates *candidates, const Candidate *best,
                                  const Candidate *other) {
    const char *why = NULL;
    if (rank_compare(best, other, &why) > 0) {
        return why;
    }
    for (size_t i = 0; i < candidates->count; i++) {
        if (candidates->list[i].text == best->text &&
            rank_compare(&candidates->list[i], other, &why) > 0) {
            return why;
        }
    }
    return NULL;
}

Selection selection_make(const Candidates *candidates, json_t *notes) {
    Selection selection = {find_best(candidates), .is_unclear = candidates->has_overflowed};
    const Candidate *best = selection.best;
    if (best == NULL) {
        return selection;
    }
    if (candidates->has_overflowed) {
        notes_add(notes, "There are over %d versions of %.300s, and nothing says which is meant.",
                  MAX_CANDIDATES, best->find->label);
        return selection;
    }
    for (const Candidate *other = candidates->list; other < candidates->list + candidates->count;
         other++) {
        if (other->text == best->text || other->find->owner > best->find->owner) {
            continue;
        }
        const char *why = reason_against(candidates, best, other);
        if (why != NULL) {
            notes_add(notes, "Took %.300s and not %.300s, because it %s.", best->find->label,
                      other->find->label, why);
            selection.has_other_versions |= !other->is_starter;
        } else {
            notes_add(notes, "%.300s and %.300s differ, and nothing says which is meant.",
                      best->find->label, other->find->label);
            selection.is_unclear = true;
        }
    }
    return selection;
}
