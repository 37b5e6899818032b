#include "net/netem.h"

#include "base/decimal.h"
#include "base/integers.h"

#include <string.h>
#include <strings.h>

#define MAX_DELAY_US (10 * SECOND)
enum { MAX_LIMIT = 10000, MIN_BITS_PER_SECOND = 1000 };

static const char spaces[] = " \t\r\n";

typedef struct {
    char word[NETEM_MAX_BYTES + 1]; /* the one about to be read, or empty at the end */
    const char *rest;
    const char *keyword; /* whose arguments are being read */
    LinkSpec *spec;
    Problem *problem;
} Parser;

typedef struct {
    const char *suffix;
    int64_t scale;
} Unit;

/* Its units end with a row of zeros. */
typedef struct {
    const char *example;
    const char *range;
    int64_t min, max;
    Unit units[12];
} Quantity;

static const Quantity a_time = {"a time with its unit, such as 50ms",
                                "from 0ms to 10s",
                                0,
                                MAX_DELAY_US,
                                {{"us", 1},
                                 {"usec", 1},
                                 {"ms", MILLISECOND},
                                 {"msec", MILLISECOND},
                                 {"s", SECOND},
                                 {"sec", SECOND}}};

static const Quantity a_chance = {"a percentage, such as 5%",
                                  "from 0% to 100%",
                                  0,
                                  CHANCE_CERTAIN,
                                  {{"%", CHANCE_PERCENT}, {"", CHANCE_PERCENT}}};

/* netem's kbps and mbps are bytes a second. Few who type them mean that, so they are not taken. */
static const Quantity a_rate = {
    "a rate in bit, kbit, mbit or gbit, such as 2mbit",
    "at least 1kbit",
    MIN_BITS_PER_SECOND,
    INT64_MAX,
    {{"bit", 1}, {"kbit", 1000}, {"mbit", 1000000}, {"gbit", 1000000000}}};

static const Quantity a_count = {
    "a number of packets, such as 100", "from 1 to 10000", 1, MAX_LIMIT, {{"", 1}}};

static void advance(Parser *parser) {
    const char *start = parser->rest + strspn(parser->rest, spaces);
    const size_t length = strcspn(start, spaces);
    memcpy(parser->word, start, length);
    parser->word[length] = '\0';
    parser->rest = start + length;
}

static bool take_word(Parser *parser, const char *word) {
    const bool matches = strcasecmp(parser->word, word) == 0;
    if (matches) {
        advance(parser);
    }
    return matches;
}

static bool number_follows(const Parser *parser) {
    return strspn(parser->word, "0123456789.-") > 0;
}

static bool take(Parser *parser, const Quantity *quantity, int64_t *value) {
    for (const Unit *unit = quantity->units; unit->suffix != NULL; unit++) {
        const char *suffix = decimal_read(parser->word, unit->scale, value);
        if (suffix == NULL || strcasecmp(suffix, unit->suffix) != 0) {
            continue;
        }
        if (*value < quantity->min || *value > quantity->max) {
            return problem_set(parser->problem, "'%s %s' is out of range: it must be %s",
                               parser->keyword, parser->word, quantity->range);
        }
        advance(parser);
        return true;
    }
    if (parser->word[0] == '\0') {
        return problem_set(parser->problem, "'%s' needs %s", parser->keyword, quantity->example);
    }
    return problem_set(parser->problem, "'%s' needs %s, not '%s'", parser->keyword,
                       quantity->example, parser->word);
}

static bool take_chance(Parser *parser, Chance *chance) {
    int64_t value = 0;
    const bool taken = take(parser, &a_chance, &value);
    *chance = (Chance)value;
    return taken;
}

static bool maybe_take_chance(Parser *parser, Chance *chance) {
    return !number_follows(parser) || take_chance(parser, chance);
}

static bool refuse_correlation(const Parser *parser) {
    if (number_follows(parser)) {
        return problem_set(parser->problem,
                           "the correlation '%s' after '%s' is not supported; for loss in bursts, "
                           "use 'loss gemodel P%% R%%'",
                           parser->word, parser->keyword);
    }
    return true;
}

