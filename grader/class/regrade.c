#include "grader/class/regrade.h"

#include "grader/class/download/unpack.h"
#include "grader/class/marks_folder.h"
#include "grader/output/json.h"

#include <stdlib.h>
#include <string.h>

/* Staff remove a student from the marks by deleting their folder. */
bool earlier_results_read(EarlierResults *earlier, const json_t *summary, const char *folder,
                          Problem *problem) {
    const json_t *marks = json_object_get(summary, "marks");
    *earlier = (EarlierResults){calloc(json_array_size(marks) + 1, sizeof(Student)), json_array(),
                                0, json_object_get(summary, "unmatched")};
    if (earlier->students == NULL) {
        return problem_set(problem, "out of memory");
    }
    for (size_t i = 0; i < json_array_size(marks); i++) {
        Student *student = &earlier->students[earlier->count];
        if (student_from_json(student, json_array_get(marks, i)) &&
            is_file(marks_student_path(folder, student, RESULT_FILE))) {
            json_array_append(earlier->marks, json_array_get(marks, i));
            earlier->count++;
        }
    }
    return true;
}

void earlier_results_free(EarlierResults *earlier) {
    free(earlier->students);
    json_decref(earlier->marks);
    *earlier = (EarlierResults){0};
}

/* Returns `count` if they are not there. */
static size_t find_same(const Student *students, size_t count, const Student *student) {
    size_t at = 0;
    while (at < count && !students_are_same(&students[at], student)) {
        at++;
    }
    return at;
}

static bool was_marked(const EarlierResults *earlier, const Student *student) {
    return find_same(earlier->students, earlier->count, student) < earlier->count;
}

/* Someone who has no result yet is a new student of that name. */
static bool find_named(Student *student, const EarlierResults *earlier, const char *who,
                       Problem *problem) {
    size_t count = 0;
    *student = (Student){.name = name_of(who, strlen(who))};
    for (const Student *other = earlier->students; other < earlier->students + earlier->count;
         other++) {
        if (strcmp(who, other->folder) == 0) {
            *student = *other;
            return true;
        }
        if (strcmp(who, other->id) == 0 || name_key(who) == name_key(other->name.text)) {
            *student = *other;
            count++;
        }
    }
    return (count <= 1 && student->name.text[0] != '\0') ||
           problem_set(
               problem,
               "more than one hand-in in these marks could be from '%.100s'; give --student "
               "an lms_id or a folder from results.csv",
               who);
}

/* The archive of a whole class may have a name such as cs401_2027_1_submissions.zip, which only
 * looks like one student's upload to Canvas. */
static bool is_single_upload(Upload *upload, const char *path, const EarlierResults *earlier) {
    const char *whole = path_absolute(path);
    *upload = (Upload){0};
    snprintf(upload->name, sizeof upload->name, "%s", path_name(whole));
    if (!upload_name_read(upload, is_folder(path)) || upload->from.system == SYSTEM_NONE) {
        return false;
    }
    upload_names_resolve(upload, 1, path_parent(whole));
    return upload->from.system != SYSTEM_CANVAS || archive_suffix_length(upload->name) == 0 ||
           was_marked(earlier, &upload->from);
}

static bool has_other_students(const Download *download, const EarlierResults *earlier) {
    bool has = false;
    for (size_t i = 0; !has && i < download->student_count; i++) {
        has = download->students[i].system != SYSTEM_NONE ||
              was_marked(earlier, &download->students[i]);
    }
    return has;
}

bool regrade_open(Download *download, const EarlierResults *earlier, const char *path,
                  const char *who, const char *scratch, size_t *only, Problem *problem) {
    *download = (Download){0};
    *only = SIZE_MAX;
    Student named;
    const Student *student = who != NULL ? &named : NULL;
    if (who != NULL && !find_named(&named, earlier, who, problem)) {
        return false;
    }
    Upload upload;
    Problem why;
    const bool is_download = is_single_upload(&upload, path, earlier)
                                 ? download_open_one(download, path, &upload, &why)
                                 : download_open(download, path, scratch, &why);
    if (student == NULL || download->is_disk_full) {
        return is_download || problem_set(problem, "%s", why.text);
    }
    *only = find_same(download->students, download->student_count, student);
    if (is_download && *only < download->student_count) {
        return true;
    }
    if (has_other_students(download, earlier)) {
        return problem_set(problem, "%.600s has other students' hand-ins, and none from %s", path,
                           student_label(student).text);
    }
    download_close(download);
    *only = 0;
    return download_open_one(download, path, &(Upload){.from = *student}, problem);
}

bool regrade_name_folders(Download *download, const EarlierResults *earlier, Problem *problem) {
    Student *all = calloc(earlier->count + download->student_count, sizeof(Student));
    size_t *places = calloc(download->student_count, sizeof(size_t));
    size_t count = earlier->count;
    const bool has_memory = all != NULL && places != NULL;
    if (has_memory) {
        memcpy(all, earlier->students, earlier->count * sizeof(Student));
        for (size_t i = 0; i < download->student_count; i++) {
            places[i] = find_same(all, earlier->count, &download->students[i]);
            places[i] = places[i] < earlier->count ? places[i] : count++;
            all[places[i]] = download->students[i];
        }
        students_name_folders(all, count);
        for (size_t i = 0; i < download->student_count; i++) {
            const Student *named = places[i] < earlier->count ? earlier->students : all;
            memcpy(download->students[i].folder, named[places[i]].folder, sizeof all->folder);
        }
    }
    free(all);
    free(places);
    return has_memory || problem_set(problem, "out of memory");
}

const json_t *earlier_results_find(const EarlierResults *earlier, const Student *student) {
    return json_array_get(earlier->marks, find_same(earlier->students, earlier->count, student));
}

size_t regrade_keep_others(Student *students, size_t count, const EarlierResults *earlier) {
    json_t *folders = json_object();
    for (size_t i = 0; i < count; i++) {
        json_object_set_new(folders, students[i].folder, json_true());
    }
    for (size_t i = 0; i < earlier->count; i++) {
        if (json_object_get(folders, earlier->students[i].folder) == NULL) {
            students[count++] = earlier->students[i];
        }
    }
    json_decref(folders);
    return count;
}

void regrade_keep_unmatched(json_t *lines, const EarlierResults *earlier) {
    json_t *seen = json_object();
    for (size_t i = 0; i < json_array_size(lines); i++) {
        json_object_set_new(seen, json_line(lines, i), json_true());
    }
    for (size_t i = 0; i < json_array_size(earlier->unmatched); i++) {
        if (json_object_get(seen, json_line(earlier->unmatched, i)) == NULL) {
            json_array_append(lines, json_array_get(earlier->unmatched, i));
        }
    }
    json_decref(seen);
}
