#include "grader/class/class_page.h"

#include "grader/class/marking.h"
#include "grader/class/marks_folder.h"
#include "grader/class/written.h"
#include "grader/course/answers.h"
#include "grader/course/sections.h"
#include "grader/output/json.h"
#include "grader/output/template.h"

#include <stdlib.h>

typedef struct {
    const Home *home;
    const json_t *summary;
    const char *folder;
    uint8_t lab;
    Questions questions;
} Source;

static json_t *json_of_questions(const Questions *questions) {
    json_t *keys = json_array();
    for (size_t i = 0; i < questions->count; i++) {
        json_array_append_new(keys, json_string(question_key(&questions->list[i]).text));
    }
    return keys;
}

static json_t *json_of_rubric(const Source *source) {
    const char *notes = text_format("solutions/%s/README.md", lab_get(source->lab)->folder);
    char *text = answers_read(home_path(source->home, notes));
    json_t *rubric = text != NULL ? sections_of_rubric(text, &source->questions) : NULL;
    free(text);
    return rubric;
}

static json_t *json_of_failures(const json_t *result) {
    const json_t *checks = json_object_get(
        json_array_get(json_object_get(json_object_get(result, "grade"), "labs"), 0), "checks");
    json_t *failures = json_array();
    for (size_t i = 0; i < json_array_size(checks); i++) {
        const json_t *check = json_array_get(checks, i);
        if (text_starts(text_at(check, "status"), "fail")) {
            json_array_append_new(failures, json_pack("{ss ss ss}", "id", text_at(check, "id"),
                                                      "name", text_at(check, "name"), "cause",
                                                      text_at(check, "cause")));
        }
    }
    return failures;
}

static json_t *json_of_answer_sections(const Source *source, const Student *student) {
    const char *labs = marks_student_path(source->folder, student, "labs");
    char *text = answers_read(answers_path(labs, source->lab));
    json_t *sections = text != NULL ? sections_split(text, &source->questions) : NULL;
    free(text);
    return sections;
}

/* What written_prepare stored, with its figures split by question. */
static json_t *json_of_written(const Source *source, const Student *student) {
    json_t *written =
        json_load_file(marks_student_path(source->folder, student, WRITTEN_FILE), 0, NULL);
    json_object_set_new(written, "figures",
                        sections_split(text_at(written, "figures"), &source->questions));
    return written;
}

static json_t *json_of_details(const Source *source, const json_t *mark) {
    Student student = {0};
    student_from_json(&student, mark);
    json_t *result =
        json_load_file(marks_student_path(source->folder, &student, RESULT_FILE), 0, NULL);
    json_t *details = json_pack("{so so? so?}", "failures", json_of_failures(result), "answers",
                                json_of_answer_sections(source, &student), "written",
                                json_of_written(source, &student));
    json_decref(result);
    return details;
}

/* One array, written a student at a time, so that a large class needs no more memory. */
static void write_data(const void *context, FILE *file) {
    const Source *source = context;
    const json_t *marks = json_object_get(source->summary, "marks");
    json_t *head = json_pack(
        "{sO ss so so?}", "summary", source->summary, "name", lab_get(source->lab)->name,
        "questions", json_of_questions(&source->questions), "rubric", json_of_rubric(source));
    fputc('[', file);
    template_write_json(head, file);
    json_decref(head);
    for (size_t i = 0; i < json_array_size(marks); i++) {
        json_t *details = json_of_details(source, json_array_get(marks, i));
        fputs(",\n", file);
        template_write_json(details, file);
        json_decref(details);
    }
    fputc(']', file);
}

bool class_page_write(const Home *home, const json_t *summary, const char *folder,
                      Problem *problem) {
    const uint8_t lab = (uint8_t)integer_at(summary, "lab");
    const Source source = {home, summary, folder, lab, written_questions(home, lab)};
    AtomicFile atomic;
    if (!atomic_file_open(&atomic, path_join(folder, "class.html"), problem)) {
        return false;
    }
    if (!template_fill(home, "class.html", write_data, &source, atomic.file, problem)) {
        atomic_file_discard(&atomic);
        return false;
    }
    return atomic_file_commit(&atomic, problem);
}
