#include "grader/output/network_figures.h"

#include "base/decimal.h"
#include "grader/output/chart.h"
#include "grader/output/json.h"
#include "grader/output/terminal.h"

#include <inttypes.h>

enum { MBIT = 1000000 };

static int64_t lost_of(const SampleFigures *figures) {
    return figures->sent - figures->arrived;
}

static Decimal ratio(int64_t numerator, int64_t denominator, int places) {
    return denominator != 0 ? decimal(numerator, denominator, places) : (Decimal){"-"};
}

static void print_delays_heading(void) {
    terminal_print(STYLE_QUIET, "  %-11s %8s %8s %8s %8s %8s", "ms", "min", "median", "p95", "p99",
                   "max");
    printf("\n");
}

/* `parts` is 2 for half of each figure. */
static void print_delays(const char *label, const SampleFigures *figures, int64_t parts) {
    const int64_t scale = figures->arrived > 0 ? parts * MILLISECOND : 0;
    const int places = figures->twice_median_us < 10 * MILLISECOND ? 2 : 1;
    printf("  %-11s %8s %8s %8s %8s %8s\n", label, ratio(figures->min_us, scale, places).text,
           ratio(figures->twice_median_us, 2 * scale, places).text,
           ratio(figures->p95_us, scale, places).text, ratio(figures->p99_us, scale, places).text,
           ratio(figures->max_us, scale, places).text);
}

static json_t *json_of_delays(const SampleFigures *figures) {
    if (figures->arrived == 0) {
        return json_null();
    }
    return json_pack("{so so so so so so so}", "min",
                     json_of_ratio(figures->min_us, MILLISECOND, 3), "median",
                     json_of_ratio(figures->twice_median_us, 2 * MILLISECOND, 4), "mean",
                     json_of_ratio(figures->mean_us, MILLISECOND, 3), "p90",
                     json_of_ratio(figures->p90_us, MILLISECOND, 3), "p95",
                     json_of_ratio(figures->p95_us, MILLISECOND, 3), "p99",
                     json_of_ratio(figures->p99_us, MILLISECOND, 3), "max",
                     json_of_ratio(figures->max_us, MILLISECOND, 3));
}

static void print_log_loss(const Trace *trace, const SampleFigures *figures) {
    const Micros interval_us = trace->log.round_trips.interval_us;
    if (lost_of(figures) == 0) {
        terminal_item("loss", "none");
        return;
    }
    terminal_item("loss", "%s%% of round trips",
                  decimal_short(100 * lost_of(figures), figures->sent, 2).text);
    terminal_item("bursts", "%" PRId64 ", with a mean length of %s", figures->bursts,
                  decimal_short(lost_of(figures), figures->bursts, 2).text);
    terminal_item("longest gap", "%s s, from %s s%s",
                  decimal_short(figures->longest_burst * interval_us, SECOND, 2).text,
                  decimal_short(figures->longest_burst_first * interval_us, SECOND, 2).text,
                  figures->longest_burst >= PING_OUTAGE_PROBES
                      ? ", which is replayed as an outage"
                      : "; so few in a row are replayed as random loss");
}

static void print_log(const Trace *trace, const SampleFigures *figures) {
    const PingLog *log = &trace->log;
    terminal_item(
        "probes", "%" PRId64 ", %s s apart%s", figures->sent,
        decimal_short(log->round_trips.interval_us, SECOND, 3).text,
        log->interval_is_known
            ? ""
            : " (ping's usual; if you used -i 0.2, put 'interval 0.2s' after the file's name)");
    if (log->runs > 1) {
        terminal_item("runs", "%" PRIu32 ", joined end to end", log->runs);
    }
    terminal_item("replies", "%" PRId64 "%s", figures->arrived,
                  figures->arrived == 0 ? ", so this log cannot be played on" : "");
    if (log->duplicates > 0) {
        terminal_item("duplicates", "%" PRId64 ", which are left out", log->duplicates);
    }
    print_log_loss(trace, figures);
    if (figures->arrived > 0) {
        printf("\n");
        print_delays_heading();
        print_delays("round trip", figures, 1);
        print_delays("one way", figures, 2);
        printf("\n");
        chart_round_trips(&log->round_trips, log->round_trips.count);
    }
}

