#include "grader/class/policy/policy.h"

#include "base/decimal.h"
#include "base/integers.h"
#include "grader/class/policy/dates.h"
#include "grader/course/sources.h"
#include "grader/os/text.h"
#include "text/text_file.h"

#include <ini.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LEAST_SECRET_BYTES = 16 };

typedef struct {
    Policy *policy;
    TextFile file;
    json_t *seen; /* an object, with a key for each setting so far */
    Problem why;
    bool quotes_course_values; /* apart from the secret */
    uint32_t failed_line;      /* or 0 */
} Reader;

static bool read_number(const char *value, const char *unit, int64_t scale, int64_t most,
                        int64_t *number, Problem *problem) {
    const char *rest = decimal_read(value, scale, number);
    if (rest == NULL || strcmp(rest + strspn(rest, " "), unit) != 0) {
        return problem_set(problem, "'%.60s' is not a number written like 10%s", value, unit);
    }
    return *number <= most * scale ||
           problem_set(problem, "'%.60s' is not from 0%s to %d%s", value, unit, (int)most, unit);
}

static bool read_count(const char *value, int64_t most, int64_t *count, Problem *problem) {
    return (strchr(value, '.') == NULL ||
            problem_set(problem, "'%.60s' is not a whole number", value)) &&
           read_number(value, "", 1, most, count, problem);
}

static bool read_date(const Policy *policy, const char *value, time_t *when, Problem *problem) {
    return policy->zone.text[0] != '\0'
               ? date_read(value, when, problem)
               : problem_set(problem, "a date needs a time_zone, under [course] above it");
}

ModuleSet policy_earlier_modules(uint8_t lab) {
    ModuleSet earlier = 0;
    for (uint8_t before = 0; before < lab; before++) {
        earlier |= lab_modules(before);
    }
    return earlier;
}

static bool read_borrowed(uint8_t lab, const char *value, ModuleSet *borrowed, Problem *problem) {
    const ModuleSet earlier = policy_earlier_modules(lab);
    if (strcmp(value, "earlier") == 0 || strcmp(value, "none") == 0) {
        *borrowed = strcmp(value, "earlier") == 0 ? earlier : 0;
        return true;
    }
    return modules_parse(value, borrowed, problem) &&
           ((*borrowed & ~earlier) == 0 ||
            problem_set(problem, "lab %u can borrow only the labs before it", lab));
}

/* These can be set for the whole course, and again for one lab. */
static bool set_shared(Policy *policy, uint8_t number, const char *key, const char *value,
                       Problem *problem) {
    LabPolicy *lab = &policy->labs[number];
    if (strcmp(key, "borrow") == 0) {
        return read_borrowed(number, name_fold(value).text, &lab->borrowed, problem);
    }
    if (strcmp(key, "weight") == 0) {
        return read_number(value, "", HUNDREDTHS, 10000, &lab->weight, problem);
    }
    if (strcmp(key, "hand_share") == 0) {
        lab->has_hand_share = true;
        return read_number(value, "%", HUNDREDTHS, 100, &lab->hand_share, problem);
    }
    if (strcmp(key, "late_penalty") == 0) {
        return read_number(value, "%", HUNDREDTHS, 100, &lab->late_penalty, problem);
    }
    if (strcmp(key, "grace_minutes") == 0) {
        return read_number(value, "", 1, 10000, &lab->grace_minutes, problem);
    }
    return problem_set(problem,
                       "this section has no setting '%.60s'; docs/course-file.md lists them", key);
}

static bool set_course(Policy *policy, const char *key, const char *value, Problem *problem) {
    if (policy->listed != 0) {
        return problem_set(problem, "[course] must come before the labs");
    }
    if (strcmp(key, "format") == 0) {
        return strcmp(value, text_format("%d", POLICY_FORMAT)) == 0 ||
               problem_set(problem, "it is in format %.20s, and this netlab reads format %d", value,
                           POLICY_FORMAT);
    }
    if (strcmp(key, "secret") == 0) {
        policy->secret = name_of(value, strlen(value));
        return strlen(value) >= LEAST_SECRET_BYTES ||
               problem_set(problem, "a secret of under %d characters could be guessed from a seed",
                           LEAST_SECRET_BYTES);
    }
    if (strcmp(key, "time_zone") == 0) {
        policy->zone = name_of(value, strlen(value));
        return dates_use_zone(value, problem);
    }
    if (strcmp(key, "slip_days") == 0) {
        return read_count(value, MAX_SLIP_DAYS, &policy->slip_days, problem);
    }
    if (strcmp(key, "drop_lowest") == 0) {
        return read_count(value, LAB_COUNT - 1, &policy->drop_lowest, problem);
    }
    bool is_set = true;
    for (uint8_t lab = 0; is_set && lab < LAB_COUNT; lab++) {
        is_set = set_shared(policy, lab, key, value, problem);
    }
    return is_set;
}

