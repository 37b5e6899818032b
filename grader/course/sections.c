#include "grader/course/sections.h"

#include "grader/course/question_headings.h"
#include "grader/os/mem_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Markdown document;
    const Questions *questions;
    const QuestionHeading *headings;
    bool keeps_fences;
} Split;

/* An index equal to the count of questions stands for the text before the first one. */
static bool add_section(const Split *split, size_t question, json_t *sections) {
    MemFile text = {0};
    Problem ignored;
    if (!mem_file_open(&text, &ignored)) {
        return false;
    }
    size_t current = split->questions->count;
    for (size_t i = 0; i < split->document.count; i++) {
        const MarkdownLine *line = &split->document.lines[i];
        if (split->headings[i].starts_answer) {
            current = split->headings[i].match.question;
        }
        if (current == question && (split->keeps_fences || line->kind != MARKDOWN_FENCE)) {
            fwrite(line->text, 1, line->length, text.file);
        }
    }
    const Words key = question < split->questions->count
                          ? question_key(&split->questions->list[question])
                          : (Words){0};
    const bool works =
        mem_file_finish(&text, &ignored) &&
        (text.size == 0 || json_object_set_new(sections, key.text, json_string(text.bytes)) == 0);
    mem_file_free(&text);
    return works;
}

static json_t *split_text(const char *text, const Questions *questions, bool keeps_fences) {
    Split split = {.questions = questions, .keeps_fences = keeps_fences};
    QuestionHeading *headings = markdown_parse(&split.document, text)
                                    ? question_headings_find(&split.document, questions)
                                    : NULL;
    split.headings = headings;
    json_t *sections = json_object();
    bool works = headings != NULL;
    for (size_t question = 0; works && question <= questions->count; question++) {
        works = add_section(&split, question, sections);
    }
    free(headings);
    markdown_free(&split.document);
    if (!works) {
        json_decref(sections);
        return NULL;
    }
    return sections;
}

json_t *sections_split(const char *text, const Questions *questions) {
    return split_text(text, questions, true);
}

/* Returns a copy for the caller to free, which is empty if the notes have no rubric. */
static char *copy_rubric(const Markdown *notes) {
    const char *start = NULL;
    size_t size = 0;
    for (size_t i = 0; i < notes->count; i++) {
        const MarkdownLine *line = &notes->lines[i];
        const bool is_chapter =
            line->kind == MARKDOWN_HEADING_1 || line->kind == MARKDOWN_HEADING_2;
        if (start != NULL && is_chapter) {
            break;
        }
        if (start != NULL) {
            size += line->length;
        } else if (is_chapter && strncmp(words_of(line->text, line->length).text, "rubric",
                                         strlen("rubric")) == 0) {
            start = line->text + line->length;
        }
    }
    return strndup(start != NULL ? start : "", size);
}

json_t *sections_of_rubric(const char *notes, const Questions *questions) {
    Markdown document;
    char *rubric = markdown_parse(&document, notes) ? copy_rubric(&document) : NULL;
    json_t *sections = rubric != NULL ? split_text(rubric, questions, false) : NULL;
    free(rubric);
    markdown_free(&document);
    return sections;
}
