#include "grader/output/page.h"

#include "grader/output/clip_json.h"
#include "grader/output/grade_json.h"
#include "grader/output/template.h"

#include <stdlib.h>
#include <string.h>

static bool add_artifacts(json_t *checks, const LabResult *lab, size_t *clips, Problem *problem) {
    for (size_t i = 0; i < lab->count; i++) {
        const CheckResult *result = &lab->checks[i];
        json_t *check = json_array_get(checks, i);
        json_object_set_new(check, "printed", json_of_text(result->printed));
        if (result->recording[0] == '\0' || result->follows != NULL || ++*clips > PAGE_MAX_CLIPS) {
            continue;
        }
        json_t *clip = json_of_clip(result, problem);
        if (clip == NULL) {
            return false;
        }
        json_object_set_new(check, "clip", clip);
    }
    return true;
}

bool page_write(const Home *home, const Page *page, FILE *file, Problem *problem) {
    json_t *data = json_of_grades(page->labs, page->count, page->seed);
    bool is_whole = data != NULL || problem_set(problem, "out of memory");
    size_t clips = 0;
    json_object_update(data, page->heading);
    for (size_t i = 0; is_whole && i < page->count; i++) {
        json_t *lab = json_array_get(json_object_get(data, "labs"), i);
        json_object_set_new(lab, "answers",
                            json_of_answers(page->sources->root, page->labs[i].lab));
        is_whole = add_artifacts(json_object_get(lab, "checks"), &page->labs[i], &clips, problem);
    }
    is_whole =
        is_whole && template_fill(home, "report.html", template_write_json, data, file, problem);
    json_decref(data);
    return is_whole;
}
