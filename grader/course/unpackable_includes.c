#include "grader/course/unpackable_includes.h"

#include "grader/os/path_lookup.h"
#include "text/c_source.h"
#include "text/text_file.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* The file whose #includes are being visited. */
typedef struct {
    const Home *home;
    const SourceSet *set;
    const char *name; /* below the set's root */
    GString *message;
} Includer;

/* `list` has a file or a folder on each line. */
static bool is_listed_in(const Home *home, const char *list, const char *path) {
    TextFile file;
    bool is_listed = false;
    const bool is_open = text_file_open(&file, home_path(home, list), 1, &(Problem){""});
    for (const char *line = NULL;
         is_open && !is_listed && (line = text_file_next(&file)) != NULL;) {
        const char *entry = path_normalize(line);
        is_listed = strcmp(entry, path) == 0 || text_starts(path, text_format("%s/", entry));
    }
    text_file_close(&file);
    return is_listed;
}

static bool is_course_file(const Home *home, const char *path) {
    return !is_file(home_path(home, "grader/manifest.txt")) ||
           is_listed_in(home, "grader/manifest.txt", path) ||
           is_listed_in(home, "release.txt", path);
}

static bool is_left_out(const Includer *includer, const Include *include) {
    const Home *home = includer->home;
    const char *root = includer->set->root;
    const char *relative = path_join(path_parent(includer->name), include->name);
    const char *found;
    if (source_find_course_header(home_path(home, "common"), include->name, &found)) {
        return !is_course_file(home, path_join("common", found));
    }
    if (include->name[0] == '/') {
        return is_file(include->name);
    }
    return include->is_quoted && !path_find_any_case(root, relative, &found) &&
           is_file(path_join(root, relative));
}

static void visit_include(void *context, Include *include) {
    const Includer *includer = context;
    const char *path = path_join(includer->set->root, includer->name);
    if (is_left_out(includer, include)) {
        g_string_append_printf(
            includer->message,
            "The hand-in leaves out %s, which %s includes. Move that file into the lab's folder, "
            "and include it by its name alone. ",
            include->name, path);
    }
}

void omissions_describe(const Home *home, const Sources *sources, ModuleSet modules,
                        GString *message) {
    for (ModuleId id = 0; id < MODULE_COUNT; id++) {
        if ((modules & ~sources->borrowed & MODULE(id)) == 0) {
            continue;
        }
        SourceSet set;
        source_set_read(&set, sources->files[id], NULL, &(Problem){""});
        for (const SourceFile *file = set.files; file < set.files + set.count && file->text != NULL;
             file++) {
            free(c_source_map_includes(file->text, visit_include,
                                       &(Includer){home, &set, file->name, message}));
        }
        source_set_free(&set);
    }
}
