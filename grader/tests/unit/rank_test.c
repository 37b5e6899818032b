/* The order in which two versions of lab 0's file are compared. */
#include "grader/class/download/rank.h"

#include "base/integers.h"
#include "grader/class/download/upload_path.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

typedef enum { SAME_AGE, NEWER, UPLOADED_LATER } Age;

/* The age is that of the second file, against the first. */
typedef struct {
    char *first, *second;
    Age age;
} Pair;

static UploadedFile find_at(char *label, Age age) {
    const time_t time = age == NEWER ? 3600 : 0;
    return (UploadedFile){.label = label,
                          .nesting = strstr(label, ".zip/") != NULL,
                          .attachment = age == UPLOADED_LATER,
                          .uploaded = time,
                          .saved = time};
}

static Candidate candidate_of(const UploadedFile *find) {
    const bool is_in_folder = upload_path_lab_folder(find->label) == 0;
    return (Candidate){.find = find,
                       .is_renamed = strcmp(upload_path_plain_name(find->label), "ping.c") != 0,
                       .is_in_folder = is_in_folder,
                       .is_in_place = is_in_folder && strcmp(path_name(find->label), "ping.c") == 0,
                       .root_length = is_in_folder ? upload_path_root_length(find->label) : 0};
}

static void expect_order(const Pair *pairs, size_t count, int order) {
    for (const Pair *pair = pairs; pair < pairs + count; pair++) {
        const UploadedFile finds[] = {find_at(pair->first, SAME_AGE),
                                      find_at(pair->second, pair->age)};
        const Candidate first = candidate_of(&finds[0]);
        const Candidate second = candidate_of(&finds[1]);
        const char *why = NULL;
        if (rank_compare(&first, &second, &why) != order ||
            rank_compare(&second, &first, &why) != -order) {
            fail_msg("%s against %s is not %d", pair->first, pair->second, order);
        }
    }
}

static void a_backup_loses(void **state) {
    (void)state;
    static const Pair pairs[] = {
        {"labs/00-warmup/ping.c", "labs/00-warmup/ping-1.c", NEWER},
        {"labs/00-warmup/ping.c", "attempt 2/labs/00-warmup/ping.c", NEWER},
        {"labs/00-warmup/ping.c", "labs/00-warmup copy/ping.c", NEWER},
        {"00-warmup/ping.c", "v1/labs/00-warmup/ping.c", NEWER},
        {"me/labs/00-warmup/ping.c", "v1/ping.c", NEWER},
        {"me/labs/00-warmup/ping.c", "me copy/labs/00-warmup/ping.c", NEWER},
        {"me-1/labs/00-warmup/ping.c", "me-1/v2/labs/00-warmup/ping.c", NEWER},
        {"handin.zip/00-warmup/ping.c", "ping.c", SAME_AGE},
        {"handin.zip/00-warmup/ping.c", "ping-1.c", NEWER},
        {"old/ping.c", "old/old/ping.c", NEWER},
        {"ping.c", "ping_old.c", UPLOADED_LATER},
    };
    expect_order(pairs, COUNT_OF(pairs), 1);
}

static void a_later_attempt_wins(void **state) {
    (void)state;
    static const Pair pairs[] = {
        {"handin.zip/00-warmup/ping.c", "ping-1.c", UPLOADED_LATER},
        {"attempt 9/labs/00-warmup/ping.c", "attempt 10/ping.c", SAME_AGE},
        {"handin.zip/00-warmup/ping.c", "handin (1).zip/00-warmup/ping.c", NEWER},
        {"ping-1.c", "ping-2.c", SAME_AGE},
        {"ping.c", "ping-1.c", NEWER},
    };
    expect_order(pairs, COUNT_OF(pairs), -1);
}

static void nothing_else_is_guessed(void **state) {
    (void)state;
    static const Pair pairs[] = {
        {"ping.c", "ping-1.c", SAME_AGE},
        {"ping.c", "final.c", UPLOADED_LATER},
        {"old/ping.c", "final.c", SAME_AGE},
        {"lab-3/ping.c", "lab-4/ping.c", SAME_AGE},
        {"me/labs/00-warmup/ping.c", "v1/labs/00-warmup/ping.c", NEWER},
        {"v1/labs/00-warmup/ping.c", "ping.c", SAME_AGE},
        {"00-warmup/ping.c", "me/labs/00-warmup/ping.c", SAME_AGE},
        {"handin.zip/00-warmup/ping.c", "ping.c", NEWER},
        {"handin.zip/00-warmup/ping.c", "backup.zip/00-warmup/ping.c", UPLOADED_LATER},
    };
    expect_order(pairs, COUNT_OF(pairs), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_backup_loses),
        cmocka_unit_test(a_later_attempt_wins),
        cmocka_unit_test(nothing_else_is_guessed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
