#include "net/formats/ping_log.h"

#include "base/integers.h"
#include "net/formats/ping_run.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    TextFile *file;
    PingLog *log;
    Problem *problem;
    PingRun run;

    /* On Windows, only the line after a heading tells whether it starts a run or a summary. */
    PingLine heading;
    uint32_t heading_line; /* 0 if none is waiting */

    char address[PING_ADDRESS_BYTES]; /* that the runs so far have pinged */
    uint32_t cut_line;
} Reader;

bool ping_log_recognises(const char *before, const char *line) {
    const PingLine parsed = ping_line_read(line);
    return parsed.is_numbered || parsed.kind == PING_REPLY || parsed.kind == PING_SUMMARY ||
           (parsed.kind == PING_FAILURE && ping_line_read(before).kind == PING_HEADING);
}

/* ping runs a little slow, so a figure near its usual second is that second. */
static Micros rounded_interval(Micros interval_us) {
    if (int_abs(interval_us - SECOND) <= SECOND / 10) {
        return SECOND;
    }
    Micros unit_us = MILLISECOND;
    while (interval_us >= 100 * unit_us) {
        unit_us *= 10;
    }
    return int_clamp((interval_us + unit_us / 2) / unit_us * unit_us, MILLISECOND, 3600 * SECOND);
}

static bool is_same_address(Reader *reader) {
    const PingRun *run = &reader->run;
    if (run->heading_line == 0) {
        return true;
    }
    if (reader->address[0] != '\0' && strcmp(reader->address, run->heading.address) != 0) {
        return text_file_fail(
            reader->file, run->heading_line, reader->problem,
            "this pings %s, and the lines before it ping %s; keep one address to a file",
            run->heading.address, reader->address);
    }
    memcpy(reader->address, run->heading.address, sizeof reader->address);
    return true;
}

static bool end_run(Reader *reader) {
    PingLog *log = reader->log;
    PingRun *run = &reader->run;
    const size_t before = log->round_trips.count;
    if (!ping_run_finish(run, &log->round_trips)) {
        return false;
    }
    const bool had_probes = log->round_trips.count > before;
    if ((had_probes || run->is_numbered) && !is_same_address(reader)) {
        return false;
    }
    if (!log->interval_is_known && ping_run_interval(run) > 0) {
        log->interval_is_known = true;
        log->round_trips.interval_us = rounded_interval(ping_run_interval(run));
    }
    log->runs += had_probes;
    log->duplicates += run->duplicates;
    samples_free(&run->probes);
    *run = (PingRun){.file = reader->file, .problem = reader->problem};
    return true;
}

static bool start_waiting_run(Reader *reader) {
    if (reader->heading_line == 0) {
        return true;
    }
    if (ping_run_is_banner(&reader->run)) {
        reader->run.probes.count = 0;
    }
    if (!end_run(reader)) {
        return false;
    }
    ping_run_start(&reader->run, &reader->heading, reader->heading_line);
    reader->heading_line = 0;
    return true;
}

static bool take_line(Reader *reader, const PingLine *line) {
    PingRun *run = &reader->run;
    const bool is_probe =
        line->kind == PING_REPLY || (line->kind == PING_FAILURE && line->is_numbered);
    if (reader->cut_line != 0 && is_probe) {
        return text_file_fail(reader->file, reader->cut_line, reader->problem,
                              "this reply has no time; the line may be broken in two, or ping's "
                              "packets too small to hold one");
    }
    switch (line->kind) {
    case PING_NOTHING:
        return true;
    case PING_CUT_SHORT: /* which is harmless at the end, where ping was stopped */
        reader->cut_line = reader->cut_line != 0 ? reader->cut_line : reader->file->line;
        return reader->cut_line == reader->file->line ||
               take_line(reader, &(PingLine){.kind = PING_REPLY});
    case PING_OTHER_UNIT:
        return text_file_fail(reader->file, reader->file->line, reader->problem,
                              "this reply's time is not in milliseconds");
    case PING_HEADING:
        reader->heading = *line;
        reader->heading_line = reader->file->line;
        return !line->is_numbered || start_waiting_run(reader);
    case PING_SUMMARY:
        reader->heading_line = 0;
        ping_run_summarise(run, line);
        return true;
    default:
        /* A numbered run is over at its summary. Windows goes on, after Ctrl-Break. */
        if (is_probe && run->is_numbered && run->summary_line != 0 && !end_run(reader)) {
            return false;
        }
        if (run->is_numbered && run->summary_line == 0) {
            reader->heading_line = 0; /* it was a note that ends in a colon */
        }
        return start_waiting_run(reader) && ping_run_add(run, line);
    }
}

bool ping_log_read(TextFile *file, PingLog *log, Problem *problem) {
    *log = (PingLog){.round_trips.interval_us = SECOND};
    Reader reader = {file, log, problem, .run = {.file = file, .problem = problem}};
    bool is_sound = true;
    for (const char *line = text_file_next(file); is_sound && line != NULL;
         line = text_file_next(file)) {
        const PingLine parsed = ping_line_read(line);
        is_sound = take_line(&reader, &parsed);
    }
    is_sound = is_sound && end_run(&reader);
    samples_free(&reader.run.probes);
    return is_sound &&
           (log->round_trips.count > 0 ||
            problem_set(problem, "%.600s is a ping log with no probes in it", file->path));
}
