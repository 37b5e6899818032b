/* Messages of a limited size, and text that came from someone else. */
#ifndef GRADER_OS_TEXT_H
#define GRADER_OS_TEXT_H

#include "base/problem.h"

#include <stddef.h>

enum { TEXT_BYTES = 8192 };
#define TEXT_CUT_MARK "[cut]"

/* All zeros is empty. Its size is fixed so that a worker process can return it in shared memory.
 * A text that does not fit is cut between two characters, and ends in TEXT_CUT_MARK. */
typedef struct {
    char text[TEXT_BYTES];
} Text;

Text text_format(const char *format, ...) PRINTF_LIKE(1);
void text_add(Text *text, const char *format, ...) PRINTF_LIKE(2);

/* Adds a space and then `word`, quoted if a shell would need it to be. */
void text_add_argument(Text *text, const char *word);

/* Replaces with '?' each byte that is not UTF-8, and each control character but tab and newline, so
 * that the text can neither drive a terminal nor break JSON. */
void text_make_safe(char *text);

/* How much of `text` goes on one line. A word that is longer than the room is not broken. */
size_t text_line_length(const char *text, size_t room);

bool text_starts(const char *text, const char *prefix);

/* Whatever the case, as suits the ending of a file's name. */
bool text_ends(const char *text, const char *suffix);

/* Ends the first line of `*rest` with a zero byte, moves `*rest` past it, and returns it.
 * Returns NULL when there are no more. */
char *text_take_line(char **rest);

#endif
