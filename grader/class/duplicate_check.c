#include "grader/class/duplicate_check.h"

#include "base/integers.h"
#include "grader/course/starters.h"
#include "text/c_source.h"

#include <stdlib.h>
#include <string.h>

static void fold_name(void *context, Include *include) {
    (void)context;
    for (char *letter = include->name; *letter != '\0'; letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    }
}

Hash normalised_hash_of(const char *path) {
    Problem ignored;
    char *saved = source_read(path, &ignored);
    char *text = saved != NULL ? c_source_map_includes(saved, fold_name, NULL) : NULL;
    Hash hash = text != NULL ? HASH_START : 0;
    for (const char *at = text; at != NULL && *at != '\0';) {
        const size_t gap = c_source_comment_length(at) + strspn(at, " \t\n\f\v\\");
        const size_t literal = c_source_literal_length(at);
        const size_t kept = gap > 0 ? 0 : literal > 0 ? literal : 1;
        hash = kept > 0 ? hash_bytes(hash, (const uint8_t *)at, kept) : hash;
        at += gap + kept;
    }
    free(text);
    free(saved);
    return hash;
}

const char *duplicate_in_course(const Home *home, ModuleId module, Hash normalised_hash) {
    const struct {
        const char *name;
        const char *path;
    } known[] = {
        {"starter", starter_path(home, module)},
        {"reference", sources_module_file(home_path(home, "solutions"), "", module)},
        {"alternative", sources_module_file(home_path(home, "solutions"), "alternative/", module)},
    };
    for (size_t i = 0; normalised_hash != 0 && i < COUNT_OF(known); i++) {
        if (normalised_hash_of(known[i].path) == normalised_hash) {
            return known[i].name;
        }
    }
    return NULL;
}
