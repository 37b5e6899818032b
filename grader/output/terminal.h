/* Writing for people: colour, wrapping and progress. Colour is used only on a terminal. */
#ifndef GRADER_OUTPUT_TERMINAL_H
#define GRADER_OUTPUT_TERMINAL_H

#include "base/problem.h"

#include <stdint.h>

typedef enum { STYLE_PLAIN, STYLE_GOOD, STYLE_BAD, STYLE_QUIET, STYLE_STRONG } Style;

/* In characters, from 40 to 100. */
int terminal_width(void);

void terminal_print(Style style, const char *format, ...) PRINTF_LIKE(2);

/* Prints `label` and then `text`, indented and broken between words to fit. Prints nothing if the
 * text is empty. */
void terminal_paragraph(int indent, const char *label, const char *text);

/* The same, with the lines left as they are, so that a command can be copied. */
void terminal_lines(int indent, const char *label, const char *text);

/* One entry in a list: a short label, and a paragraph that is made safe to print. */
void terminal_item(const char *label, const char *format, ...) PRINTF_LIKE(2);

/* Says on standard error what is being worked on: in one changing line on a terminal, and
 * elsewhere in a new line every few seconds. */
void terminal_progress(const char *format, ...) PRINTF_LIKE(1);

/* Starts a fresh screen on a terminal, and elsewhere leaves a blank line. */
void terminal_clear(void);

/* Takes the line of progress away. Call it before printing anything else. */
void terminal_progress_end(void);

#endif
