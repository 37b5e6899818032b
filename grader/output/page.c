#include "grader/output/page.h"

#include "grader/output/film.h"
#include "grader/output/json.h"
#include "text/text_file.h"

#include <stdlib.h>
#include <string.h>

static bool add_evidence(json_t *checks, const LabResult *lab, size_t *films, Problem *problem) {
    for (size_t i = 0; i < lab->count; i++) {
        const CheckResult *result = &lab->checks[i];
        json_t *check = json_array_get(checks, i);
        json_object_set_new(check, "printed", json_of_text(result->printed.text));
        if (result->recording.text[0] == '\0' || ++*films > PAGE_MAX_FILMS) {
            continue;
        }
        json_t *film = json_of_film(result, problem);
        if (film == NULL) {
            return false;
        }
        json_object_set_new(check, "film", film);
    }
    return true;
}

/* A '<' can only be inside a string. Escaped, it cannot end the script element that it is in. */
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

/* In the template, a line "@NAME" stands for that asset, and "@data" for the results. */
static bool fill_template(const Home *home, const json_t *data, FILE *file, Problem *problem) {
    const Path assets = home_path(home, "grader/assets");
    const Path path = path_join(assets.text, "report.html");
    TextFile template;
    bool is_whole = text_file_open(&template, path.text, 1, problem);
    for (const char *line = NULL; is_whole && (line = text_file_next(&template)) != NULL;) {
        if (strcmp(line, "@data") == 0) {
            json_dump_callback(data, write_escaped, file, JSON_COMPACT);
        } else if (line[0] == '@') {
            is_whole = file_copy_to(path_join(assets.text, line + 1).text, file) ||
                       problem_set(problem, "cannot read %.60s in %.800s", line + 1, assets.text);
        } else {
            fprintf(file, "%s\n", line);
        }
    }
    text_file_close(&template);
    return is_whole;
}

bool page_write(const Home *home, const Sources *sources, const LabResult *labs, size_t count,
                uint64_t seed, FILE *file, Problem *problem) {
    json_t *data = json_of_grades(labs, count, seed);
    bool is_whole = data != NULL || problem_set(problem, "out of memory");
    size_t films = 0;
    for (size_t i = 0; is_whole && i < count; i++) {
        json_t *lab = json_array_get(json_object_get(data, "labs"), i);
        json_object_set_new(lab, "answers", json_of_answers(sources->root.text, labs[i].lab));
        is_whole = add_evidence(json_object_get(lab, "checks"), &labs[i], &films, problem);
    }
    is_whole = is_whole && fill_template(home, data, file, problem);
    json_decref(data);
    return is_whole;
}
