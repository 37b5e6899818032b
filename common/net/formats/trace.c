#include "net/formats/trace.h"

#include "net/formats/mahimahi.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A banner is not this long. */
enum { LINES_LOOKED_AT = 1000 };

typedef enum { LOOKS_EMPTY, LOOKS_UNKNOWN, LOOKS_LIKE_MAHIMAHI, LOOKS_LIKE_PING } Looks;

static Looks look_at(TextFile *file) {
    Looks looks = LOOKS_EMPTY;
    const char *before = "";
    const char *line = NULL;
    text_file_rewind(file);
    for (int i = 0;
         i < LINES_LOOKED_AT && looks != LOOKS_LIKE_PING && (line = text_file_next(file)) != NULL;
         i++) {
        if (mahimahi_recognises(line)) {
            looks = LOOKS_LIKE_MAHIMAHI;
        } else if (ping_log_recognises(before, line)) {
            looks = LOOKS_LIKE_PING;
        } else if (looks == LOOKS_EMPTY) {
            looks = LOOKS_UNKNOWN;
        }
        before = line;
    }
    text_file_rewind(file);
    return looks;
}

static bool make_replay(Trace *trace, Problem *problem) {
    free(trace->replay.moments);
    return ping_replay_make(&trace->replay, &trace->log.round_trips) ||
           problem_set(problem, "out of memory");
}

static bool read_either(TextFile *file, Trace *trace, Problem *problem) {
    const Looks looks = look_at(file);
    if (looks == LOOKS_EMPTY) {
        return problem_set(problem, "%.600s is empty", file->path);
    }
    if (looks == LOOKS_UNKNOWN) {
        const char *line = text_file_next(file);
        return text_file_fail(
            file, file->line, problem,
            "'%.60s' is not the start of a ping log with a reply or a summary, a Mahimahi trace (a "
            "number on each line) or a network file ('netlab network 1')",
            line);
    }
    trace->is_ping_log = looks == LOOKS_LIKE_PING;
    return trace->is_ping_log
               ? ping_log_read(file, &trace->log, problem) && make_replay(trace, problem)
               : mahimahi_read(file, &trace->capacity, problem);
}

Trace *trace_read(TextFile *file, Problem *problem) {
    Trace *trace = calloc(1, sizeof *trace);
    if (trace == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    const char *slash = strrchr(file->path, '/');
    snprintf(trace->name, sizeof trace->name, "%s", slash != NULL ? slash + 1 : file->path);
    if (!read_either(file, trace, problem)) {
        trace_destroy(trace);
        return NULL;
    }
    return trace;
}

void trace_destroy(Trace *trace) {
    if (trace != NULL) {
        samples_free(&trace->log.round_trips);
        free(trace->replay.moments);
        free(trace->capacity.turns_ms);
        free(trace);
    }
}

bool trace_set_interval(Trace *trace, Micros interval_us, Problem *problem) {
    trace->log.round_trips.interval_us = interval_us;
    trace->log.interval_is_known = true;
    return make_replay(trace, problem);
}

Hash trace_hash(const Trace *trace) {
    const Samples *round_trips = &trace->log.round_trips;
    Hash hash = hash_number(HASH_START, (uint64_t)round_trips->interval_us);
    for (size_t i = 0; i < round_trips->count; i++) {
        hash = hash_number(hash, (uint64_t)round_trips->delays_us[i]);
    }
    for (size_t i = 0; i < trace->capacity.count; i++) {
        hash = hash_number(hash, trace->capacity.turns_ms[i]);
    }
    return hash;
}
