#include "grader/output/terminal.h"

#include "base/integers.h"
#include "grader/os/process.h"
#include "grader/os/text.h"

#include <glib.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_WIDTH = 80, LEAST_WIDTH = 40, MOST_WIDTH = 100 };

#define REDRAW_EVERY_US (100 * MILLISECOND)
#define LOG_EVERY_US (10 * SECOND)

static bool is_terminal(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && (kind == NULL || strcmp(kind, "dumb") != 0);
}

static int width_of(int descriptor) {
    struct winsize size = {0};
    const char *columns = getenv("COLUMNS");
    if (columns != NULL && strtol(columns, NULL, 10) > 0) {
        return (int)int_clamp(strtol(columns, NULL, 10), LEAST_WIDTH, MOST_WIDTH);
    }
    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) {
        return USUAL_WIDTH;
    }
    return (int)int_clamp(size.ws_col, LEAST_WIDTH, MOST_WIDTH);
}

int terminal_width(void) {
    return width_of(STDOUT_FILENO);
}

void terminal_print(Style style, const char *format, ...) {
    static const char *const codes[] = {
        [STYLE_GOOD] = "32", [STYLE_BAD] = "1;31", [STYLE_QUIET] = "2", [STYLE_STRONG] = "1"};
    const char *no_colour = getenv("NO_COLOR");
    const bool coloured = style != STYLE_PLAIN && is_terminal(STDOUT_FILENO) &&
                          (no_colour == NULL || no_colour[0] == '\0');
    if (coloured) {
        printf("\033[%sm", codes[style]);
    }
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    if (coloured) {
        printf("\033[0m");
    }
}

static void print_block(int indent, const char *label, const char *text, size_t room) {
    for (const char *shown = label; *text != '\0'; shown = "") {
        const size_t length = text_line_length(text, room);
        printf("%*s%-*s%.*s\n", indent, "", (int)strlen(label), shown, (int)length, text);
        text += length + (text[length] != '\0');
    }
}

void terminal_paragraph(int indent, const char *label, const char *text) {
    const int room = width_of(STDOUT_FILENO) - 1 - indent - (int)strlen(label);
    print_block(indent, label, text, (size_t)int_max(room, LEAST_WIDTH / 4));
}

void terminal_lines(int indent, const char *label, const char *text) {
    print_block(indent, label, text, SIZE_MAX);
}

void terminal_item(const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    text_make_safe(text);
    terminal_paragraph(2, text_format("%-12s", label), text);
}

void terminal_progress(const char *format, ...) {
    static Micros next_us; /* there is one standard error, and so one of these */
    const bool redraws = is_terminal(STDERR_FILENO);
    const Micros now_us = wall_clock_us();
    const bool is_first = next_us == 0;
    if (now_us < next_us) {
        return;
    }
    next_us = now_us + (redraws ? REDRAW_EVERY_US : LOG_EVERY_US);

    char line[MOST_WIDTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, (size_t)width_of(STDERR_FILENO), format, arguments);
    va_end(arguments);
    if (redraws) {
        fprintf(stderr, "\r\033[K%s\r", line);
    } else if (!is_first) {
        fprintf(stderr, "%s\n", line);
    }
}

void terminal_progress_end(void) {
    if (is_terminal(STDERR_FILENO)) {
        fprintf(stderr, "\r\033[K");
    }
}

void terminal_clear(void) {
    fputs(is_terminal(STDOUT_FILENO) ? "\033[H\033[2J" : "\n", stdout);
}
