/* Reads a text file a line at a time, however it was saved. */
#ifndef TEXT_TEXT_FILE_H
#define TEXT_TEXT_FILE_H

#include "base/problem.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *path;
    char *text; /* all the lines, each ending in a zero byte */
    size_t size;
    size_t next;   /* where the next line starts */
    uint32_t line; /* the number of the one that was last taken, from 1 */
} TextFile;

/* The text is decoded as by encoding_decode. Byte-order marks and a
 * terminal's colour codes are dropped, and a no-break space becomes a plain one. `path` must
 * outlive the file. */
bool text_file_open(TextFile *file, const char *path, size_t max_mb, Problem *problem);
void text_file_close(TextFile *file);

/* The next line that is not blank, without the spaces around it, or NULL at the end. */
const char *text_file_next(TextFile *file);
void text_file_rewind(TextFile *file);

/* Words a problem as "PATH, line N: " and then `format`. Always returns false. */
bool text_file_fail(const TextFile *file, uint32_t line, Problem *problem, const char *format, ...)
    PRINTF_LIKE(4);

#endif
