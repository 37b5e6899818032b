#include "grader/class/download/upload_path.h"

#include "base/integers.h"
#include "grader/course/labs.h"
#include "grader/os/text.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

const char *upload_path_plain_name(const char *path) {
    const char *name = path_name(path);
    regmatch_t groups[3];
    if (!find_pattern("(-[0-9]{1,2}| ?\\([0-9]+\\))*(\\.[a-z]+)(-[0-9]{1,2})?(\\.txt)?$", name,
                      groups, COUNT_OF(groups))) {
        return text_keep(name);
    }
    return text_format("%.*s%.*s", (int)groups[0].rm_so, name,
                       (int)(groups[2].rm_eo - groups[2].rm_so), name + groups[2].rm_so);
}

uint8_t upload_path_lab_folder(const char *path) {
    const char *parent = path_parent(path);
    uint8_t lab = 0;
    while (lab < LAB_COUNT && strcasecmp(path_name(parent), lab_get(lab)->folder) != 0) {
        lab++;
    }
    return lab;
}

uint8_t upload_path_lab(const char *path) {
    uint8_t innermost = LAB_COUNT;
    for (const char *part = path; *part != '\0';) {
        for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
            const char *folder = lab_get(lab)->folder;
            innermost = strncasecmp(part, folder, strlen(folder)) == 0 ? lab : innermost;
        }
        part += strcspn(part, "/");
        part += *part == '/';
    }
    return innermost;
}

uint8_t upload_path_lab_mentioned(const char *path) {
    regmatch_t groups[2];
    return find_pattern("^.*lab[ _-]?([0-9]{1,2})[^0-9]", path, groups, COUNT_OF(groups))
               ? (uint8_t)int_min(strtol(path + groups[1].rm_so, NULL, 10), LAB_COUNT)
               : LAB_COUNT;
}

size_t upload_path_root_length(const char *path) {
    const char *lab_folder = path_parent(path);
    const char *above = path_parent(lab_folder);
    const char *top = strcasecmp(path_name(above), "labs") == 0 ? above : lab_folder;
    return (size_t)(path_name(top) - top);
}

size_t upload_path_shared_length(const char *a, const char *b) {
    size_t shared = 0;
    for (size_t i = 0; a[i] != '\0' && a[i] == b[i]; i++) {
        shared = a[i] == '/' ? i + 1 : shared;
    }
    return shared;
}

bool upload_path_is_backup(const char *path) {
    return find_pattern("(^|[^a-z])(backups?|bak|copy|old|older|orig|original|previous)([^a-z]|$)",
                        path, NULL, 0);
}

VersionNumber upload_path_version(const char *path) {
    const char *first = text_format("%.*s", (int)strcspn(path, "/"), path);
    regmatch_t groups[5];
    if (find_pattern("(lab|part)-[0-9]+(\\..*)?$", first, NULL, 0) ||
        !find_pattern("(-|\\(|(^|[^a-z])(attempt|try|submission|version|v)[ "
                      "_]?)([0-9]{1,2})\\)?(\\.[a-z.]+)?$",
                      first, groups, COUNT_OF(groups))) {
        return (VersionNumber){.number = -1};
    }
    return (VersionNumber){(int)strtol(first + groups[4].rm_so, NULL, 10), (size_t)groups[4].rm_so};
}

int upload_path_download_number(const char *name) {
    regmatch_t groups[2];
    return find_pattern("\\(([0-9]{1,2})\\)(\\..*)?$", name, groups, COUNT_OF(groups))
               ? (int)strtol(name + groups[1].rm_so, NULL, 10)
               : 0;
}
