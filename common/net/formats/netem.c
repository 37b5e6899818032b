#include "net/formats/netem.h"

#include "base/decimal.h"
#include "base/integers.h"
#include "net/formats/tokenizer.h"

#include <string.h>
#include <strings.h>

static const Unit percent_units[] = {{"%", CHANCE_PERCENT}, {"", CHANCE_PERCENT}, {0}};
static const Unit rate_units[] = {
    {"bit", 1},         {"kbit", 1000}, {"mbit", 1000000}, {"gbit", 1000000000}, {"kibit", 1 << 10},
    {"mibit", 1 << 20}, {"bps", 8},     {"kbps", 8000},    {"mbps", 8000000},    {0}};
static const Unit no_units[] = {{"", 1}, {0}};

static const Quantity a_chance = {"a percentage, such as 5%", "from 0% to 100%", 0, CHANCE_CERTAIN,
                                  percent_units};
static const Quantity a_rate = {"a rate in bit, kbit, mbit or gbit, such as 2mbit",
                                "at least 1kbit", 1000, INT64_MAX, rate_units};
static const Quantity a_count = {"a number of packets, such as 100", "from 1 to 1000000", 1,
                                 1000000, no_units};
static const Quantity a_length = {"a time with its unit, such as 200ms", "from 1ms to 60s",
                                  MILLISECOND, 60 * SECOND, time_units};

static bool take_chance(Words *words, Chance *chance) {
    int64_t value = 0;
    const bool taken = words_take_quantity(words, &a_chance, &value);
    *chance = (Chance)value;
    return taken;
}

static bool maybe_take_chance(Words *words, Chance *chance) {
    return !words_number_follows(words) || take_chance(words, chance);
}

/* netem's correlations skew the very figure that they follow, so only one of 0 is taken. */
static bool refuse_correlation(Words *words) {
    const Words before = *words;
    Chance correlation = 0;
    return maybe_take_chance(words, &correlation) &&
           (correlation == 0 ||
            problem_set(words->problem,
                        "the correlation '%.60s' after '%s' is not supported; leave it out",
                        before.word, words->keyword));
}

static bool parse_delay(Words *words, Netem *netem) {
    LinkSpec *link = &netem->link;
    return words_take_quantity(words, &quantity_delay, &link->delay_us) &&
           (!words_number_follows(words) ||
            words_take_quantity(words, &quantity_delay, &link->jitter_us)) &&
           refuse_correlation(words);
}

static bool parse_distribution(Words *words, Netem *netem) {
    for (DelayDistribution distribution = 0; distribution < DISTRIBUTION_COUNT; distribution++) {
        if (words_take(words, distribution_name(distribution))) {
            netem->link.distribution = distribution;
            return true;
        }
    }
    return problem_set(
        words->problem,
        "'distribution %.60s' is not supported; use uniform, normal, pareto or paretonormal",
        words->word);
}

static bool parse_gemodel(Words *words, LinkSpec *link) {
    if (!take_chance(words, &link->burst_starts)) {
        return false;
    }
    link->burst_ends = CHANCE_CERTAIN - link->burst_starts;
    link->loss_in_burst = CHANCE_CERTAIN;
    return maybe_take_chance(words, &link->burst_ends) &&
           maybe_take_chance(words, &link->loss_in_burst) && maybe_take_chance(words, &link->loss);
}

/* Offers the two-state chain that really has this loss and this correlation. */
static bool offer_gemodel(int64_t loss, int64_t correlation, Problem *problem) {
    const int64_t scale = (int64_t)CHANCE_CERTAIN * CHANCE_PERCENT;
    const int64_t change = CHANCE_CERTAIN - correlation;
    return problem_set(problem,
                       "a correlation after 'loss' is not supported, since netem then loses far "
                       "less than was asked; for that loss in bursts, use 'loss gemodel %s%% %s%%'",
                       decimal_short(loss * change, scale, 4).text,
                       decimal_short((CHANCE_CERTAIN - loss) * change, scale, 4).text);
}

