#include "grader/course/source_set.h"

#include "base/integers.h"
#include "grader/os/path_lookup.h"
#include "grader/os/text.h"
#include "text/c_source.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The file whose #includes are being followed. */
typedef struct {
    SourceSet *set;
    const char *common;
    const char *folder; /* below the root */
    bool has_failed;
    Problem *problem;
} Includer;

char *source_read(const char *path, Problem *problem) {
    size_t size = 0;
    char *text = file_read(path, MAX_SOURCE_BYTES, &size, problem);
    if (text == NULL && size > MAX_SOURCE_BYTES) {
        problem_set(problem, "it is over the limit of %d KB", MAX_SOURCE_BYTES / 1024);
    } else if (text == NULL) {
        const Problem whole = *problem;
        const char *cause = strrchr(whole.text, ':');
        problem_set(problem, "it does not open%s", cause != NULL ? cause : "");
    } else if (!c_source_normalize(&text, &size, problem)) {
        free(text);
        return NULL;
    }
    return text;
}

bool source_find_course_header(const char *common, const char *name, const char **found) {
    static const char folder[] = "/common/";
    const char *through = strstr(name, folder);
    return path_find_any_case(common, through != NULL ? through + strlen(folder) : name, found);
}

static void rename_include(Include *include, const char *name) {
    if (strlen(name) < sizeof include->name) {
        memcpy(include->name, name, strlen(name) + 1);
    }
}

/* <Stdio.h> compiles on macOS and Windows. */
static void respell_standard_header(Include *include) {
    static const char *const headers[] = {
        "assert.h", "ctype.h",   "errno.h",  "float.h",  "inttypes.h", "limits.h", "math.h",
        "stdarg.h", "stdbool.h", "stddef.h", "stdint.h", "stdio.h",    "stdlib.h", "string.h"};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        if (strcasecmp(include->name, headers[i]) == 0) {
            rename_include(include, headers[i]);
        }
    }
}

static bool add_file(SourceSet *set, const char *name, Problem *problem) {
    for (size_t i = 0; i < set->count; i++) {
        if (strcmp(set->files[i].name, name) == 0) {
            return true;
        }
    }
    if (set->count == MAX_SET_FILES) {
        return problem_set(problem, "%.600s includes over the limit of %d files",
                           path_join(set->root, set->files[0].name), MAX_SET_FILES - 1);
    }
    char *copy = strdup(name);
    if (copy == NULL) {
        return problem_set(problem, "out of memory");
    }
    set->files[set->count++] = (SourceFile){.name = copy};
    return true;
}

/* The path from one folder below the root to a file below it. */
static const char *path_from(const char *folder, const char *file) {
    const char *up = "";
    const char *shared = text_format("%s/", folder);
    while (strcmp(shared, "./") != 0 && !text_starts(file, shared)) {
        folder = path_parent(folder);
        shared = text_format("%s/", folder);
        up = text_format("%s../", up);
    }
    return text_format("%s%s", up, strcmp(shared, "./") == 0 ? file : file + strlen(shared));
}

static void follow_include(void *context, Include *include) {
    Includer *includer = context;
    SourceSet *set = includer->set;
    const char *own;
    const char *header;
    const bool is_own =
        include->is_quoted && include->name[0] != '/' &&
        path_find_any_case(set->root, path_join(includer->folder, include->name), &own);
    if (includer->common != NULL &&
        source_find_course_header(includer->common, include->name, &header)) {
        rename_include(include, header);
        set->differs_from_disk |= is_own;
    } else if (is_own) {
        rename_include(include, path_from(includer->folder, own));
        includer->has_failed = includer->has_failed || !add_file(set, own, includer->problem);
    } else {
        respell_standard_header(include);
    }
}

static bool file_holds(const char *path, const char *text) {
    size_t size = 0;
    Problem ignored;
    char *bytes = file_read(path, MAX_SOURCE_BYTES, &size, &ignored);
    const bool holds = bytes != NULL && size == strlen(text) && memcmp(bytes, text, size) == 0;
    free(bytes);
    return holds;
}

static bool read_file(SourceSet *set, SourceFile *file, const char *common, Problem *problem) {
    const char *path = path_join(set->root, file->name);
    Problem why;
    char *text = source_read(path, &why);
    if (text == NULL) {
        return problem_set(problem, "cannot read %.600s: %.300s", path, why.text);
    }
    Includer includer = {set, common, path_parent(file->name), .problem = problem};
    file->text = c_source_map_includes(text, follow_include, &includer);
    free(text);
    if (file->text == NULL) {
        return problem_set(problem, "out of memory");
    }
    set->differs_from_disk |= !file_holds(path, file->text);
    return !includer.has_failed;
}

bool source_set_read(SourceSet *set, const char *lab_file, const char *common, Problem *problem) {
    const char *folder = path_parent(lab_file);
    *set = (SourceSet){.root = path_parent(folder)};
    bool is_read = add_file(set, path_join(path_name(folder), path_name(lab_file)), problem);
    for (size_t i = 0; is_read && i < set->count; i++) {
        is_read = read_file(set, &set->files[i], common, problem);
    }
    return is_read;
}

void source_set_free(SourceSet *set) {
    for (size_t i = 0; i < set->count; i++) {
        free(set->files[i].name);
        free(set->files[i].text);
    }
    set->count = 0;
}

bool source_set_write(const SourceSet *set, const char *folder, Problem *problem) {
    for (const SourceFile *file = set->files; file < set->files + set->count; file++) {
        if (!file_write(path_join(folder, file->name), file->text, strlen(file->text), problem)) {
            return false;
        }
    }
    return true;
}
