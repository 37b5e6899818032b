#include "net/formats/spec_files.h"

#include "net/formats/netem.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The first `length` bytes of `text`. */
typedef struct {
    const char *text;
    size_t length;
} Name;

static bool find(char path[SPEC_PATH_BYTES], const char *beside, Name name, const char *suffix) {
    while (name.length > 0 && name.text[0] == ' ') {
        name = (Name){name.text + 1, name.length - 1};
    }
    while (name.length > 0 && name.text[name.length - 1] == ' ') {
        name.length--;
    }
    const char *slash = name.text[0] != '/' ? strrchr(beside, '/') : NULL;
    const int folder_length = slash != NULL ? (int)(slash + 1 - beside) : 0;
    const int length = snprintf(path, SPEC_PATH_BYTES, "%.*s%.*s%s", folder_length, beside,
                                (int)name.length, name.text, suffix);
    return name.length > 0 && length < SPEC_PATH_BYTES && access(path, F_OK) == 0;
}

static bool has_suffix(const char *path, const char *suffix) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcmp(dot, suffix) == 0;
}

/* The first is the up, unless their names say otherwise. */
static bool find_pair(SpecFiles *files, const char *beside, Name left, Name right) {
    if (!find(files->first, beside, left, "") || !find(files->second, beside, right, "")) {
        return false;
    }
    const bool is_reversed = has_suffix(files->first, ".down") && has_suffix(files->second, ".up");
    return !is_reversed || find_pair(files, beside, right, left);
}

static bool find_named(SpecFiles *files, const char *beside, Name name) {
    files->second[0] = '\0';
    if (find(files->first, beside, name, "") ||
        (find(files->first, beside, name, ".up") && find(files->second, beside, name, ".down"))) {
        return true;
    }
    for (size_t at = 0; at < name.length; at++) {
        if (name.text[at] == ',' && find_pair(files, beside, (Name){name.text, at},
                                              (Name){name.text + at + 1, name.length - at - 1})) {
            return true;
        }
    }
    return false;
}

bool spec_files_find(SpecFiles *files, const char *text, const char *beside) {
    const size_t length = strlen(text);
    for (size_t end = length; end > 0 && length < SPEC_PATH_BYTES; end--) {
        const bool may_end_here = end == length || (text[end] == ' ' && netem_is_word(&text[end]));
        if (may_end_here && find_named(files, beside, (Name){text, end})) {
            files->words = &text[end];
            return true;
        }
    }
    return false;
}
