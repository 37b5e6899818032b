#include "net/formats/ping_line.h"

#include "base/decimal.h"
#include "base/integers.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char digits[] = "0123456789";

/* Such as "time=12.3 ms", or "time<1ms", which counts as 0. */
typedef struct {
    const char *key_end;
    int64_t thousandths;
    const char *rest; /* after the number and any spaces */
} Figure;

enum { MAX_FIGURES = 8 };

typedef struct {
    const char *line;
    size_t count;
    Figure list[MAX_FIGURES];
} Figures;

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_foreign(char byte) {
    return (unsigned char)byte >= 0x80;
}

static bool is_letter(char byte) {
    return is_foreign(byte) || isalpha((unsigned char)byte);
}

/* ping never groups digits, so a comma between two is a decimal point. Returns what follows. */
static const char *read_number(const char *text, int64_t *thousandths) {
    const size_t whole = strspn(text, digits);
    const bool has_point = (text[whole] == '.' || text[whole] == ',') && is_digit(text[whole + 1]);
    const size_t length = has_point ? whole + 1 + strspn(text + whole + 1, digits) : whole;
    char number[24];
    if (whole == 0 || length >= sizeof number) {
        return NULL;
    }
    memcpy(number, text, length);
    number[whole] = '.';
    number[length] = '\0';
    return decimal_read(number, 1000, thousandths) != NULL ? text + length : NULL;
}

static Figures find_figures(const char *line) {
    /* Besides the plain one, the no-break spaces of Windows' code pages. */
    static const char spaces[] = " \xa0\xff";
    Figures figures = {.line = line};
    for (const char *sign = strpbrk(line, "=<"); sign != NULL && figures.count < MAX_FIGURES;
         sign = strpbrk(sign + 1, "=<")) {
        Figure figure = {.key_end = sign};
        const char *end = read_number(sign + 1 + strspn(sign + 1, spaces), &figure.thousandths);
        if (end == NULL) {
            continue;
        }
        while (figure.key_end > line && figure.key_end[-1] == ' ') {
            figure.key_end--;
        }
        figure.thousandths = *sign == '<' ? 0 : figure.thousandths;
        figure.rest = end + strspn(end, spaces);
        figures.list[figures.count++] = figure;
    }
    return figures;
}

static bool key_ends(const Figures *figures, const Figure *figure, const char *ending) {
    const size_t length = strlen(ending);
    return (size_t)(figure->key_end - figures->line) >= length &&
           strncasecmp(figure->key_end - length, ending, length) == 0;
}

/* The first figure whose key ends in either way, or NULL. */
static const Figure *find_key(const Figures *figures, const char *ending,
                              const char *other_ending) {
    for (const Figure *figure = figures->list; figure < figures->list + figures->count; figure++) {
        if (key_ends(figures, figure, ending) || key_ends(figures, figure, other_ending)) {
            return figure;
        }
    }
    return NULL;
}

static bool is_address(char *word) {
    uint8_t bytes[sizeof(struct in6_addr)];
    if (inet_pton(AF_INET, word, bytes) == 1 ||
        (strlen(word) > 2 && inet_pton(AF_INET6, word, bytes) == 1)) {
        return true;
    }
    const size_t length = strlen(word);
    if (length == 0 || strchr(":.", word[length - 1]) == NULL) {
        return false;
    }
    word[length - 1] = '\0';
    return is_address(word);
}

static bool find_address(const char *line, char address[PING_ADDRESS_BYTES]) {
    static const char parts[] = "0123456789abcdefABCDEF:.";
    for (line = strpbrk(line, parts); line != NULL;
         line = strpbrk(line + strspn(line, parts), parts)) {
        const size_t length = strspn(line, parts);
        if (length < PING_ADDRESS_BYTES) {
            snprintf(address, PING_ADDRESS_BYTES, "%.*s", (int)length, line);
            if (is_address(address)) {
                return true;
            }
        }
    }
    address[0] = '\0';
    return false;
}

/* A unit in another script is taken on trust. Spanish Windows cuts "ms" to "m". */
static void take_time(PingLine *parsed, const Figure *time) {
    if (time == NULL || !is_letter(time->rest[0])) {
        parsed->kind = PING_CUT_SHORT;
        return;
    }
    const char *unit = time->rest;
    const bool is_micro = strncmp(unit, "\xc2\xb5", 2) == 0 || strncmp(unit, "\xce\xbc", 2) == 0;
    const bool is_milli = strncasecmp(unit, "ms", 2) == 0 ||
                          (unit[0] == 'm' && !is_letter(unit[1])) ||
                          (is_foreign(unit[0]) && !is_micro);
    parsed->kind = is_milli ? PING_REPLY : PING_OTHER_UNIT;
    parsed->round_trip_us = time->thousandths;
}

