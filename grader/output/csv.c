#include "grader/output/csv.h"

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
