#include "grader/output/csv.h"

#include "grader/os/files.h"
#include "grader/output/json.h"

#include <stdbool.h>
#include <string.h>

void csv_write_text(FILE *file, const char *text) {
    const char first = text[strspn(text, " \t\r\n")];
    const bool is_formula = first != '\0' && strchr("=+-@", first) != NULL;
    const char *quote = strpbrk(text, ",;\"\t\r\n") != NULL ? "\"" : "";
    fprintf(file, "%s%s", quote, is_formula ? "'" : "");
    for (; *text != '\0'; text++) {
        if (*text == '"') {
            fputc('"', file);
        }
        fputc(*text, file);
    }
    fputs(quote, file);
}

bool csv_write_table(const char *path, const char *const *columns, size_t count, const json_t *rows,
                     Problem *problem) {
    AtomicFile atomic;
    if (!atomic_file_open(&atomic, path, problem)) {
        return false;
    }
    for (size_t row = 0; row <= json_array_size(rows); row++) {
        for (size_t column = 0; column < count; column++) {
            csv_write_text(atomic.file,
                           row == 0 ? columns[column]
                                    : json_as_text(json_object_get(json_array_get(rows, row - 1),
                                                                   columns[column])));
            fputc(column + 1 < count ? ',' : '\n', atomic.file);
        }
    }
    return atomic_file_commit(&atomic, problem);
}