static bool parse_delay(Parser *parser) {
    return take(parser, &a_time, &parser->spec->delay_us) &&
           (!number_follows(parser) || take(parser, &a_time, &parser->spec->jitter_us)) &&
           refuse_correlation(parser);
}

static bool parse_gemodel(Parser *parser) {
    LinkSpec *spec = parser->spec;
    if (!take_chance(parser, &spec->burst_starts)) {
        return false;
    }
    spec->burst_ends = CHANCE_CERTAIN - spec->burst_starts;
    spec->loss_in_burst = CHANCE_CERTAIN;
    return maybe_take_chance(parser, &spec->burst_ends) &&
           maybe_take_chance(parser, &spec->loss_in_burst) &&
           maybe_take_chance(parser, &spec->loss);
}

static bool parse_loss(Parser *parser) {
    if (take_word(parser, "gemodel")) {
        return parse_gemodel(parser);
    }
    take_word(parser, "random");
    return take_chance(parser, &parser->spec->loss) && refuse_correlation(parser);
}

static bool parse_duplicate(Parser *parser) {
    return take_chance(parser, &parser->spec->duplicate) && refuse_correlation(parser);
}

static bool parse_reorder(Parser *parser) {
    return take_chance(parser, &parser->spec->reorder) && refuse_correlation(parser);
}

static bool parse_rate(Parser *parser) {
    return take(parser, &a_rate, &parser->spec->bits_per_second);
}

static bool parse_limit(Parser *parser) {
    if (strchr(parser->word, '.') != NULL) {
        return problem_set(parser->problem, "'limit' needs %s, not '%s'", a_count.example,
                           parser->word);
    }
    int64_t limit = 0;
    const bool taken = take(parser, &a_count, &limit);
    parser->spec->limit = (uint32_t)limit;
    return taken;
}

typedef struct {
    const char *word;
    bool (*parse)(Parser *parser); /* NULL for a word of netem's that we do not model */
} Keyword;

static const Keyword keywords[] = {
    {"delay", parse_delay},
    {"loss", parse_loss},
    {"duplicate", parse_duplicate},
    {"reorder", parse_reorder},
    {"rate", parse_rate},
    {"limit", parse_limit},
    {"distribution", NULL},
    {"corrupt", NULL},
    {"gap", NULL},
    {"slot", NULL},
    {"ecn", NULL},
    {"seed", NULL},
};

static const Keyword *find_keyword(const char *word, size_t length) {
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (strlen(keywords[i].word) == length &&
            strncasecmp(keywords[i].word, word, length) == 0) {
            return &keywords[i];
        }
    }
    return NULL;
}

bool netem_recognises(const char *text) {
    text += strspn(text, spaces);
    return find_keyword(text, strcspn(text, spaces)) != NULL;
}

static bool parse_all(Parser *parser) {
    bool seen[COUNT_OF(keywords)] = {false};
    for (advance(parser); parser->word[0] != '\0';) {
        const Keyword *keyword = find_keyword(parser->word, strlen(parser->word));
        if (keyword == NULL || keyword->parse == NULL) {
            return problem_set(parser->problem,
                               "'%s' is not supported; the words are delay, loss, duplicate, "
                               "reorder, rate and limit",
                               parser->word);
        }
        if (seen[keyword - keywords]) {
            return problem_set(parser->problem, "'%s' is given twice", keyword->word);
        }
        seen[keyword - keywords] = true;
        parser->keyword = keyword->word;
        advance(parser);
        if (!keyword->parse(parser)) {
            return false;
        }
    }
    return true;
}

bool netem_parse(const char *text, LinkSpec *spec, Problem *problem) {
    if (strlen(text) > NETEM_MAX_BYTES) {
        return problem_set(problem, "it is longer than %d bytes", NETEM_MAX_BYTES);
    }
    *spec = (LinkSpec){0};
    Parser parser = {.rest = text, .spec = spec, .problem = problem};
    if (!parse_all(&parser)) {
        return false;
    }
    if (spec->reorder > 0 && spec->delay_us == 0) {
        return problem_set(problem, "'reorder' needs a 'delay' for packets to skip");
    }
    return true;
}
