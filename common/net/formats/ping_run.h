/* Counts the probes in one run of ping, from its heading to its summary. Either may be missing. */
#ifndef NET_FORMATS_PING_RUN_H
#define NET_FORMATS_PING_RUN_H

#include "net/formats/ping_line.h"
#include "net/simulated/samples.h"
#include "text/text_file.h"

/* When a probe was sent, by the log's timestamps. */
typedef struct {
    int64_t probe;
    Micros sent_us;
} PingStamp;

/* Set the first two members, and leave the rest at zero. The caller frees `probes`. */
typedef struct {
    const TextFile *file;
    Problem *problem;

    PingLine heading, summary;
    uint32_t heading_line, summary_line; /* 0 if there is none */

    bool is_numbered, counts_from_zero;
    Samples probes; /* by number, or else in order */
    int64_t lowest; /* number */
    int64_t replies, duplicates;
    PingStamp first_stamp, last_stamp;

    /* Where probes have no numbers, a line that we do not know may be a lost one. */
    uint32_t doubtful_line;         /* the first */
    bool doubt_matters;             /* a probe has come after it */
    int64_t failures_after_summary; /* they count only if a reply shows that the run went on */
} PingRun;

void ping_run_start(PingRun *run, const PingLine *heading, uint32_t line);

/* Takes a reply, a failure or an unknown line, which is the file's current one. */
bool ping_run_add(PingRun *run, const PingLine *line);

void ping_run_summarise(PingRun *run, const PingLine *summary);

/* Whether it has nothing but words, as the lines before a log's first heading do. */
bool ping_run_is_banner(const PingRun *run);

/* Holds the run to its summary, and adds its probes to the end of `log`. */
bool ping_run_finish(PingRun *run, Samples *log);

/* The time between its probes, or 0 if it does not say. */
Micros ping_run_interval(const PingRun *run);

#endif
