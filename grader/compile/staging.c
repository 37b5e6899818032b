#include "grader/compile/staging.h"

#include "grader/compile/dialect.h"
#include "grader/course/source_set.h"
#include "grader/os/text.h"

#include <stdlib.h>
#include <string.h>

static Path copy_root(const Job *job) {
    return path_join(job->sandbox.scratch.text, "source");
}

static void add_path(Args *args, const char *path) {
    args_add(args, path_format("%s%s", path[0] == '-' ? "./" : "", path).text);
}

static bool add_copy(Job *job, const SourceSet *set, const char *source, Problem *problem) {
    const Path root = copy_root(job);
    const Path copy = path_join(root.text, set->files[0].name);
    args_add(&job->args, text_format("-ffile-prefix-map=%s=%s", root.text, set->root.text).text);
    /* What was not copied, such as a file that a macro names, is found beside the original. */
    args_add(&job->args, "-iquote");
    add_path(&job->args, path_parent(source).text);
    add_path(&job->args, copy.text);
    args_add(&job->sandbox.reads, copy.text);
    return source_set_write(set, root.text, problem);
}

bool staging_add_source(Job *job, const Home *home, const char *source, Problem *problem) {
    SourceSet set;
    const Path common = home_path(home, "common");
    bool is_added = source_set_read(&set, source, common.text, problem) &&
                    dialect_adjust(&set, common.text, problem);
    args_add_words(&job->args, "-x c"); /* since ping.C would be C++ */
    args_add_words(&job->args,
                   is_added && dialect_needs_default_source(&set) ? "-D_DEFAULT_SOURCE=" : "");
    if (is_added && set.differs_from_disk) {
        is_added = add_copy(job, &set, source, problem);
    } else {
        add_path(&job->args, source);
    }
    source_set_free(&set);
    return is_added;
}

void staging_restore_paths(Job *job, const char *source) {
    const Path copies = path_format("%s/", copy_root(job).text);
    const Path originals = path_join(path_parent(path_parent(source).text).text, "");
    char *output = strdup(job->output);
    if (output == NULL) {
        return;
    }
    size_t size = 0;
    for (const char *rest = output; rest != NULL && size < sizeof job->output;) {
        const char *path = strstr(rest, copies.text);
        const int length = path != NULL ? (int)(path - rest) : (int)strlen(rest);
        size += (size_t)snprintf(job->output + size, sizeof job->output - size, "%.*s%s", length,
                                 rest, path != NULL ? originals.text : "");
        rest = path != NULL ? path + strlen(copies.text) : NULL;
    }
    free(output);
}
