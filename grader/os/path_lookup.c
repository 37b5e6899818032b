#include "grader/os/path_lookup.h"

#include "grader/os/folder_list.h"
#include "grader/os/text.h"
#include "grader/os/tree.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

const char *path_normalize(const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", 0);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **part = parts; *part != NULL; part++) {
        if (strcmp(*part, "..") == 0 && kept->len > 0 &&
            strcmp(kept->pdata[kept->len - 1], "..") != 0) {
            g_ptr_array_remove_index(kept, kept->len - 1);
        } else if (**part != '\0' && strcmp(*part, ".") != 0) {
            g_ptr_array_add(kept, *part);
        }
    }
    g_ptr_array_add(kept, NULL);
    g_autofree char *joined = g_strjoinv("/", (char **)kept->pdata);
    return text_format("%s%s", path[0] == '/' ? "/" : joined[0] == '\0' ? "." : "", joined);
}

bool path_stays_inside(const char *normalized) {
    return normalized[0] != '\0' && normalized[0] != '/' && strcmp(normalized, ".") != 0 &&
           strcmp(normalized, "..") != 0 && !text_starts(normalized, "../");
}

/* NULL if the text is not UTF-8. */
static char *fold_case(const char *text) {
    return (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)text);
}

bool path_equals_any_case(const char *a, const char *b) {
    if (g_str_is_ascii(a) && g_str_is_ascii(b)) {
        return strcasecmp(a, b) == 0;
    }
    char *folded[] = {fold_case(a), fold_case(b)};
    const bool are_equal = strcmp(a, b) == 0 || (folded[0] != NULL && folded[1] != NULL &&
                                                 strcmp(folded[0], folded[1]) == 0);
    free(folded[0]);
    free(folded[1]);
    return are_equal;
}

/* The name of the one entry that matches. It is NULL if none does, or if two do. */
static const char *entry_in_any_case(const char *folder, const char *name) {
    if (g_file_test(path_join(folder, name), G_FILE_TEST_EXISTS)) {
        return name;
    }
    g_autoptr(GPtrArray) names = folder_names(folder);
    const char *match = NULL;
    size_t matches = 0;
    for (guint i = 0; names != NULL && i < names->len; i++) {
        if (path_equals_any_case(names->pdata[i], name)) {
            match = ++matches == 1 ? text_keep(names->pdata[i]) : NULL;
        }
    }
    return match;
}

bool path_find_any_case(const char *folder, const char *relative, const char **found) {
    const char *normalized = path_normalize(relative);
    if (!path_stays_inside(normalized)) {
        return false;
    }
    g_auto(GStrv) parts = g_strsplit(normalized, "/", 0);
    *found = ".";
    for (char **part = parts; *part != NULL; part++) {
        const char *entry = entry_in_any_case(path_join(folder, *found), *part);
        if (entry == NULL) {
            return false;
        }
        *found = path_join(*found, entry);
    }
    return is_file(path_join(folder, *found));
}

bool path_resolves_inside(const char *folder, const char *path) {
    char *target = realpath(path, NULL);
    const bool is_inside = target != NULL && tree_holds(folder, target);
    free(target);
    return is_inside;
}