static bool set_lab(Policy *policy, uint8_t lab, const char *key, const char *value,
                    Problem *problem) {
    if (strcmp(key, "column") == 0) {
        policy->labs[lab].column = name_of(value, strlen(value));
        return true;
    }
    return strcmp(key, "due") == 0 ? read_date(policy, value, &policy->labs[lab].due, problem)
                                   : set_shared(policy, lab, key, value, problem);
}

static bool set_points(Policy *policy, uint8_t lab, const char *key, const char *value,
                       Problem *problem) {
    const Check *check = check_find(lab, key);
    int64_t points = 0;
    if (check == NULL) {
        return problem_set(problem, "lab %u has no check '%.60s'; its handout lists them", lab,
                           key);
    }
    return read_count(value, MAX_CHECK_POINTS, &points, problem) &&
           (points_change(&policy->labs[lab].points, lab, check, (uint8_t)points) ||
            problem_set(problem, "check %s is set twice", check->id));
}

static bool add_extension(Policy *policy, uint8_t lab, const char *who, const char *value,
                          Problem *problem) {
    if (policy->extension_count == MAX_EXTENSIONS) {
        return problem_set(problem, "there are over the limit of %d extensions", MAX_EXTENSIONS);
    }
    Extension *extension = &policy->extensions[policy->extension_count++];
    *extension = (Extension){.lab = lab, .who = name_of(who, strlen(who))};
    return read_date(policy, value, &extension->due, problem);
}

static bool set(Reader *reader, const char *section, const char *key, const char *value) {
    const Name place = name_fold(name_of(section, strlen(section)).text);
    const Name word = name_fold(name_of(key, strlen(key)).text);
    const char *setting = text_format("%s/%s", place.text, word.text);
    if (json_object_get(reader->seen, setting) != NULL) {
        return problem_set(&reader->why, "'%.60s' is set twice in [%.60s]", key, section);
    }
    json_object_set_new(reader->seen, setting, json_true());
    if (strcmp(place.text, "course") == 0) {
        return set_course(reader->policy, word.text, value, &reader->why);
    }
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (strcmp(place.text, text_format("lab %u", lab)) == 0) {
            reader->policy->listed |= LAB(lab);
            return set_lab(reader->policy, lab, word.text, value, &reader->why);
        }
        if (strcmp(place.text, text_format("lab %u extensions", lab)) == 0) {
            return add_extension(reader->policy, lab, key, value, &reader->why);
        }
        if (strcmp(place.text, text_format("lab %u points", lab)) == 0) {
            return set_points(reader->policy, lab, word.text, value, &reader->why);
        }
    }
    return problem_set(
        &reader->why,
        "this is under [%.60s], not [course], [lab N], [lab N extensions] or [lab N points] "
        "with N from 0 to %d",
        section, LAB_COUNT - 1);
}

