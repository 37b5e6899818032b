#include "net/formats/ping_run.h"

#include "base/integers.h"

#include <inttypes.h>
#include <string.h>

#define SAMPLE_DOUBTFUL (SAMPLE_LOST - 1)

/* A reply is never this late, and an unmarked duplicate never that late. */
enum { MOST_PROBES_LATE = 10000, MOST_PROBES_BEHIND = 10 };

static bool grow(const PingRun *run, Samples *samples, int64_t count) {
    return count <= (int64_t)samples->count ||
           (count <= MAX_SAMPLES && samples_resize(samples, (size_t)count)) ||
           text_file_fail(run->file, run->file->line, run->problem,
                          "the log is over the limit of %d probes", MAX_SAMPLES);
}

void ping_run_start(PingRun *run, const PingLine *heading, uint32_t line) {
    run->heading = *heading;
    run->heading_line = line;
    run->is_numbered = heading->is_numbered;
    run->counts_from_zero = heading->counts_from_zero;
}

static bool refuse_restart(const PingRun *run, const PingLine *line) {
    return text_file_fail(
        run->file, run->file->line, run->problem,
        "the count goes back to %" PRId64
        ", so two runs of ping may be mixed; keep each one's heading, or one run to a file",
        line->sequence);
}

/* A copy comes after the first reply, and so takes longer, the more so if probes were sent in
 * between. */
static bool is_duplicate(const PingRun *run, const PingLine *line, int64_t probe) {
    const int64_t behind = (int64_t)run->probes.count - 1 - probe;
    if (line->is_marked_duplicate || (behind == 0 && run->heading_line != 0)) {
        return true;
    }
    return behind < MOST_PROBES_BEHIND &&
           line->round_trip_us >= run->probes.delays_us[probe] + 2 * MILLISECOND * behind;
}

static void note_reply(PingRun *run, const PingLine *line, int64_t probe) {
    run->probes.delays_us[probe] = line->round_trip_us;
    run->replies++;
    if (line->stamp_us != PING_UNKNOWN_NUMBER) {
        run->last_stamp = (PingStamp){probe, line->stamp_us - line->round_trip_us};
        run->first_stamp = run->first_stamp.sent_us != 0 ? run->first_stamp : run->last_stamp;
    }
}

static bool add_numbered(PingRun *run, const PingLine *line) {
    if (!run->is_numbered) {
        run->is_numbered = true;
        run->probes.count = 0; /* they were a banner */
    }

    /* The number has 16 bits, so it stands for the nearest probe that ends in them. */
    const bool is_first = run->probes.count == 0;
    const int64_t highest = (int64_t)run->probes.count - 1;
    const int64_t ahead = (uint16_t)(line->sequence - highest);
    const int64_t probe =
        is_first ? line->sequence : highest + (ahead <= INT16_MAX ? ahead : ahead - UINT16_MAX - 1);
    if (probe < 0 || probe < highest - MOST_PROBES_LATE) {
        return refuse_restart(run, line);
    }
    if (!grow(run, &run->probes, probe + 1)) {
        return false;
    }
    run->lowest = is_first ? probe : int_min(run->lowest, probe);
    run->counts_from_zero = run->counts_from_zero || line->counts_from_zero || probe == 0;
    if (line->kind != PING_REPLY) {
        return true;
    }
    if (run->probes.delays_us[probe] == SAMPLE_LOST) {
        note_reply(run, line, probe);
        return true;
    }
    run->duplicates++;
    return is_duplicate(run, line, probe) || refuse_restart(run, line);
}

static bool add_in_order(PingRun *run, const PingLine *line) {
    const bool is_outside =
        run->summary_line != 0 || (run->heading_line == 0 && run->probes.count == 0);
    if (line->kind == PING_UNKNOWN && is_outside) {
        return true;
    }
    if (line->kind == PING_FAILURE && run->summary_line != 0) {
        run->failures_after_summary++;
        return true;
    }
    const int64_t probe = (int64_t)run->probes.count + run->failures_after_summary;
    run->failures_after_summary = 0;
    if (!grow(run, &run->probes, probe + 1)) {
        return false;
    }
    if (line->kind == PING_UNKNOWN) {
        run->probes.delays_us[probe] = SAMPLE_DOUBTFUL;
        run->doubtful_line = run->doubtful_line != 0 ? run->doubtful_line : run->file->line;
        return true;
    }
    run->doubt_matters = run->doubtful_line != 0;
    run->summary_line = 0;
    if (line->kind == PING_REPLY) {
        note_reply(run, line, probe);
    }
    return true;
}

