#include "grader/class/download/rank.h"

#include "base/integers.h"
#include "grader/class/download/upload_path.h"

#include <string.h>
#include <strings.h>

/* What one rule says of `a` against `b`. */
typedef enum { VERDICT_NONE, VERDICT_BETTER, VERDICT_UNCLEAR } Verdict;

typedef struct {
    Verdict (*judge)(const Candidate *a, const Candidate *b);
    const char *why;
} Rule;

static Verdict better_if(bool condition) {
    return condition ? VERDICT_BETTER : VERDICT_NONE;
}

/* A folder that both are in says nothing about either, so this is the rest of `a`'s path. */
static const char *own_path(const UploadedFile *a, const UploadedFile *b) {
    return a->label + upload_path_shared_length(a->label, b->label);
}

static bool is_backup_of(const Candidate *a, const Candidate *b) {
    return upload_path_is_backup(own_path(a->find, b->find)) &&
           !upload_path_is_backup(own_path(b->find, a->find));
}

static bool is_numbered(const Candidate *a, const Candidate *b) {
    return upload_path_version(own_path(a->find, b->find)).number >= 0;
}

/* Files that were copied or unpacked together are moments apart, in no meaningful order. */
static bool is_later(time_t a, time_t b) {
    enum { LEAST_SECONDS = 60 };
    return difftime(a, b) >= LEAST_SECONDS;
}

/* Both need a number: ping-1.c may be a backup of ping.c, or a correction of it. */
static bool has_higher_number(const UploadedFile *a, const UploadedFile *b) {
    const VersionNumber first = upload_path_version(own_path(a, b));
    const VersionNumber second = upload_path_version(own_path(b, a));
    return second.number >= 0 && first.number > second.number &&
           first.stem_length == second.stem_length &&
           strncasecmp(own_path(a, b), own_path(b, a), first.stem_length) == 0;
}

bool rank_is_later_attempt(const UploadedFile *a, const UploadedFile *b) {
    return a->attachment != b->attachment ? a->attachment > b->attachment : has_higher_number(a, b);
}

static Verdict by_owner(const Candidate *a, const Candidate *b) {
    return better_if(a->find->owner < b->find->owner);
}

static Verdict by_editing(const Candidate *a, const Candidate *b) {
    return better_if(!a->is_starter && b->is_starter);
}

/* Canvas also numbers the files of one submission, so ping_old.c may well come after ping.c. */
static Verdict by_backup_file(const Candidate *a, const Candidate *b) {
    return better_if(!a->is_renamed && b->is_renamed && is_backup_of(b, a));
}

static Verdict later_unless_doubtful(const Candidate *a, const Candidate *b) {
    return (a->is_renamed && !b->is_renamed) || is_backup_of(a, b) ? VERDICT_UNCLEAR
                                                                   : VERDICT_BETTER;
}

static Verdict by_upload(const Candidate *a, const Candidate *b) {
    return a->find->attachment > b->find->attachment ? later_unless_doubtful(a, b) : VERDICT_NONE;
}

static Verdict by_number(const Candidate *a, const Candidate *b) {
    return has_higher_number(a->find, b->find) ? later_unless_doubtful(a, b) : VERDICT_NONE;
}

static bool has_labs_folder(const Candidate *in_place) {
    static const char labs[] = "labs/";
    return strncasecmp(in_place->find->label + in_place->root_length, labs, strlen(labs)) == 0;
}

static bool is_in_tree_of(const Candidate *a, const Candidate *in_place) {
    return strncmp(a->find->label, in_place->find->label, in_place->root_length) == 0;
}

