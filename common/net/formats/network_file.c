#include "net/formats/network_file.h"

#include "base/decimal.h"

#include <stdio.h>
#include <string.h>

/* A comment starts with a '#' at the start of a word. */
static void copy_without_comment(const char *text, char copy[WORDS_MAX_BYTES + 1]) {
    const char *comment = text[0] == '#' ? text : strstr(text, " #");
    size_t length = comment != NULL ? (size_t)(comment - text) : strlen(text);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    snprintf(copy, WORDS_MAX_BYTES + 1, "%.*s", (int)length, text);
}

/* Leaves `words` at the format's number. */
static bool is_first_line(const char *line, Words *words) {
    Problem ignored;
    return words_open(words, line, &ignored) && words_take(words, "netlab") &&
           words_take(words, "network") && words_number_follows(words);
}

static bool is_rule(const char *text) {
    NetworkLine line;
    Problem ignored;
    return network_line_read(text, &line, &ignored) && line.network[0] != '\0';
}

bool network_file_recognises(TextFile *file) {
    enum { LINES_LOOKED_AT = 100 };
    bool is_one = false;
    const char *line = NULL;
    Words words;
    for (int i = 0; !is_one && i < LINES_LOOKED_AT && (line = text_file_next(file)) != NULL; i++) {
        is_one = is_first_line(line, &words);
    }
    text_file_rewind(file);
    do {
        line = text_file_next(file);
    } while (line != NULL && line[0] == '#');
    text_file_rewind(file);
    return is_one || (line != NULL && is_rule(line) && strstr(line, "ping") == NULL);
}

bool network_file_begin(TextFile *file, Problem *problem) {
    Words words;
    const char *line = text_file_next(file);
    while (line != NULL && !is_first_line(line, &words) && !is_rule(line)) {
        line = text_file_next(file);
    }
    if (line == NULL || !is_first_line(line, &words)) {
        return text_file_fail(
            file, file->line, problem,
            "a network file needs the line 'netlab network %d' before its first rule",
            NETWORK_FILE_FORMAT);
    }
    return strcmp(words.word, decimal(NETWORK_FILE_FORMAT, 1, 0).text) == 0 ||
           text_file_fail(file, file->line, problem,
                          "this netlab reads format %d of network files, not '%.20s'",
                          NETWORK_FILE_FORMAT, words.word);
}

/* "2", "1-3", or a list of those with commas. */
static bool take_players(Words *words, NodeSet *players) {
    bool goes_on = true;
    for (const char *at = words->word; goes_on;) {
        int64_t first = 0;
        at = strchr(at, '.') == NULL ? decimal_read(at, 1, &first) : NULL;
        int64_t last = first;
        at = at != NULL && *at == '-' ? decimal_read(at + 1, 1, &last) : at;
        if (at == NULL || (*at != ',' && *at != '\0') || first > last || last >= SERVER_NODE) {
            return problem_set(
                words->problem,
                "'player' needs numbers from 0 to %d, as in 2 or 1-3 or 0,2, not '%.60s'",
                SERVER_NODE - 1, words->word);
        }
        *players |= 2 * NODE(last) - NODE(first);
        goes_on = *at == ',';
        at += goes_on;
        if (*at == '\0') {
            words_advance(words);
            at = words->word;
        }
    }
    return true;
}

static bool take_player_word(Words *words) {
    return words_take(words, "player") || words_take(words, "players");
}

static bool take_links(Words *words, Scope *scope) {
    if (take_player_word(words)) {
        if (!take_players(words, &scope->either)) {
            return false;
        }
    } else if (!words_take(words, "all")) {
        return problem_set(words->problem, "a rule starts with 'all' or 'player N', not '%.60s'",
                           words->word);
    }
    if (words_take(words, "up")) {
        *scope = scope_narrow(*scope, DIRECTION_UP);
    } else if (words_take(words, "down")) {
        *scope = scope_narrow(*scope, DIRECTION_DOWN);
    } else if (scope->either != 0 && words_take(words, "to")) {
        *scope = scope_narrow(*scope, DIRECTION_UP);
        take_player_word(words);
        return take_players(words, &scope->to);
    }
    return true;
}

static bool take_span(Words *words, Span *span) {
    if (words_take(words, "from") && !words_take_quantity(words, &quantity_time, &span->at_us)) {
        return false;
    }
    const bool gives_end = words_take(words, "until") || words_take(words, "to");
    if (!gives_end && !words_take(words, "for")) {
        return true;
    }
    if (!words_take_quantity(words, &quantity_time, &span->for_us)) {
        return false;
    }
    span->for_us -= gives_end ? span->at_us : 0;
    return span->for_us > 0 ||
           problem_set(words->problem, "this rule ends as soon as it starts, or sooner");
}

static bool read_scope(const char *text, Scope *scope, Problem *problem) {
    Words words;
    return words_open(&words, text, problem) && take_links(&words, scope) &&
           take_span(&words, &scope->span) &&
           (words_are_over(&words) ||
            problem_set(
                problem,
                "'%.60s' is out of place; a rule reads like 'player 2 up from 10s until 20s: lte'",
                words.word));
}

static bool read_impairment(NetworkLine *line, Problem *problem) {
    const Scope scope = line->scope;
    Impairment *impairment = &line->impairment;
    *impairment = (Impairment){IMPAIRMENT_NONE, scope.span,   scope.from,
                               scope.to,        scope.either, .direction = scope.direction};
    Words words;
    if (!words_open(&words, line->network, problem)) {
        return false;
    }
    if (words_take(&words, "blackout")) {
        impairment->kind = IMPAIRMENT_BLACKOUT;
    } else if (words_take(&words, "hold")) {
        impairment->kind = IMPAIRMENT_BUNCH;
        if (scope.span.for_us == 0) {
            return problem_set(problem,
                               "'hold' needs an end, as in 'all from 10s for 500ms: hold'");
        }
    } else if (words_take(&words, "slower")) {
        impairment->kind = IMPAIRMENT_SLOW;
        if (!words_take_quantity(&words, &quantity_delay, &impairment->amount)) {
            return false;
        }
    }
    return impairment->kind == IMPAIRMENT_NONE || words_are_over(&words) ||
           problem_set(problem, "'%.60s' cannot follow '%s'; a rule's times go before its colon",
                       words.word, words.keyword);
}

bool network_line_read(const char *text, NetworkLine *line, Problem *problem) {
    *line = (NetworkLine){0};
    if (text[0] != '#' && strlen(text) > WORDS_MAX_BYTES) {
        return problem_set(problem, "this line is longer than %d bytes", WORDS_MAX_BYTES);
    }
    char rule[WORDS_MAX_BYTES + 1];
    copy_without_comment(text, rule);
    if (rule[0] == '\0') {
        return true;
    }
    char *colon = strchr(rule, ':');
    if (colon == NULL || colon[1] == '\0') {
        return problem_set(problem,
                           "a rule is some links, a colon and a network, as in 'player 2: lte'");
    }
    *colon = '\0';
    snprintf(line->network, sizeof line->network, "%s", colon + 1 + strspn(colon + 1, " "));
    return read_scope(rule, &line->scope, problem) && read_impairment(line, problem);
}