static void print_capacity(const Capacity *capacity) {
    terminal_item("length", "%s s", decimal_short(capacity_length(capacity), SECOND, 3).text);
    terminal_item("mean rate", "%s Mbit/s",
                  decimal_short(capacity_bits_per_second(capacity), MBIT, 3).text);
    terminal_item("longest gap", "%s ms, in which packets wait",
                  decimal(capacity_longest_gap(capacity), MILLISECOND, 0).text);
    terminal_item("delay, loss",
                  "a trace has none of its own; put words such as 'delay 20ms' after its name");
    printf("\n");
    chart_capacity(capacity);
}

void trace_print(const Trace *trace, const SampleFigures *figures) {
    if (trace->is_ping_log) {
        print_log(trace, figures);
    } else {
        print_capacity(&trace->capacity);
    }
}

json_t *json_of_trace(const Trace *trace, const SampleFigures *figures) {
    const Capacity *capacity = &trace->capacity;
    const Micros interval_us = trace->log.round_trips.interval_us;
    if (!trace->is_ping_log) {
        return json_pack(
            "{so so so}", "mean_mbit", json_of_ratio(capacity_bits_per_second(capacity), MBIT, 4),
            "longest_gap_ms", json_of_ratio(capacity_longest_gap(capacity), MILLISECOND, 0),
            "seconds", json_of_ratio(capacity_length(capacity), SECOND, 3));
    }
    return json_pack("{sI sI so so so so so so sI si}", "probes", (json_int_t)figures->sent,
                     "replies", (json_int_t)figures->arrived, "loss_pct",
                     json_of_ratio(100 * lost_of(figures), figures->sent, 3), "rtt_ms",
                     json_of_delays(figures), "one_way_loss_pct",
                     json_of_ratio(trace->replay.mean.loss, CHANCE_PERCENT, 3), "mean_burst",
                     json_of_ratio(lost_of(figures), figures->bursts, 3), "longest_gap_ms",
                     json_of_ratio(figures->longest_burst * interval_us, MILLISECOND, 0),
                     "interval_ms", json_of_ratio(interval_us, MILLISECOND, 3), "duplicates",
                     (json_int_t)trace->log.duplicates, "runs", (int)trace->log.runs);
}

void probe_runs_print(const ProbeRun probe_runs[WAY_COUNT]) {
    static const char *const labels[WAY_COUNT] = {"up", "down", "round trip"};
    print_delays_heading();
    for (Way way = 0; way < WAY_COUNT; way++) {
        print_delays(labels[way], &probe_runs[way].figures, 1);
    }
    printf("\n");
    terminal_print(STYLE_QUIET, "  %-11s %8s %8s %8s %8s %8s\n", "", "", "mean", "longest", "came",
                   "out of");
    terminal_print(STYLE_QUIET, "  %-11s %8s %8s %8s %8s %8s", "", "lost %", "burst", "gap ms",
                   "twice %", "order %");
    printf("\n");
    for (Way way = 0; way < WAY_COUNT; way++) {
        const ProbeRun *probe_run = &probe_runs[way];
        const SampleFigures *figures = &probe_run->figures;
        printf("  %-11s %8s %8s %8s %8s %8s\n", labels[way],
               ratio(100 * lost_of(figures), figures->sent, 2).text,
               ratio(lost_of(figures), figures->bursts, 1).text,
               ratio(probe_run->longest_gap_us, MILLISECOND, 0).text,
               ratio(100 * probe_run->duplicated, figures->arrived, 2).text,
               ratio(100 * probe_run->reordered, figures->arrived, 2).text);
    }
}

json_t *json_of_probe_run(const ProbeRun *probe_run, Way way) {
    const SampleFigures *figures = &probe_run->figures;
    return json_pack(
        "{sI so so so so so so}", "packets", (json_int_t)figures->sent, "loss_pct",
        json_of_ratio(100 * lost_of(figures), figures->sent, 3), "mean_burst",
        figures->bursts > 0 ? json_of_ratio(lost_of(figures), figures->bursts, 3) : json_integer(0),
        "longest_gap_ms", json_of_ratio(probe_run->longest_gap_us, MILLISECOND, 3),
        "duplicated_pct", json_of_ratio(100 * probe_run->duplicated, figures->arrived, 3),
        "reordered_pct", json_of_ratio(100 * probe_run->reordered, figures->arrived, 3),
        way == WAY_ROUND_TRIP ? "rtt_ms" : "one_way_ms", json_of_delays(figures));
}