static void take_sequence(PingLine *parsed, const Figures *figures, const Figure *sequence) {
    parsed->is_numbered = true;
    parsed->sequence = sequence->thousandths / 1000;
    parsed->counts_from_zero = key_ends(figures, sequence, " seq"); /* BusyBox */

    /* Linux's -D: "[1700000000.123456] ". */
    char *end = NULL;
    const int64_t seconds = figures->line[0] == '[' ? strtoll(figures->line + 1, &end, 10) : 0;
    Micros fraction_us = 0;
    if (seconds > 0 && seconds < INT64_MAX / SECOND && *end == '.' &&
        decimal_read(end, SECOND, &fraction_us) != NULL) {
        parsed->stamp_us = seconds * SECOND + fraction_us;
    }
    parsed->is_marked_duplicate = strstr(sequence->rest, "!)") != NULL; /* "(DUP!)" */
}

/* A line with a time to live in it is a reply, whole or not. */
static void read_reply(PingLine *parsed, const Figures *figures, const Figure *ttl) {
    const Figure *first = figures->list;
    const Figure *sequence = find_key(figures, "seq", "_req");
    const Figure *after = ttl + 1 < first + figures->count ? ttl + 1 : NULL;
    if (sequence == NULL && ttl >= first + 2 && after == NULL) {
        take_time(parsed, ttl - 1);
        return;
    }
    if (sequence != NULL || ttl > first) {
        take_sequence(parsed, figures, sequence != NULL ? sequence : ttl - 1);
    }
    take_time(parsed, parsed->is_numbered ? after : NULL);
}

/* "no answer yet for icmp_seq=4", or "From 192.0.2.1 icmp_seq=4 Destination Host Unreachable". */
static void read_numbered(PingLine *parsed, const Figures *figures, const Figure *sequence) {
    take_sequence(parsed, figures, sequence);
    const Figure *last = &figures->list[figures->count - 1];
    if (last > sequence && strncmp(last->rest, "ms", 2) == 0) {
        take_time(parsed, last);
    } else {
        const bool stops_there = strlen(sequence->rest) <= strlen("ttl=");
        parsed->kind = stops_there && find_address(figures->line, parsed->address) ? PING_CUT_SHORT
                                                                                   : PING_FAILURE;
    }
}

/* "Packets: Sent = 4, Received = 3, Lost = 1". The line of times has three figures too. */
static bool read_windows_summary(PingLine *parsed, const Figures *figures) {
    const Figure *list = figures->list;
    if (figures->count != 3 || list[0].thousandths == 0 ||
        list[0].thousandths != list[1].thousandths + list[2].thousandths) {
        return false;
    }
    parsed->kind = PING_SUMMARY;
    parsed->sent = list[0].thousandths / 1000;
    parsed->received = list[1].thousandths / 1000;
    return true;
}

/* Whether the digits at `at` are a count of their own: not "+3 errors", nor part of a date. */
static bool is_count(const char *line, const char *at, size_t length) {
    return length <= 9 && (at == line || strchr("+/:.-", at[-1]) == NULL) &&
           (at[length] == '\0' || strchr("/:.-", at[length]) == NULL);
}

/* "5 packets transmitted, 4 received, 20% packet loss, time 4005ms": two counts that give the
 * percentage. */
static bool read_unix_summary(PingLine *parsed, const char *line) {
    const char *percent = strchr(line, '%');
    const char *figure = percent;
    while (figure != NULL && figure > line && strchr("0123456789., ", figure[-1]) != NULL &&
           (figure[-1] != ' ' || figure == percent)) {
        figure--;
    }
    int64_t loss = 0;
    if (figure == NULL || read_number(figure, &loss) == NULL) {
        return false;
    }
    int64_t before = 0;
    for (const char *at = strpbrk(line, digits); at != NULL && at < figure;
         at = strpbrk(at + strspn(at, digits), digits)) {
        if (!is_count(line, at, strspn(at, digits))) {
            continue;
        }
        const int64_t count = strtoll(at, NULL, 10);
        if (before >= count && before > 0 &&
            int_abs((before - count) * 100000 / before - loss) < 1000) {
            parsed->kind = PING_SUMMARY;
            parsed->sent = before;
            parsed->received = count;
        }
        before = count;
    }
    if (parsed->kind != PING_SUMMARY) {
        return false;
    }
    const char *took = strpbrk(percent, digits);
    const char *unit = took != NULL ? read_number(took, &parsed->took_us) : NULL;
    parsed->took_us = unit != NULL && strncmp(unit + (*unit == ' '), "ms", 2) == 0
                          ? parsed->took_us
                          : PING_UNKNOWN_NUMBER;
    parsed->is_numbered = true;
    parsed->counts_from_zero = strstr(line, "packets received") != NULL;
    return true;
}

