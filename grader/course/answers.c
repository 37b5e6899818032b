#include "grader/course/answers.h"

#include "grader/os/text.h"
#include "text/text_file.h"

#include <stdlib.h>
#include <string.h>

Path answers_path(const char *folder, uint8_t lab) {
    return path_join(folder, path_join(lab_get(lab)->folder, ANSWERS_FILE).text);
}

char *answers_read(const char *path) {
    TextFile file;
    Problem problem;
    if (!is_file(path)) {
        return NULL;
    }
    if (!text_file_open(&file, path, 1, &problem)) {
        text_make_safe(problem.text);
        return strdup(problem.text);
    }
    for (size_t i = 0; i + 1 < file.size; i++) {
        file.text[i] = (char)(file.text[i] != '\0' ? file.text[i] : '\n');
    }
    text_make_safe(file.text);
    return file.text;
}

bool answers_are_blank(const char *path) {
    char *text = answers_read(path);
    char *rest = text != NULL && strstr(text, "\n## ") != NULL ? strstr(text, "\n## ") : text;
    bool is_blank = true;
    for (const char *line = NULL; rest != NULL && (line = text_take_line(&rest)) != NULL;) {
        is_blank = is_blank && (line[0] == '\0' || line[0] == '#');
    }
    free(text);
    return is_blank;
}
