/* Collects what lab code prints, and tags each line with the peer and the time. */
#ifndef GRADER_HOST_CONSOLE_H
#define GRADER_HOST_CONSOLE_H

#include "base/problem.h"
#include "sim/frame.h"

#include <stdio.h>

enum {
    CONSOLE_RUN_BYTES = 16 * 1000 * 1000,
    CONSOLE_STEP_BYTES = 60 * 1000,
    CONSOLE_LINE_BYTES = 400
};

/* Where the lines of one run go. */
typedef struct {
    FILE *file;
    const RunInfo *info;

    size_t bytes;
} ConsoleLog;

/* One peer's output. */
typedef struct {
    ConsoleLog *log;
    NodeId node;
    Micros now_us;
    size_t step_bytes;
    size_t length;
    char line[CONSOLE_LINE_BYTES];

    /* The first line in which a sanitizer or an assert said what was wrong. */
    char complaint[CONSOLE_LINE_BYTES];
} Console;

/* Ends any line that the last step left open. */
void console_start_step(Console *console, Micros now_us);

/* Takes what is waiting in a pipe that does not block.
 * Returns false, and words it, if the peer has printed more than it may. */
bool console_drain(Console *console, int pipe, Problem *flood);

/* Reads the time from a line of a log. */
bool console_line_time(const char *line, Micros *at_us);

#endif
