#include "grader/compile/dependencies.h"

#include "grader/course/source_set.h"
#include "grader/os/path_lookup.h"

#include <stdlib.h>
#include <string.h>

static Path list_path(const Job *job) {
    return path_join(job->sandbox.scratch.text, "dependencies");
}

void dependencies_request(Job *job) {
    args_add_words(&job->args, "-MD -MT object -MF");
    args_add(&job->args, system_absolute_for_child(list_path(job).text).text);
}

/* Takes the next word of a make rule, in which "\ ", "\#" and "$$" each stand for one character. */
static bool take_word(const char **rest, Path *word) {
    const char *at = *rest + strspn(*rest, " \n");
    size_t length = 0;
    for (; *at != '\0' && *at != ' ' && *at != '\n'; at++) {
        at += text_starts(at, "\\ ") || text_starts(at, "\\#") || text_starts(at, "$$");
        if (length + 1 < sizeof word->text) {
            word->text[length++] = *at;
        }
    }
    word->text[length] = '\0';
    *rest = at;
    return length > 0;
}

void dependencies_forbid_reference(Job *job, const Home *home) {
    if (job->end != JOB_SUCCEEDED) {
        return;
    }
    size_t size = 0;
    Problem problem;
    char *rule = file_read(list_path(job).text, MAX_SOURCE_BYTES, &size, &problem);
    if (rule == NULL) {
        job->end = JOB_NOT_RUN;
        snprintf(job->output, sizeof job->output, "%s", problem.text);
        return;
    }
    const Path solutions = home_path(home, "solutions");
    Path file;
    for (const char *rest = rule; job->end == JOB_SUCCEEDED && take_word(&rest, &file);) {
        if (path_resolves_inside(solutions.text, file.text)) {
            job->end = JOB_FAILED;
            snprintf(job->output, sizeof job->output,
                     "It includes %s, which is part of the reference solutions.\n", file.text);
        }
    }
    free(rule);
}
