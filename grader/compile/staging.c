#include "grader/compile/staging.h"

#include "grader/compile/dialect.h"
#include "grader/course/source_set.h"
#include "grader/os/text.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char *copy_root(const Job *job) {
    return path_join(job->sandbox.scratch, "source");
}

static void add_path(Args *args, const char *path) {
    args_add(args, text_format("%s%s", path[0] == '-' ? "./" : "", path));
}

static bool add_copy(Job *job, const SourceSet *set, const char *source, Problem *problem) {
    const char *root = copy_root(job);
    const char *copy = path_join(root, set->files[0].name);
    args_add(&job->args, text_format("-ffile-prefix-map=%s=%s", root, set->root));
    /* What was not copied, such as a file that a macro names, is found beside the original. */
    args_add(&job->args, "-iquote");
    add_path(&job->args, path_parent(source));
    add_path(&job->args, copy);
    args_add(&job->sandbox.reads, copy);
    return source_set_write(set, root, problem);
}

bool staging_add_source(Job *job, const Home *home, const char *source, Problem *problem) {
    SourceSet set;
    const char *common = home_path(home, "common");
    bool is_added =
        source_set_read(&set, source, common, problem) && dialect_adjust(&set, common, problem);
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
    const char *originals = path_parent(path_parent(source));
    g_autoptr(GString) output = g_string_new(job->output);
    g_string_replace(output, text_format("%s/", copy_root(job)),
                     strcmp(originals, ".") == 0 ? "" : text_format("%s/", originals), 0);
    g_strlcpy(job->output, output->str, sizeof job->output);
}
