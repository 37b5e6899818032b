#include "text/text_file.h"

#include "text/encoding.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool read_bytes(TextFile *file, size_t max_mb, Problem *problem) {
    struct stat status;
    if (stat(file->path, &status) != 0) {
        return problem_set(problem, "cannot read %.600s: %s", file->path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return problem_set(problem, "cannot read %.600s: it is not an ordinary file", file->path);
    }
    if ((uint64_t)status.st_size > (uint64_t)max_mb << 20) {
        return problem_set(problem, "%.600s is over the limit of %zu MB", file->path, max_mb);
    }
    FILE *stream = fopen(file->path, "rb");
    file->text = stream != NULL ? malloc((size_t)status.st_size + 1) : NULL;
    file->size = file->text != NULL ? fread(file->text, 1, (size_t)status.st_size, stream) : 0;
    const bool was_read =
        (file->text != NULL && !ferror(stream)) ||
        problem_set(problem, "cannot read %.600s: %s", file->path, strerror(errno));
    if (stream != NULL) {
        fclose(stream);
    }
    return was_read;
}

/* The length of a byte-order mark or a colour code at `text`, or 0. */
static size_t invisible_length(const char *text) {
    if (text[0] == '\033' && text[1] == '[') {
        const size_t length = 2 + strspn(text + 2, "0123456789;?");
        return length + (text[length] >= '@' && text[length] <= '~');
    }
    return text[0] == '\xef' ? (size_t)(encoding_past_mark(text) - text) : 0;
}

static size_t end_line(char *text, size_t size) {
    while (size > 0 && text[size - 1] == ' ') {
        size--;
    }
    text[size] = '\0';
    return size + 1;
}

/* Nothing grows, so this works in place. */
static bool split_lines(TextFile *file, Problem *problem) {
    char *text = file->text;
    size_t kept = 0;
    uint32_t line = 1;
    text[file->size] = '\0';
    for (size_t at = 0; at < file->size;) {
        const size_t invisible = invisible_length(&text[at]);
        const size_t line_end = encoding_line_end_length(&text[at]);
        const bool is_no_break = text[at] == '\xc2' && text[at + 1] == '\xa0';
        if (text[at] == '\0') {
            return text_file_fail(file, line, problem, "this is " ENCODING_ADVICE);
        }
        if (line_end > 0) {
            kept = end_line(text, kept);
            line++;
        } else if (is_no_break || text[at] == '\t' || text[at] == '\f' || text[at] == '\x1a') {
            text[kept++] = ' ';
        } else if (invisible == 0) {
            text[kept++] = text[at];
        }
        at += invisible + line_end > 0 ? invisible + line_end : 1U + is_no_break;
    }
    file->size = end_line(text, kept);
    return true;
}

bool text_file_open(TextFile *file, const char *path, size_t max_mb, Problem *problem) {
    *file = (TextFile){.path = path};
    Problem why;
    const bool is_open = read_bytes(file, max_mb, problem) &&
                         (encoding_decode(&file->text, &file->size, &why) ||
                          problem_set(problem, "cannot read %.600s: %.300s", path, why.text)) &&
                         split_lines(file, problem);
    if (!is_open) {
        text_file_close(file);
    }
    return is_open;
}

void text_file_close(TextFile *file) {
    free(file->text);
    *file = (TextFile){0};
}

const char *text_file_next(TextFile *file) {
    while (file->next < file->size) {
        const char *line = &file->text[file->next];
        file->next += strlen(line) + 1;
        file->line++;
        if (line[0] != '\0') {
            return line + strspn(line, " ");
        }
    }
    return NULL;
}

void text_file_rewind(TextFile *file) {
    file->next = 0;
    file->line = 0;
}

bool text_file_fail(const TextFile *file, uint32_t line, Problem *problem, const char *format,
                    ...) {
    Problem cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    return problem_set(problem, "%.300s, line %" PRIu32 ": %.690s", file->path, line, cause.text);
}