/* Whatever else is inside a course tree is a backup, even a whole copy of the tree. */
static Verdict by_enclosing_tree(const Candidate *a, const Candidate *b) {
    if (!a->is_in_place || !is_in_tree_of(b, a)) {
        return VERDICT_NONE;
    }
    if (!b->is_in_place) {
        return VERDICT_BETTER;
    }
    if (a->root_length == b->root_length) {
        return better_if(has_labs_folder(a) && !has_labs_folder(b));
    }
    /* 00-warmup/ beside netlab/labs/00-warmup/: either may be a copy of the other. */
    const bool is_beside_a_checkout = !has_labs_folder(a) && has_labs_folder(b) &&
                                      !is_backup_of(b, a) && !is_numbered(b, a) &&
                                      b->find->nesting == a->find->nesting;
    return is_beside_a_checkout ? VERDICT_UNCLEAR : VERDICT_BETTER;
}

/* As a ping.c that was added after handin.zip, and may be a correction. */
static bool was_added_beside(const UploadedFile *file, const UploadedFile *archived) {
    return file->nesting == 0 && archived->nesting > 0 &&
           strchr(own_path(file, archived), '/') == NULL &&
           is_later(file->uploaded, archived->uploaded);
}

static Verdict by_place(const Candidate *a, const Candidate *b) {
    if (!a->is_in_place || b->is_in_place) {
        return VERDICT_NONE;
    }
    const bool is_rival = strcasecmp(path_name(a->find->label), path_name(b->find->label)) == 0 &&
                          !is_backup_of(b, a);
    const bool is_doubtful =
        is_backup_of(a, b) || (is_rival && !is_numbered(b, a) &&
                               (is_numbered(a, b) || was_added_beside(b->find, a->find)));
    return is_doubtful ? VERDICT_UNCLEAR : VERDICT_BETTER;
}

static Verdict by_name(const Candidate *a, const Candidate *b) {
    return better_if(!a->is_renamed && b->is_renamed);
}

static Verdict by_folder(const Candidate *a, const Candidate *b) {
    return better_if(a->is_in_folder && !b->is_in_folder);
}

static Verdict by_backup_name(const Candidate *a, const Candidate *b) {
    return better_if(is_backup_of(b, a));
}

/* Copying a tree gives its files new times, so of two trees only archives are compared by age. */
static Verdict by_age(const Candidate *a, const Candidate *b) {
    const UploadedFile *first = a->find;
    const UploadedFile *second = b->find;
    if (a->is_in_place || b->is_in_place) {
        return better_if(first->nesting > 0 && second->nesting > 0 &&
                         is_later(first->uploaded, second->uploaded));
    }
    return better_if(
        is_later(first->uploaded, second->uploaded) ||
        (!is_later(second->uploaded, first->uploaded) && is_later(first->saved, second->saved)));
}

enum { MAX_RULES_IN_STEP = 3 };

/* The first step that says anything decides. The rules within one step must agree. */
static const Rule steps[][MAX_RULES_IN_STEP] = {
    {{by_owner, "is where students work"}},
    {{by_editing, "is not the untouched starter"}},
    {{by_backup_file, "has the right name"}},
    {{by_upload, "was uploaded later"}},
    {{by_number, "has the higher number"}},
    {{by_enclosing_tree, "is at its proper path"}},
    {{by_place, "is at its proper path"}},
    {{by_name, "has the right name"},
     {by_folder, "is in the right folder"},
     {by_backup_name, "is not named as a backup"}},
    {{by_age, "is newer"}},
};

int rank_compare(const Candidate *a, const Candidate *b, const char **why) {
    for (size_t step = 0; step < COUNT_OF(steps); step++) {
        bool favours_a = false;
        bool favours_b = false;
        for (size_t i = 0; i < MAX_RULES_IN_STEP && steps[step][i].judge != NULL; i++) {
            const Verdict of_a = steps[step][i].judge(a, b);
            const Verdict of_b = steps[step][i].judge(b, a);
            if (of_a == VERDICT_UNCLEAR || of_b == VERDICT_UNCLEAR) {
                return 0;
            }
            *why = favours_a || favours_b ? *why : steps[step][i].why;
            favours_a |= of_a == VERDICT_BETTER;
            favours_b |= of_b == VERDICT_BETTER;
        }
        if (favours_a || favours_b) {
            return (int)favours_a - (int)favours_b;
        }
    }
    return 0;
}
