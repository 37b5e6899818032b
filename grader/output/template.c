#include "grader/output/template.h"

#include "text/text_file.h"

#include <string.h>

/* A '<' can only be inside a string, where it can be escaped. */
static int write_escaped(const char *bytes, size_t size, void *file) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '<') {
            fputs("\\u003c", file);
        } else {
            fputc(bytes[i], file);
        }
    }
    return 0;
}

void template_write_json(const void *json, FILE *file) {
    json_dump_callback(json, write_escaped, file, JSON_COMPACT);
}

bool template_fill(const Home *home, const char *name, DataWriter write_data, const void *context,
                   FILE *file, Problem *problem) {
    const char *assets = home_path(home, "grader/assets");
    const char *path = path_join(assets, name);
    TextFile template;
    bool is_whole = text_file_open(&template, path, 1, problem);
    for (const char *line = NULL; is_whole && (line = text_file_next(&template)) != NULL;) {
        if (strcmp(line, "@data") == 0) {
            write_data(context, file);
        } else if (line[0] == '@') {
            is_whole = file_copy_to(path_join(assets, line + 1), file) ||
                       problem_set(problem, "cannot read %.60s in %.800s", line + 1, assets);
        } else {
            fprintf(file, "%s\n", line);
        }
    }
    text_file_close(&template);
    return is_whole;
}
