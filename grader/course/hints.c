#include "grader/course/hints.h"

#include "grader/os/text.h"

#include "text/text_file.h"

#include <stdlib.h>
#include <string.h>

static void read_steps(Hints *hints, TextFile *file) {
    size_t count = 0;
    for (const char *line = text_file_next(file); line != NULL && !text_starts(line, "## ");
         line = text_file_next(file)) {
        const Text number = text_format("%zu. ", count + 1);
        if (count < HINT_STEPS && text_starts(line, number.text)) {
            text_add(&hints->steps[count++], "%s", line + strlen(number.text));
        } else if (count > 0) {
            text_add(&hints->steps[count - 1], " %s", line);
        }
    }
}

bool hints_read(Hints *hints, const Home *home, uint8_t lab, uint8_t part, Problem *problem) {
    const Path path = home_lab_path(home, lab, "hints.md");
    const Text heading = text_format("## Part %u: ", part);
    TextFile file;
    if (!text_file_open(&file, path.text, 1, problem)) {
        return false;
    }
    *hints = (Hints){0};
    const char *line = text_file_next(&file);
    while (line != NULL && !text_starts(line, heading.text)) {
        line = text_file_next(&file);
    }
    if (line != NULL) {
        text_add(&hints->title, "%s", line + strlen(heading.text));
        read_steps(hints, &file);
    }
    text_file_close(&file);
    return hints->steps[HINT_STEPS - 1].text[0] != '\0' ||
           problem_set(problem, "%.900s does not have %d steps for part %u", path.text, HINT_STEPS,
                       part);
}

/* The file has a byte for each step. */
bool hints_advance(const Home *home, uint8_t lab, uint8_t part, size_t *steps, Problem *problem) {
    const Path path = home_build_path(home, path_format("hints/%u.%u", lab, part).text);
    Problem ignored;
    free(file_read(path.text, HINT_STEPS, steps, &ignored));
    *steps = *steps < HINT_STEPS ? *steps + 1 : HINT_STEPS;
    return file_write(path.text, "123", *steps, problem);
}
