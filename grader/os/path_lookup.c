#include "grader/os/path_lookup.h"

#include "grader/os/text.h"
#include "grader/os/tree.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

Path path_normalize(const char *path) {
    Path parts = path_of(path);
    Path normal = path_of(path[0] == '/' ? "/" : ".");
    char *rest = NULL;
    for (const char *part = strtok_r(parts.text, "/", &rest); part != NULL;
         part = strtok_r(NULL, "/", &rest)) {
        const char *last = path_name(normal.text);
        if (strcmp(part, "..") == 0 && strcmp(last, ".") != 0 && strcmp(last, "..") != 0) {
            normal = path_parent(normal.text);
        } else if (strcmp(part, ".") != 0) {
            normal = path_join(normal.text, part);
        }
    }
    return normal;
}

bool path_stays_inside(const char *normalized) {
    return normalized[0] != '\0' && normalized[0] != '/' && strcmp(normalized, ".") != 0 &&
           strcmp(normalized, "..") != 0 && !text_starts(normalized, "../");
}

/* NULL if the text is not UTF-8. */
static char *fold_case(const char *text) {
    return (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)text);
}

static bool is_ascii(const char *text) {
    while (*text != '\0' && (*text & 0x80) == 0) {
        text++;
    }
    return *text == '\0';
}

bool path_equals_any_case(const char *a, const char *b) {
    if (is_ascii(a) && is_ascii(b)) {
        return strcasecmp(a, b) == 0;
    }
    char *folded[] = {fold_case(a), fold_case(b)};
    const bool are_equal = strcmp(a, b) == 0 || (folded[0] != NULL && folded[1] != NULL &&
                                                 strcmp(folded[0], folded[1]) == 0);
    free(folded[0]);
    free(folded[1]);
    return are_equal;
}

/* The name of the one entry that matches. It is empty if none does, or if two do. */
static Path entry_in_any_case(const char *folder, const char *name) {
    struct stat status;
    if (stat(path_join(folder, name).text, &status) == 0) {
        return path_of(name);
    }
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return (Path){""};
    }
    Path match = {""};
    size_t matches = 0;
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        if (path_equals_any_case(entry->d_name, name)) {
            match = ++matches == 1 ? path_of(entry->d_name) : (Path){""};
        }
    }
    closedir(listing);
    return match;
}

bool path_find_any_case(const char *folder, const char *relative, Path *found) {
    Path parts = path_normalize(relative);
    if (!path_stays_inside(parts.text)) {
        return false;
    }
    *found = path_format(".");
    char *rest = NULL;
    for (const char *part = strtok_r(parts.text, "/", &rest); part != NULL;
         part = strtok_r(NULL, "/", &rest)) {
        const Path entry = entry_in_any_case(path_join(folder, found->text).text, part);
        if (entry.text[0] == '\0') {
            return false;
        }
        *found = path_join(found->text, entry.text);
    }
    return is_file(path_join(folder, found->text).text);
}

bool path_resolves_inside(const char *folder, const char *path) {
    char *target = realpath(path, NULL);
    const bool is_inside = target != NULL && tree_holds(folder, target);
    free(target);
    return is_inside;
}
