#include "grader/gradebook/headings.h"

#include "base/integers.h"
#include "grader/class/sheet.h"
#include "grader/course/labs.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

/* Whether a folded text matches. If `last_group` is not NULL, it gets the pattern's last group. */
static bool matches(const char *pattern, const char *text, Name *last_group) {
    enum { MAX_GROUPS = 8 };
    regex_t compiled;
    regmatch_t groups[MAX_GROUPS];
    if (regcomp(&compiled, pattern, REG_EXTENDED) != 0) {
        return false;
    }
    const bool is_found = regexec(&compiled, text, MAX_GROUPS, groups, 0) == 0;
    if (is_found && last_group != NULL) {
        const regmatch_t group = groups[compiled.re_nsub];
        *last_group = name_of(text + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
    }
    regfree(&compiled);
    return is_found;
}

HeadingKind heading_kind(const char *heading) {
    /* The first row that matches decides. */
    static const struct {
        const char *pattern;
        HeadingKind kind;
    } rules[] = {
        {"^(group|team|gruppe|groupe|grupo|gruppo|groep|grupp|grupa)s?([ _]?name)?$",
         HEADING_GROUP},
        {"[])]|group|team|assignment|repositor|course|section|file|comment|feedback",
         HEADING_OTHER},
        {"^git.*[ _]id$", HEADING_OTHER},
        {"^git", HEADING_GIT_LOGIN},
        {"(^|[ _])(id|number|no\\.?)($|[ _])", HEADING_NUMBER},
        {"mail|login|user|identifier|courriel|correo", HEADING_LOGIN},
        {"(first|given|fore|vor|last|family|sur|nach)[ _]?name", HEADING_HALF_NAME},
        {"name|student", HEADING_NAME},
    };
    const Name folded = name_fold(heading);
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (matches(rules[i].pattern, folded.text, NULL)) {
            return rules[i].kind;
        }
    }
    return HEADING_OTHER;
}

/* Moodle can export a column of letters and one of comments under the same title as the marks. */
static Name title_of(const char *heading) {
    Name title = name_fold(heading);
    if (matches("\\((feedback|letter)\\)$", title.text, NULL)) {
        return (Name){""};
    }
    if (!matches("^(.*) \\[total pts", title.text, &title)) {
        matches("^(.*) \\([^()]*\\)$", title.text, &title);
    }
    return title;
}

bool heading_has_title(const char *heading, const char *title) {
    const Name found = title_of(heading);
    const Name wanted = name_fold(title);
    const char *after_kind = strstr(found.text, ": ");
    return strcmp(found.text, wanted.text) == 0 ||
           (after_kind != NULL && strcmp(after_kind + strlen(": "), wanted.text) == 0);
}

static int32_t lab_by_number(const char *title) {
    static const char *const patterns[] = {
        "(^|[^a-z])lab[a-z]*[ _#.-]*([0-9]{1,3})",
        "(^|[^a-z])(assignment|homework|hw|exercise|practical|project)[ _#.-]*([0-9]{1,3})"};
    Name number;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        if (matches(patterns[i], title, &number)) {
            return (int32_t)strtol(number.text, NULL, 10);
        }
    }
    return HEADING_NO_LAB;
}

int32_t heading_lab(const char *heading) {
    const Name title = title_of(heading);
    const Name letters = name_letters(title.text);
    int32_t found = lab_by_number(title.text);
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (strstr(letters.text, name_letters(lab_get(lab)->name).text) != NULL) {
            found = found == HEADING_NO_LAB || found == lab ? lab : HEADING_TWO_LABS;
        }
    }
    return found;
}

int64_t heading_maximum(const char *heading) {
    const Name folded = name_fold(heading);
    Name number;
    int64_t maximum = 0;
    if (matches("\\(percentage\\)$", folded.text, NULL)) {
        return 100 * 100;
    }
    return matches("\\[total pts: ([0-9.,]+)", folded.text, &number) &&
                   sheet_read_number(number, &maximum)
               ? maximum
               : 0;
}
