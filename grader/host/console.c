#include "grader/host/console.h"

#include "base/decimal.h"
#include "grader/os/text.h"

#include <string.h>
#include <unistd.h>

/* Returns whether this line, or one before it, began a report that is not for reading raw. */
static bool note_complaint(Console *console) {
    static const char *const signs[] = {
        "ERROR: AddressSanitizer: ", "runtime error: ", "Assertion "};
    for (size_t i = 0; i < sizeof signs / sizeof signs[0] && console->complaint[0] == '\0'; i++) {
        const char *sign = strstr(console->line, signs[i]);
        if (sign != NULL) {
            snprintf(console->complaint, sizeof console->complaint, "%s", sign);
        }
    }
    return text_starts(console->complaint, signs[0]) || text_starts(console->complaint, signs[1]) ||
           text_starts(console->line, "================");
}

static void end_line(Console *console) {
    ConsoleLog *log = console->log;
    console->line[console->length] = '\0';
    console->length = 0;
    text_make_safe(console->line);
    if (!note_complaint(console)) {
        const int wrote =
            fprintf(log->file, "[%s s, %s] %s\n", decimal(console->now_us, SECOND, 3).text,
                    run_node_name(log->info, console->node).text, console->line);
        log->bytes += wrote > 0 ? (size_t)wrote : 0;
    }
}

void console_start_step(Console *console, Micros now_us) {
    if (console->length > 0) {
        end_line(console);
    }
    console->now_us = now_us;
    console->step_bytes = 0;
    console->complaint[0] = '\0';
}

static void take_byte(Console *console, char byte) {
    if (byte != '\n' && byte != '\r') {
        console->line[console->length++] = (char)(byte != '\0' ? byte : '?');
    }
    if (byte == '\n' || console->length == CONSOLE_LINE_BYTES - 1) {
        end_line(console);
    }
}

bool console_drain(Console *console, int pipe, Problem *flood) {
    const ConsoleLog *log = console->log;
    char bytes[4096];
    for (ssize_t got = 0; (got = read(pipe, bytes, sizeof bytes)) > 0;) {
        for (ssize_t i = 0; i < got; i++) {
            if (++console->step_bytes > CONSOLE_STEP_BYTES) {
                return problem_set(flood, "flooded its output: it printed over %d KB in one step",
                                   CONSOLE_STEP_BYTES / 1000);
            }
            take_byte(console, bytes[i]);
        }
        if (log->bytes > CONSOLE_RUN_BYTES) {
            return problem_set(flood, "flooded its output: the run printed over %d MB",
                               CONSOLE_RUN_BYTES / 1000000);
        }
    }
    return true;
}

bool console_line_time(const char *line, Micros *at_us) {
    return line[0] == '[' && decimal_read(line + 1, SECOND, at_us) != NULL;
}