static bool parse_loss(Words *words, Netem *netem) {
    LinkSpec *link = &netem->link;
    link->loss = link->burst_starts = link->burst_ends = link->loss_in_burst = 0;
    if (words_take(words, "state")) {
        return problem_set(words->problem, "'loss state' is not supported; use 'loss gemodel'");
    }
    if (words_take(words, "gemodel")) {
        words->keyword = "loss gemodel";
        return parse_gemodel(words, link);
    }
    words_take(words, "random");
    words->keyword = "loss";
    Chance correlation = 0;
    return take_chance(words, &link->loss) && maybe_take_chance(words, &correlation) &&
           (correlation == 0 || offer_gemodel(link->loss, correlation, words->problem));
}

static bool parse_duplicate(Words *words, Netem *netem) {
    return take_chance(words, &netem->link.duplicate) && refuse_correlation(words);
}

static bool parse_reorder(Words *words, Netem *netem) {
    return take_chance(words, &netem->link.reorder) && refuse_correlation(words);
}

static bool parse_corrupt(Words *words, Netem *netem) {
    return take_chance(words, &netem->link.corrupt) && refuse_correlation(words);
}

static bool parse_rate(Words *words, Netem *netem) {
    const size_t length = strlen(words->word);
    if (length > 3 && strcasecmp(words->word + length - 3, "bps") == 0) {
        netem->warning = "to netem, bps, kbps and mbps are bytes a second, so 1mbps is 8mbit; "
                         "write kbit or mbit for bits";
    }
    return words_take_quantity(words, &a_rate, &netem->link.bits_per_second) &&
           (!words_number_follows(words) ||
            problem_set(words->problem,
                        "the packet overhead '%.60s' after 'rate' is not supported; 28 bytes of "
                        "UDP and IP always count",
                        words->word));
}

static bool parse_limit(Words *words, Netem *netem) {
    if (strchr(words->word, '.') != NULL) {
        return problem_set(words->problem, "'limit' needs %s, not '%.60s'", a_count.example,
                           words->word);
    }
    int64_t limit = 0;
    const bool taken = words_take_quantity(words, &a_count, &limit);
    netem->link.limit = (uint32_t)limit;
    return taken;
}

static bool parse_in_order(Words *words, Netem *netem) {
    (void)words;
    netem->link.keeps_order = true;
    return true;
}

static bool parse_any_order(Words *words, Netem *netem) {
    (void)words;
    netem->link.keeps_order = false;
    return true;
}

/* "200ms every 30s". */
static bool take_recurring(Words *words, Micros *size_us, Micros *every_us) {
    const char *keyword = words->keyword;
    if (!words_take_quantity(words, &a_length, size_us)) {
        return false;
    }
    if (!words_take(words, "every")) {
        return problem_set(words->problem,
                           "'%s' needs to say how often, as in '%s 200ms every 30s'", keyword,
                           keyword);
    }
    return words_take_quantity(words, &quantity_time, every_us) &&
           (*every_us > *size_us ||
            problem_set(words->problem, "'%s' must be shorter than the time after 'every'",
                        keyword));
}

static bool parse_outage(Words *words, Netem *netem) {
    return take_recurring(words, &netem->link.outages.length_us, &netem->link.outages.every_us);
}

static bool parse_stall(Words *words, Netem *netem) {
    return take_recurring(words, &netem->link.stalls.length_us, &netem->link.stalls.every_us);
}

static bool parse_handover(Words *words, Netem *netem) {
    Handover *handover = &netem->link.handover;
    return take_recurring(words, &handover->spike_us, &handover->every_us) &&
           (handover->every_us >= SECOND ||
            problem_set(words->problem, "'handover' comes at most every 1s"));
}

static bool parse_start(Words *words, Netem *netem) {
    return words_take_quantity(words, &quantity_time, &netem->link.start_us);
}

static bool parse_interval(Words *words, Netem *netem) {
    return words_take_quantity(words, &a_length, &netem->interval_us);
}

typedef struct {
    const char *word;
    bool (*parse)(Words *words, Netem *netem); /* NULL for a word of netem's that we do not model */
} Keyword;

