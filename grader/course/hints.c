#include "grader/course/hints.h"

#include "grader/os/text.h"

#include "text/text_file.h"

#include <stdlib.h>
#include <string.h>

static void read_steps(Hints *hints, TextFile *file) {
    size_t count = 0;
    for (const char *line = text_file_next(file); line != NULL && !text_starts(line, "## ");
         line = text_file_next(file)) {
        const char *number = text_format("%zu. ", count + 1);
        if (count < HINT_STEPS && text_starts(line, number)) {
            hints->steps[count++] = text_keep(line + strlen(number));
        } else if (count > 0) {
            hints->steps[count - 1] = text_format("%s %s", hints->steps[count - 1], line);
        }
    }
}

bool hints_read(Hints *hints, const Home *home, uint8_t lab, uint8_t part, Problem *problem) {
    const char *path = home_lab_path(home, lab, "hints.md");
    const char *heading = text_format("## Part %u: ", part);
    TextFile file;
    if (!text_file_open(&file, path, 1, problem)) {
        return false;
    }
    *hints = (Hints){0};
    const char *line = text_file_next(&file);
    while (line != NULL && !text_starts(line, heading)) {
        line = text_file_next(&file);
    }
    if (line != NULL) {
        hints->title = text_keep(line + strlen(heading));
        read_steps(hints, &file);
    }
    text_file_close(&file);
    return hints->steps[HINT_STEPS - 1] != NULL ||
           problem_set(problem, "%.900s does not have %d steps for part %u", path, HINT_STEPS,
                       part);
}

/* The file has a byte for each step. */
bool hints_advance(const Home *home, uint8_t lab, uint8_t part, size_t *steps, Problem *problem) {
    const char *path = home_build_path(home, text_format("hints/%u.%u", lab, part));
    Problem ignored;
    free(file_read(path, HINT_STEPS, steps, &ignored));
    *steps = *steps < HINT_STEPS ? *steps + 1 : HINT_STEPS;
    return file_write(path, "123", *steps, problem);
}
