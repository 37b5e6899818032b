#include "grader/class/rank.h"

#include "base/integers.h"
#include "grader/course/labs.h"
#include "grader/os/text.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

/* Finds the first match of a pattern, whatever the case. Returns false if there is none. */
static bool find_pattern(const char *pattern, const char *text, regmatch_t *groups, size_t count) {
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_ICASE) != 0) {
        return false;
    }
    const bool is_found = regexec(&compiled, text, count, groups, 0) == 0;
    regfree(&compiled);
    return is_found;
}

Path rank_plain_name(const char *label) {
    const char *name = path_name(label);
    regmatch_t groups[4];
    if (!find_pattern("(-[0-9]{1,2}| ?\\([0-9]+\\))*(\\.[a-z]+)(\\.txt)?$", name, groups,
                      COUNT_OF(groups))) {
        return path_format("%s", name);
    }
    return path_format("%.*s%.*s", (int)groups[0].rm_so, name,
                       (int)(groups[2].rm_eo - groups[2].rm_so), name + groups[2].rm_so);
}

uint8_t rank_lab_folder(const char *label) {
    const Path parent = path_parent(label);
    uint8_t lab = 0;
    while (lab < LAB_COUNT && strcmp(path_name(parent.text), lab_get(lab)->folder) != 0) {
        lab++;
    }
    return lab;
}

bool rank_is_courses(const char *label) {
    static const char *const folders[] = {"/solutions/", "/build/", "/common/",  "/grader/",
                                          "/docs/",      "/tests/", "/sockets/", "/alternative/"};
    const Path path = path_format("/%s", label);
    bool is = false;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        is = is || strstr(path.text, folders[i]) != NULL;
    }
    return is;
}

/* The greatest number in "ping-2.c", "handin (2).zip", "attempt 2/" or "v2/"; or 0. */
static int64_t attempt_of(const char *label) {
    int64_t attempt = 0;
    regmatch_t groups[5];
    while (find_pattern("(-|\\(|(^|[^a-z])(attempt|try|version|v)[ _-]?)([0-9]{1,2})[)./]", label,
                        groups, COUNT_OF(groups))) {
        attempt = int_max(attempt, strtol(label + groups[4].rm_so, NULL, 10));
        label += groups[0].rm_eo;
    }
    return attempt;
}

/* Files that were copied or unpacked together are moments apart, in no order that means anything.
 */
static int64_t time_between(time_t a, time_t b) {
    enum { LEAST_SECONDS = 60 };
    return int_abs((int64_t)a - b) >= LEAST_SECONDS ? (int64_t)a - b : 0;
}

int rank_compare(const Find *a, Fit a_fit, const Find *b, Fit b_fit, const char **why) {
    const struct {
        int64_t lead;
        const char *why;
    } tests[] = {
        {rank_is_courses(b->label) - rank_is_courses(a->label), "is where students work"},
        {(b_fit == FIT_AS_STARTER) - (a_fit == FIT_AS_STARTER), "is not the untouched starter"},
        {(int)a_fit - (int)b_fit, "has the right name"},
        {a->attachment - b->attachment, "was uploaded later"},
        {attempt_of(a->label) - attempt_of(b->label), "has the higher number"},
        {time_between(a->uploaded, b->uploaded), "is newer"},
        {(rank_lab_folder(a->label) < LAB_COUNT) - (rank_lab_folder(b->label) < LAB_COUNT),
         "is in its lab's folder"},
        {time_between(a->saved, b->saved), "is newer"},
    };
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        if (tests[i].lead != 0) {
            *why = tests[i].why;
            return tests[i].lead > 0 ? 1 : -1;
        }
    }
    return 0;
}
