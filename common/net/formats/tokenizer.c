#include "net/formats/tokenizer.h"

#include "base/decimal.h"
#include "base/micros.h"

#include <string.h>
#include <strings.h>

#define MINUTE (60 * SECOND)

/* A backslash is how a pasted command goes on to its next line. */
static const char spaces[] = " \t\r\n\\";

const Unit time_units[] = {{"us", 1},
                           {"usec", 1},
                           {"usecs", 1},
                           {"ms", MILLISECOND},
                           {"msec", MILLISECOND},
                           {"msecs", MILLISECOND},
                           {"s", SECOND},
                           {"sec", SECOND},
                           {"secs", SECOND},
                           {"min", MINUTE},
                           {0}};

const Quantity quantity_delay = {"a time with its unit, such as 50ms", "from 0ms to 10s", 0,
                                 10 * SECOND, time_units};
const Quantity quantity_time = {"a time with its unit, such as 15s", "at most 10 days", 0,
                                10 * 24 * 60 * MINUTE, time_units};

bool words_open(Words *words, const char *text, Problem *problem) {
    if (strlen(text) > WORDS_MAX_BYTES) {
        return problem_set(problem, "it is longer than %d bytes", WORDS_MAX_BYTES);
    }
    *words = (Words){.start = text, .keyword = "", .problem = problem};
    words_advance(words);
    return true;
}

void words_advance(Words *words) {
    words->start += strlen(words->word);
    words->start += strspn(words->start, spaces);
    const size_t length = strcspn(words->start, spaces);
    memcpy(words->word, words->start, length);
    words->word[length] = '\0';
}

bool words_take(Words *words, const char *word) {
    const bool matches = strcasecmp(words->word, word) == 0;
    if (matches) {
        words->keyword = word;
        words_advance(words);
    }
    return matches;
}

bool words_are_over(const Words *words) {
    return words->word[0] == '\0';
}

bool words_number_follows(const Words *words) {
    return strspn(words->word, "0123456789.-") > 0;
}

bool words_take_quantity(Words *words, const Quantity *quantity, int64_t *value) {
    for (const Unit *unit = quantity->units; unit->suffix != NULL; unit++) {
        const char *suffix = decimal_read(words->word, unit->scale, value);
        if (suffix == NULL || strcasecmp(suffix, unit->suffix) != 0) {
            continue;
        }
        if (*value < quantity->min || *value > quantity->max) {
            return problem_set(words->problem, "'%s %s' is out of range: it must be %s",
                               words->keyword, words->word, quantity->range);
        }
        words_advance(words);
        return true;
    }
    if (words_are_over(words)) {
        return problem_set(words->problem, "'%s' needs %s", words->keyword, quantity->example);
    }
    return problem_set(words->problem, "'%s' needs %s, not '%.60s'", words->keyword,
                       quantity->example, words->word);
}
