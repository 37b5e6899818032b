#include "grader/class/likeness.h"

#include "base/integers.h"
#include "grader/course/starters.h"
#include "text/encoding.h"

#include <stdlib.h>
#include <string.h>

/* Returns `at` if no comment or space starts there. */
static const char *past_gap(const char *at) {
    if (text_starts(at, "//")) {
        return at + strcspn(at, "\n");
    }
    if (text_starts(at, "/*")) {
        const char *end = strstr(at + 2, "*/");
        return end != NULL ? end + 2 : at + strlen(at);
    }
    return encoding_past_mark(at + strspn(at, " \t\r\n\f\v\\"));
}

/* Past one byte, or past a whole string or character, in which nothing is a comment. */
static const char *past_piece(const char *at) {
    const char quote = *at++;
    if (quote != '"' && quote != '\'') {
        return at;
    }
    while (*at != '\0' && *at != '\n' && *at != quote) {
        at += *at == '\\' && at[1] != '\0' ? 2 : 1;
    }
    return at + (*at == quote);
}

Hash likeness_of(const char *path) {
    size_t size = 0;
    Problem ignored;
    char *text = file_read(path, MAX_SOURCE_BYTES, &size, &ignored);
    Hash hash = text != NULL ? HASH_START : 0;
    for (const char *at = text; at != NULL && *at != '\0';) {
        const char *end = past_gap(at);
        if (end == at) {
            end = past_piece(at);
            hash = hash_bytes(hash, (const uint8_t *)at, (size_t)(end - at));
        }
        at = end;
    }
    free(text);
    return hash;
}

const char *likeness_in_course(const Home *home, ModuleId module, Hash likeness) {
    const struct {
        const char *name;
        Path path;
    } known[] = {
        {"starter", starter_path(home, module)},
        {"reference", sources_module_file(home_path(home, "solutions").text, "", module)},
        {"alternative",
         sources_module_file(home_path(home, "solutions").text, "alternative/", module)},
    };
    for (size_t i = 0; likeness != 0 && i < COUNT_OF(known); i++) {
        if (likeness_of(known[i].path.text) == likeness) {
            return known[i].name;
        }
    }
    return NULL;
}
