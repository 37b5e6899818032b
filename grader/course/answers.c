#include "grader/course/answers.h"

#include "grader/course/markdown.h"
#include "grader/os/text.h"
#include "text/text_file.h"

#include <stdlib.h>
#include <string.h>

/* The only text in a blank answer sheet, apart from its headings. */
static const char instruction[] =
    "Give the commands that you ran, their figures, and a few sentences for each question.";

const char *answers_path(const char *folder, uint8_t lab) {
    return path_join(folder, path_join(lab_get(lab)->folder, ANSWERS_FILE));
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

/* An editor may have wrapped the instruction over several lines. */
static bool is_part_of_instruction(const MarkdownLine *line) {
    const Words words = words_of(line->text, line->length);
    return words.text[0] != '\0' &&
           strstr(words_of(instruction, strlen(instruction)).text, words.text) != NULL;
}

static bool has_only_the_sheets_text(const Markdown *document) {
    bool is_before_questions = true;
    for (size_t i = 0; i < document->count; i++) {
        const MarkdownLine *line = &document->lines[i];
        const bool is_heading = markdown_is_heading(line->kind);
        if (line->kind == MARKDOWN_HEADING_2 ||
            (is_heading && question_label_read(line).form >= NUMBER_PUNCTUATED)) {
            is_before_questions = false;
        } else if (line->kind != MARKDOWN_EMPTY &&
                   !(is_before_questions && (is_heading || is_part_of_instruction(line)))) {
            return false;
        }
    }
    return true;
}

bool answers_are_blank(const char *path) {
    char *text = answers_read(path);
    Markdown document = {0};
    const bool is_blank =
        text == NULL || (markdown_parse(&document, text) && has_only_the_sheets_text(&document));
    markdown_free(&document);
    free(text);
    return is_blank;
}

Questions answers_questions(const char *path) {
    char *text = answers_read(path);
    const Questions questions = questions_of_sheet(text != NULL ? text : "");
    free(text);
    return questions;
}

size_t answers_count_questions(const char *path) {
    return answers_questions(path).count;
}
