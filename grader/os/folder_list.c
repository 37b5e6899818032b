#include "grader/os/folder_list.h"

#include "grader/os/files.h"

#include <string.h>

static gint compare_bytes(gconstpointer a, gconstpointer b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *folder_names(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (entries == NULL) {
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; (name = g_dir_read_name(entries)) != NULL;) {
        g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_bytes);
    return names;
}

GPtrArray *folder_list(const char *folder, const char *suffix) {
    GPtrArray *paths = g_ptr_array_new();
    g_autoptr(GPtrArray) names = folder_names(folder);
    for (guint i = 0; names != NULL && i < names->len; i++) {
        const char *name = names->pdata[i];
        if (name[0] != '.' && g_str_has_suffix(name, suffix) && is_file(path_join(folder, name))) {
            g_ptr_array_add(paths, (gpointer)path_join(folder, name));
        }
    }
    return paths;
}
