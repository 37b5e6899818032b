/* Strings for messages and paths, and text that came from someone else.
 *
 * The grader keeps its strings in one pool, where equal strings are stored once and all last until
 * the process ends. A `const char *` that a function returns is therefore never freed, and can be
 * stored in any struct. To build a string from many parts, use a GString and keep only the result.
 */
#ifndef GRADER_OS_TEXT_H
#define GRADER_OS_TEXT_H

#include "base/problem.h"

#include <stddef.h>

/* The pool's copy of `text`. */
const char *text_keep(const char *text);

/* The same for a string that GLib allocated, which this frees. NULL gives NULL. */
const char *text_take(char *text);

const char *text_format(const char *format, ...) PRINTF_LIKE(1);

/* `word`, quoted if a shell would need it to be. */
const char *text_quote(const char *word);

/* Replaces with '?' each byte that is not UTF-8, and each control character but tab and newline, so
 * that the text can neither drive a terminal nor break JSON. */
void text_make_safe(char *text);

/* A copy that text_make_safe has been applied to. */
const char *text_safe(const char *text);

/* How much of `text` goes on one line. A word that is longer than the room is not broken. */
size_t text_line_length(const char *text, size_t room);

bool text_starts(const char *text, const char *prefix);

/* Whatever the case, as suits the ending of a file's name. */
bool text_ends(const char *text, const char *suffix);

/* Ends the first line of `*rest` with a zero byte, moves `*rest` past it, and returns it.
 * Returns NULL when there are no more. */
char *text_take_line(char **rest);

#endif
