#include "grader/class/class_page.h"

#include "grader/class/marking.h"
#include "grader/class/marks_folder.h"
#include "grader/class/written.h"
#include "grader/course/sources.h"
#include "grader/output/grade_json.h"
#include "grader/output/template.h"

#include <stdlib.h>

typedef struct {
    const Home *home;
    const json_t *summary;
    const char *folder;
} Source;

static json_t *json_of_notes(const Home *home, uint8_t lab) {
    size_t size = 0;
    Problem ignored;
    char *text = file_read(
        home_path(home, path_format("solutions/%s/README.md", lab_get(lab)->folder).text).text,
        MAX_SOURCE_BYTES, &size, &ignored);
    json_t *notes = text != NULL ? json_string(text) : NULL;
    free(text);
    return notes;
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

static json_t *json_of_details(const Source *source, const json_t *mark) {
    Student student = {0};
    student_from_json(&student, mark);
    json_t *result =
        json_load_file(marks_student_path(source->folder, &student, RESULT_FILE).text, 0, NULL);
    json_t *details = json_pack(
        "{so so so?}", "failures", json_of_failures(result), "answers",
        json_of_answers(marks_student_path(source->folder, &student, "labs").text,
                        (uint8_t)integer_at(source->summary, "lab")),
        "written",
        json_load_file(marks_student_path(source->folder, &student, WRITTEN_FILE).text, 0, NULL));
    json_decref(result);
    return details;
}

/* One array, written a student at a time, so that a large class needs no more memory. */
static void write_data(const void *context, FILE *file) {
    const Source *source = context;
    const uint8_t lab = (uint8_t)integer_at(source->summary, "lab");
    const json_t *marks = json_object_get(source->summary, "marks");
    json_t *head = json_pack("{sO ss so?}", "summary", source->summary, "name", lab_get(lab)->name,
                             "staff_notes", json_of_notes(source->home, lab));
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
    Draft draft;
    if (!draft_open(&draft, path_join(folder, "class.html").text, problem)) {
        return false;
    }
    if (!template_fill(home, "class.html", write_data, &(Source){home, summary, folder}, draft.file,
                       problem)) {
        draft_discard(&draft);
        return false;
    }
    return draft_publish(&draft, problem);
}
