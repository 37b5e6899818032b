#include "grader/class/policy/dates.h"

#include "base/integers.h"
#include "grader/class/names.h"
#include "grader/os/files.h"

#include <stdlib.h>
#include <string.h>

bool dates_use_zone(const char *zone, Problem *problem) {
    const char *folder = getenv("TZDIR") != NULL ? getenv("TZDIR") : "/usr/share/zoneinfo";
    if (zone[0] != '\0' && (strchr(zone, '.') != NULL || !is_file(path_join(folder, zone)))) {
        return problem_set(
            problem, "there is no time zone '%.60s'; give one such as Europe/London or UTC", zone);
    }
    setenv("TZ", zone[0] != '\0' ? zone : "UTC0", true);
    tzset();
    return true;
}

/* By the formula with which POSIX defines the seconds since 1970. */
static time_t as_utc(const struct tm *date) {
    static const int days_before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    const int64_t year =
        date->tm_year + (date->tm_mon > 1); /* the first whose leap day is still to come */
    const int64_t days = (date->tm_year - 70) * INT64_C(365) + (year - 69) / 4 - (year - 1) / 100 +
                         (year + 299) / 400 + days_before[date->tm_mon] + date->tm_mday - 1;
    return (time_t)(((days * 24 + date->tm_hour) * 60 + date->tm_min) * 60 + date->tm_sec);
}

static bool is_same_reading(const struct tm *a, const struct tm *b) {
    return a->tm_mday == b->tm_mday && a->tm_hour == b->tm_hour && a->tm_min == b->tm_min;
}

static bool as_local(const struct tm *date, const char *text, time_t *when, Problem *problem) {
    int meanings = 0;
    for (int is_summer = 0; is_summer <= 1; is_summer++) {
        struct tm trial = *date;
        trial.tm_isdst = is_summer;
        const time_t instant = mktime(&trial);
        if (is_same_reading(&trial, date) && (meanings == 0 || instant != *when)) {
            *when = instant;
            meanings++;
        }
    }
    return meanings == 1 ||
           problem_set(problem, "the clocks change at %.60s; add an offset such as +01:00", text);
}

/* Reads "Z", "+01:00" or "-0500". */
static bool read_offset(const char *text, time_t *offset) {
    struct tm clock = {0};
    const char *rest = NULL;
    if (text[0] == '+' || text[0] == '-') {
        rest = strptime(text + 1, strchr(text, ':') != NULL ? "%H:%M" : "%H%M", &clock);
    }
    *offset = (time_t)(text[0] == '-' ? -60 : 60) * (clock.tm_hour * 60 + clock.tm_min);
    return strcmp(text, "Z") == 0 || strcmp(text, "UTC") == 0 || (rest != NULL && *rest == '\0');
}

bool date_read(const char *text, time_t *when, Problem *problem) {
    const Name plain = name_of(text, strlen(text)); /* a narrow space may come before "PM" */
    static const char *const layouts[] = {
        "%Y-%m-%d %H:%M:%S",      "%Y-%m-%dT%H:%M:%S",       "%Y-%m-%d %H:%M",     "%Y-%m-%dT%H:%M",
        "%A, %d %B %Y, %I:%M %p", "%A, %B %d, %Y, %I:%M %p", "%A, %d %B %Y, %H:%M"};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        struct tm date = {0};
        const char *rest = strptime(plain.text, layouts[i], &date);
        if (rest == NULL || date.tm_year < 100) {
            continue;
        }
        rest += *rest == '.' ? 1 + strspn(rest + 1, "0123456789") : 0;
        rest += strspn(rest, " ");
        const time_t utc = as_utc(&date);
        time_t offset = 0;
        struct tm real;
        if (gmtime_r(&utc, &real) == NULL || real.tm_mday != date.tm_mday) {
            return problem_set(problem, "there is no such day as %.60s", text);
        }
        if (*rest == '\0') {
            return as_local(&date, text, when, problem);
        }
        if (read_offset(rest, &offset)) {
            *when = utc - offset;
            return true;
        }
    }
    return problem_set(problem, "'%.60s' is not a date and time such as 2027-02-12T17:00", text);
}

static DateText format_date(time_t when, bool is_exact) {
    DateText text = {""};
    struct tm date;
    if (localtime_r(&when, &date) != NULL) {
        strftime(text.text, sizeof text.text,
                 is_exact ? "%Y-%m-%d %H:%M:%S %z" : "%Y-%m-%d %H:%M %Z", &date);
    }
    return text;
}

DateText date_text(time_t when) {
    return format_date(when, false);
}

DateText date_exact_text(time_t when) {
    return format_date(when, true);
}
