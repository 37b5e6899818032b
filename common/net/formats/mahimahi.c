#include "net/formats/mahimahi.h"

#include "base/decimal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789";

bool mahimahi_recognises(const char *line) {
    line += line[0] == '-';
    const size_t whole = strspn(line, digits);
    const bool has_point = line[whole] == '.' || line[whole] == ',';
    return whole > 0 &&
           line[has_point ? whole + 1 + strspn(line + whole + 1, digits) : whole] == '\0';
}

static bool add_turn(const TextFile *file, const char *line, Capacity *capacity, Problem *problem) {
    int64_t at_ms = 0;
    if (line[strspn(line, digits)] != '\0' || decimal_read(line, 1, &at_ms) == NULL) {
        return text_file_fail(file, file->line, problem,
                              "'%.60s' is not a whole number of milliseconds from 0 to 999999999, "
                              "as each line of a Mahimahi trace must be",
                              line);
    }
    if (capacity->count > 0 && at_ms < capacity->turns_ms[capacity->count - 1]) {
        return text_file_fail(file, file->line, problem,
                              "%" PRId64 " comes after %" PRIu32
                              ", but the times in a Mahimahi trace never fall",
                              at_ms, capacity->turns_ms[capacity->count - 1]);
    }
    capacity->turns_ms[capacity->count++] = (uint32_t)at_ms;
    return true;
}

bool mahimahi_read(TextFile *file, Capacity *capacity, Problem *problem) {
    /* Each takes at least a digit and a line end. */
    *capacity = (Capacity){malloc((file->size / 2 + 1) * sizeof *capacity->turns_ms), 0};
    if (capacity->turns_ms == NULL) {
        return problem_set(problem, "out of memory");
    }
    uint32_t last_line = 0;
    for (const char *line = text_file_next(file); line != NULL; line = text_file_next(file)) {
        if (line[0] == '#' || (capacity->count == 0 && !mahimahi_recognises(line))) {
            continue;
        }
        if (!add_turn(file, line, capacity, problem)) {
            return false;
        }
        last_line = file->line;
    }
    return (capacity->count > 0 && capacity_length(capacity) > 0) ||
           text_file_fail(file, last_line, problem,
                          "a Mahimahi trace repeats from its last time, so that cannot be 0");
}