static bool ends_with(const char *line, const char *ending) {
    return strlen(line) >= strlen(ending) &&
           strcmp(line + strlen(line) - strlen(ending), ending) == 0;
}

static bool read_heading(PingLine *parsed, const char *line) {
    const char *ping =
        strstr(line, "PING ") != NULL ? strstr(line, "PING ") : strstr(line, "PING6(");
    const bool is_windows = ends_with(line, ":") || ends_with(line, "\xef\xbc\x9a");
    if ((ping == NULL && !is_windows) || !find_address(line, parsed->address)) {
        return false;
    }
    parsed->kind = PING_HEADING;
    parsed->is_numbered = !is_windows;
    parsed->counts_from_zero = !is_windows && (ping[4] == '6' || strstr(ping, "): ") != NULL);
    return true;
}

/* Windows says why a probe failed in one sentence. */
static bool is_failure(const char *line) {
    /* A full stop in ASCII, UTF-8, GBK, Big5 and Shift JIS. */
    static const char *const stops[] = {".", "\xe3\x80\x82", "\xa1\xa3", "\xa1\x43", "\x81\x42"};
    static const char *const known[] = {
        "timed out", "unreachable",      "General failure", "transmit failed", "TTL expired",
        "d'attente", "Tiempo de espera", "Esgotado",        "scaduta",         "Time-out"};
    bool is_sentence = false;
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        is_sentence = is_sentence || ends_with(line, stops[i]);
    }
    bool is_likely = false;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        is_likely = is_likely || strstr(line, known[i]) != NULL;
    }
    for (const char *at = line; *at != '\0'; at++) {
        is_likely = is_likely || is_foreign(*at);
    }
    return is_sentence && is_likely;
}

/* A date has digits, and short words such as "Mon" and "CEST". */
static bool says_nothing(const char *line) {
    size_t longest = 0;
    size_t length = 0;
    for (const char *at = line; *at != '\0'; at++) {
        length = is_letter(*at) ? length + 1 : 0;
        longest = length > longest ? length : longest;
    }
    return longest <= (strpbrk(line, digits) != NULL ? strlen("CEST") : strlen("C"));
}

static void read_words(PingLine *parsed, const char *line) {
    static const char macos_timeout[] = "timeout for icmp_seq ";
    const char *timeout = strstr(line, macos_timeout);
    if (timeout != NULL &&
        decimal_read(timeout + strlen(macos_timeout), 1, &parsed->sequence) != NULL) {
        parsed->kind = PING_FAILURE;
        parsed->is_numbered = true;
        parsed->counts_from_zero = true;
    } else if (!read_unix_summary(parsed, line) && !read_heading(parsed, line) &&
               !says_nothing(line)) {
        parsed->kind = is_failure(line) ? PING_FAILURE : PING_UNKNOWN;
    }
}

PingLine ping_line_read(const char *line) {
    PingLine parsed = {.stamp_us = PING_UNKNOWN_NUMBER, .took_us = PING_UNKNOWN_NUMBER};
    if (line[0] == '#') {
        return parsed;
    }
    const Figures figures = find_figures(line);
    const Figure *ttl = find_key(&figures, "ttl", "hlim");
    const Figure *sequence = find_key(&figures, "seq", "_req");
    const bool has_lone_time = figures.count == 1 && is_letter(figures.list[0].rest[0]) &&
                               strchr(figures.list[0].rest, ' ') == NULL;
    if (ttl != NULL && figures.count > 1) {
        read_reply(&parsed, &figures, ttl);
    } else if (sequence != NULL) {
        read_numbered(&parsed, &figures, sequence);
    } else if (has_lone_time && find_address(line, parsed.address) &&
               strchr(parsed.address, ':') != NULL) {
        take_time(&parsed, &figures.list[0]);
    } else if (!read_windows_summary(&parsed, &figures)) {
        read_words(&parsed, line);
    }
    return parsed;
}