bool ping_run_add(PingRun *run, const PingLine *line) {
    const bool has_other_kind = line->is_numbered ? !run->is_numbered && run->replies > 0
                                                  : run->is_numbered && line->kind == PING_REPLY;
    if (has_other_kind) {
        return text_file_fail(run->file, run->file->line, run->problem,
                              "this line is from another kind of ping than those before it");
    }
    return line->is_numbered ? add_numbered(run, line)
                             : run->is_numbered || add_in_order(run, line);
}

void ping_run_summarise(PingRun *run, const PingLine *summary) {
    if (summary->is_numbered && !run->is_numbered && run->replies > 0) {
        return; /* a footer that has a percentage in it */
    }
    if (summary->is_numbered && !run->is_numbered) {
        run->is_numbered = true;
        run->probes.count = 0;
    }
    run->summary = *summary;
    run->summary_line = run->file->line;
    run->counts_from_zero =
        run->counts_from_zero || (run->heading_line == 0 && summary->counts_from_zero);
}

bool ping_run_is_banner(const PingRun *run) {
    return !run->is_numbered && run->replies == 0 && run->summary_line == 0;
}

/* The doubtful lines were lost probes if the summary needs them all to be. */
static bool settle_doubts(PingRun *run) {
    if (run->summary_line == 0 && run->doubt_matters && run->probes.count > 0) {
        return text_file_fail(
            run->file, run->doubtful_line, run->problem,
            "cannot tell whether this line is a lost probe, and the log has no summary to say; "
            "start it with # if it is a note, or else change it to 'Request timed out.'");
    }
    const bool were_probes =
        run->summary_line != 0 && run->summary.sent >= (int64_t)run->probes.count;
    size_t kept = 0;
    for (size_t i = 0; i < run->probes.count; i++) {
        const Micros delay_us = run->probes.delays_us[i];
        if (delay_us != SAMPLE_DOUBTFUL || were_probes) {
            run->probes.delays_us[kept++] = int_max(delay_us, SAMPLE_LOST);
        }
    }
    run->probes.count = kept;
    return true;
}

/* Windows counts "Destination host unreachable" as received, so its failures may be among those. */
static bool agrees_with_summary(const PingRun *run, int64_t shown) {
    const PingLine *summary = &run->summary;
    if (summary->received > (run->is_numbered ? run->replies : shown)) {
        return text_file_fail(
            run->file, run->summary_line, run->problem,
            "the summary counts %" PRId64 " replies, but the log shows %" PRId64
            "; save all of ping's output, without -q, or delete this line to use what is there",
            summary->received, run->replies);
    }
    return (summary->sent >= shown && summary->received >= run->replies) ||
           text_file_fail(run->file, run->summary_line, run->problem,
                          "the summary counts %" PRId64 " probes and %" PRId64
                          " replies, but the log shows %" PRId64 " and %" PRId64
                          "; it may hold two runs, or a note that needs a # before it",
                          summary->sent, summary->received, shown, run->replies);
}

/* Without a heading or a summary, the log may be the end of a longer one. */
static int64_t first_probe(const PingRun *run) {
    if (!run->is_numbered || run->probes.count == 0) {
        return 0;
    }
    return run->heading_line == 0 && run->summary_line == 0 ? run->lowest : !run->counts_from_zero;
}

bool ping_run_finish(PingRun *run, Samples *log) {
    if (!run->is_numbered && !settle_doubts(run)) {
        return false;
    }
    const int64_t first = first_probe(run);
    const int64_t shown = (int64_t)run->probes.count - first;
    const size_t before = log->count;
    if ((run->summary_line != 0 && !agrees_with_summary(run, shown)) ||
        !grow(run, log, (int64_t)before + (run->summary_line != 0 ? run->summary.sent : shown))) {
        return false;
    }
    if (shown > 0) {
        memcpy(&log->delays_us[before], &run->probes.delays_us[first],
               (size_t)shown * sizeof(Micros));
    }
    return true;
}

Micros ping_run_interval(const PingRun *run) {
    if (run->summary_line != 0 && run->summary.took_us > 0 && run->summary.sent > 1) {
        return run->summary.took_us / (run->summary.sent - 1);
    }
    const int64_t probes = run->last_stamp.probe - run->first_stamp.probe;
    return probes > 0 ? (run->last_stamp.sent_us - run->first_stamp.sent_us) / probes : 0;
}
