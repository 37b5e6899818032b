#include "grader/compile/dependencies.h"

#include "grader/course/source_set.h"
#include "grader/os/path_lookup.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char *list_path(const Job *job) {
    return path_join(job->sandbox.scratch, "dependencies");
}

void dependencies_request(Job *job) {
    args_add_words(&job->args, "-MD -MT object -MF");
    args_add(&job->args, system_absolute_for_child(list_path(job)));
}

/* Takes the next word of a make rule, in which "\ ", "\#" and "$$" each stand for one character. */
static bool take_word(const char **rest, GString *word) {
    const char *at = *rest + strspn(*rest, " \n");
    g_string_truncate(word, 0);
    for (; *at != '\0' && *at != ' ' && *at != '\n'; at++) {
        at += text_starts(at, "\\ ") || text_starts(at, "\\#") || text_starts(at, "$$");
        g_string_append_c(word, *at);
    }
    *rest = at;
    return word->len > 0;
}

void dependencies_forbid_reference(Job *job, const Home *home) {
    if (job->end != JOB_SUCCEEDED) {
        return;
    }
    size_t size = 0;
    Problem problem;
    char *rule = file_read(list_path(job), MAX_SOURCE_BYTES, &size, &problem);
    if (rule == NULL) {
        job->end = JOB_NOT_RUN;
        snprintf(job->output, sizeof job->output, "%s", problem.text);
        return;
    }
    const char *solutions = home_path(home, "solutions");
    g_autoptr(GString) file = g_string_new(NULL);
    for (const char *rest = rule; job->end == JOB_SUCCEEDED && take_word(&rest, file);) {
        if (path_resolves_inside(solutions, file->str)) {
            job->end = JOB_FAILED;
            snprintf(job->output, sizeof job->output,
                     "It includes %s, which is part of the reference solutions.\n", file->str);
        }
    }
    free(rule);
}