/* A word processor may have made the quotes curly. */
static Name without_quotes(const char *text) {
    static const char *const pairs[][2] = {
        {"\"", "\""}, {"'", "'"}, {u8"\u201c", u8"\u201d"}, {u8"\u2018", u8"\u2019"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const size_t width = strlen(pairs[i][0]);
        if (strlen(text) >= 2 * width && text_starts(text, pairs[i][0]) &&
            text_ends(text, pairs[i][1])) {
            return name_of(text + width, strlen(text) - 2 * width);
        }
    }
    return name_of(text, strlen(text));
}

static int take_setting(void *context, const char *section, const char *key, const char *value) {
    Reader *reader = context;
    Name plain = name_of(value, strlen(value));
    /* inih knows only the other kind of comment. A quoted value may have a # in it. */
    const bool is_secret = strcmp(name_fold(key).text, "secret") == 0;
    const char *closing = plain.text[0] == '"' && !is_secret ? strchr(plain.text + 1, '"') : NULL;
    const char *comment = strstr(closing != NULL ? closing : plain.text, " #");
    plain = comment != NULL ? name_of(plain.text, (size_t)(comment - plain.text)) : plain;
    const Name word = without_quotes(key);
    const Name bare = without_quotes(plain.text);
    reader->quotes_course_values |=
        !is_secret && reader->policy->listed == 0 && strcmp(bare.text, plain.text) != 0;
    plain = is_secret ? plain : bare;
    if (!set(reader, section, word.text, plain.text)) {
        reader->failed_line = reader->file.line;
    }
    return true;
}

/* inih does not tell of a section that has no settings, so a lab's is noted here. */
static char *give_line(char *line, int room, void *context) {
    Reader *reader = context;
    const char *next = reader->failed_line == 0 ? text_file_next(&reader->file) : NULL;
    if (next == NULL) {
        return NULL;
    }
    if (strchr(";#", next[0]) == NULL && strlen(next) + 2 >= (size_t)room) {
        problem_set(&reader->why, "it is over the limit of %d bytes", room - 3);
        reader->failed_line = reader->file.line;
        return NULL;
    }
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        reader->policy->listed |=
            text_starts(name_fold(next).text, text_format("[lab %u]", lab)) ? LAB(lab) : 0;
    }
    snprintf(line, (size_t)room, "%s\n", strchr(";#", next[0]) == NULL ? next : "");
    return line;
}

static bool parse(Reader *reader, Problem *problem) {
    const int nonsense = ini_parse_stream(give_line, reader, take_setting, reader);
    if (nonsense != 0) {
        /* It counts only the lines that it was given. */
        text_file_rewind(&reader->file);
        for (int line = 0; line < nonsense; line++) {
            text_file_next(&reader->file);
        }
        return text_file_fail(&reader->file, reader->file.line, problem,
                              "it is neither a [section] nor 'setting = value'");
    }
    if (reader->failed_line != 0) {
        return text_file_fail(&reader->file, reader->failed_line, problem, "%s", reader->why.text);
    }
    /* In format 1 a secret may have any characters, so quotes round it alone are part of it. */
    if (reader->quotes_course_values) {
        reader->policy->secret = without_quotes(reader->policy->secret.text);
    }
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (points_of_lab(&reader->policy->labs[lab].points, lab) == 0) {
            return problem_set(problem, "%.900s leaves lab %u with no points", reader->file.path,
                               lab);
        }
    }
    return json_object_size(reader->seen) > 0 || reader->policy->listed != 0 ||
           problem_set(problem, "%.900s has no settings in it", reader->file.path);
}

Policy *policy_read(const char *path, Problem *problem) {
    Reader reader = {.policy = calloc(1, sizeof(Policy))};
    if (reader.policy == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        reader.policy->labs[lab].weight = 100 * HUNDREDTHS;
        reader.policy->labs[lab].borrowed = policy_earlier_modules(lab);
    }
    if (path == NULL) {
        return reader.policy;
    }
    reader.policy->path = text_keep(path);
    struct stat status;
    reader.policy->saved_at = stat(path, &status) == 0 ? status.st_mtime : 0;
    reader.seen = json_object();
    const bool is_read = text_file_open(&reader.file, path, 1, problem) && parse(&reader, problem);
    text_file_close(&reader.file);
    json_decref(reader.seen);
    if (!is_read) {
        free(reader.policy);
        return NULL;
    }
    return reader.policy;
}

bool policy_has_lab(const Policy *policy, uint8_t lab, Problem *problem) {
    return policy->listed == 0 || labs_have(policy->listed, lab) ||
           problem_set(problem, "%.900s has no [lab %u]", policy->path, lab);
}

int64_t policy_days_late(const LabPolicy *lab, time_t due, time_t handed_in) {
    enum { DAY_SECONDS = 24 * 60 * 60 };
    const int64_t over = (int64_t)handed_in - due - lab->grace_minutes * 60;
    return over > 0 ? (over + DAY_SECONDS - 1) / DAY_SECONDS : 0;
}