/* Two words with one meaning stand side by side. */
static const Keyword keywords[] = {
    {"delay", parse_delay},
    {"latency", parse_delay},
    {"distribution", parse_distribution},
    {"loss", parse_loss},
    {"drop", parse_loss},
    {"duplicate", parse_duplicate},
    {"reorder", parse_reorder},
    {"corrupt", parse_corrupt},
    {"rate", parse_rate},
    {"limit", parse_limit},
    {"in-order", parse_in_order},
    {"any-order", parse_any_order},
    {"outage", parse_outage},
    {"stall", parse_stall},
    {"handover", parse_handover},
    {"start", parse_start},
    {"interval", parse_interval},
    {"gap", NULL},
    {"slot", NULL},
    {"ecn", NULL},
    {"seed", NULL},
};

static const Keyword *find_keyword(const char *word) {
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (strcasecmp(keywords[i].word, word) == 0) {
            return &keywords[i];
        }
    }
    return NULL;
}

bool netem_is_word(const char *text) {
    Words words;
    Problem ignored;
    return words_open(&words, text, &ignored) && find_keyword(words.word) != NULL;
}

/* Moves past "qdisc", wherever it is, or else stays put. Before it may be a prompt, or sudo. */
static bool take_command(Words *words) {
    for (Words rest = *words; !words_are_over(&rest); words_advance(&rest)) {
        if (words_take(&rest, "qdisc")) {
            *words = rest;
            return true;
        }
    }
    return false;
}

bool netem_recognises(const char *text) {
    Words words;
    Problem ignored;
    return words_open(&words, text, &ignored) &&
           (find_keyword(words.word) != NULL || words_take(&words, "netem") ||
            take_command(&words));
}

static bool skip_to_netem(Words *words) {
    const bool is_command = take_command(words);
    while (!words_take(words, "netem") && is_command) {
        if (words_are_over(words)) {
            return problem_set(
                words->problem,
                "this tc command has no 'netem', which is the only qdisc that is supported");
        }
        words_advance(words);
    }
    return true;
}

static bool parse_all(Words *words, Netem *netem) {
    bool seen[COUNT_OF(keywords)] = {false};
    while (!words_are_over(words)) {
        const Keyword *keyword = find_keyword(words->word);
        if (keyword == NULL || keyword->parse == NULL) {
            return problem_set(words->problem,
                               "'%.60s' is not supported; netem's words here are delay, "
                               "distribution, loss, duplicate, reorder, corrupt, rate and limit",
                               words->word);
        }
        const ptrdiff_t meaning =
            keyword - keywords - (keyword > keywords && keyword[-1].parse == keyword->parse);
        if (seen[meaning]) {
            return problem_set(words->problem, "'%s' is given twice", keywords[meaning].word);
        }
        seen[meaning] = true;
        words_take(words, keyword->word);
        if (!keyword->parse(words, netem)) {
            return false;
        }
    }
    return true;
}

static bool makes_sense(const Netem *netem, Problem *problem) {
    const LinkSpec *link = &netem->link;
    if (link->reorder > 0 && link->delay_us == 0 && link->pings == NULL) {
        return problem_set(problem, "'reorder' needs a 'delay' for packets to skip");
    }
    if (link->start_us > 0 && link->pings == NULL && link->capacity == NULL) {
        return problem_set(problem, "'start' goes after a ping log or a Mahimahi trace");
    }
    return netem->interval_us == 0 || link->pings != NULL ||
           problem_set(problem, "'interval' goes after a ping log");
}

bool netem_parse(const char *text, Netem *netem, Problem *problem) {
    const DelayDistribution distribution_before = netem->link.distribution;
    Words words;
    if (!words_open(&words, text, problem) || !skip_to_netem(&words) || !parse_all(&words, netem)) {
        return false;
    }
    if (netem->link.distribution != distribution_before && netem->link.jitter_us == 0) {
        return problem_set(problem, "'distribution' needs a jitter, as in 'delay 50ms 10ms'");
    }
    return makes_sense(netem, problem);
}
