#include "grader/class/marking.h"

#include "grader/class/download/extract.h"
#include "grader/class/duplicate_check.h"
#include "grader/class/fingerprint.h"
#include "grader/class/grading_dir.h"
#include "grader/class/marks_folder.h"
#include "grader/class/policy/policy_text.h"
#include "grader/class/policy/seeds.h"
#include "grader/class/resubmission.h"
#include "grader/class/written.h"
#include "grader/course/answers.h"
#include "grader/course/borrowed.h"
#include "grader/course/source_search.h"
#include "grader/course/upgrade.h"
#include "grader/course/version.h"
#include "grader/grading/grade.h"
#include "grader/os/tree.h"
#include "grader/output/grade_json.h"
#include "grader/output/json.h"
#include "grader/output/page.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const Marking *marking;
    const MarkingTask *task;
    const Student *student;
    Home in_grading_dir;
    Extraction extraction;
    json_t *result;
    GradePlan plan;
    LabResult lab;
} Case;

const char *marking_grading_dir(const Marking *marking, const Student *student) {
    const Hash name = hash_text(HASH_START, student->folder);
    return path_join(marking->grading_dirs, text_format("%016" PRIx64, name));
}

uint64_t marking_seed(const Marking *marking, const Student *student) {
    return marking->has_own_seeds
               ? seed_of(marking->policy, marking->lab, student_key(student), SEED_OF_MARK)
               : marking->seed;
}

static json_t *blank_result(const Marking *marking, const MarkingTask *task) {
    const uint32_t most = points_of_lab(&marking->policy->labs[marking->lab].points, marking->lab);
    json_t *result =
        json_pack("{si si ss sn si sI ss ss s[] so}", "format", MARKS_FORMAT, "lab", marking->lab,
                  "status", handin_status_name(HANDIN_BROKE), "score", "max_score", (int)most,
                  "seed", (json_int_t)marking_seed(marking, task->student), "version",
                  course_version, "commit", course_commit, "notes", "scoring",
                  json_of_hash(policy_scoring_hash(marking->policy, marking->lab)));
    json_object_update_new(result, student_to_json(task->student));
    if (task->in_download == NOT_IN_DOWNLOAD) {
        resubmission_keep_earlier(task->earlier, result, NULL);
        return result;
    }
    json_object_set_new(
        result, "upload",
        json_of_hash(download_fingerprint(marking->download, task->in_download, 1)));
    const char *why_earlier = resubmission_is_outdated(task->earlier, result);
    if (why_earlier != NULL && !marking->is_for_one) {
        resubmission_keep_earlier(task->earlier, result, why_earlier);
    } else {
        resubmission_note_replaced(task->earlier, result, marking->is_regrade);
    }
    return result;
}

static bool list_file(void *context, const char *relative, const struct stat *status,
                      Problem *problem) {
    (void)status;
    (void)problem;
    json_array_append_new(context, json_of_text(relative));
    return true;
}

static bool take_files(Case *work, const Download *download, size_t student, Problem *problem) {
    const Marking *marking = work->marking;
    json_t *notes = json_object_get(work->result, "notes");
    UploadedFiles uploaded_files;
    const bool works =
        uploaded_files_gather(&uploaded_files, download, student, "unpacked", notes, problem) &&
        extract_lab_files(&work->extraction, &marking->home, &uploaded_files, marking->lab,
                          marking->policy->labs[marking->lab].borrowed, "labs", notes, problem);
    uploaded_files_free(&uploaded_files);
    tree_remove("unpacked");
    if (!works || !borrowed_write("labs", work->extraction.borrowed, problem)) {
        return false;
    }
    char *answers = answers_read(answers_path("labs", marking->lab));
    json_object_set_new(work->result, "answers_hash",
                        json_of_hash(hash_text(HASH_START, answers != NULL ? answers : "")));
    free(answers);
    json_t *graded = json_array();
    tree_walk("labs", list_file, graded, problem);
    json_object_set_new(work->result, "graded_files", graded);
    json_object_update_new(
        work->result,
        json_pack(
            "{ss ss so}", "status", handin_status_name(work->extraction.status), "borrowed",
            modules_list(work->extraction.borrowed), "files",
            json_string(
                fingerprint_of_hand_in(&marking->home, "labs", work->extraction.borrowed).text)));
    return true;
}

static bool take_stored_files(Case *work, Problem *problem) {
    const char *labs = marks_student_path(work->marking->out, work->student, "labs");
    Download stored = {0};
    const bool works =
        folder_make(labs, problem) &&
        download_open_one(&stored, labs, &(Upload){.from = *work->student}, problem) &&
        take_files(work, &stored, 0, problem);
    download_close(&stored);
    return works;
}

static bool take_files_to_mark(Case *work, Problem *problem) {
    const MarkingTask *task = work->task;
    if (task->in_download == NOT_IN_DOWNLOAD || text_at(work->result, "kept_because")[0] != '\0') {
        return take_stored_files(work, problem);
    }
    if (!take_files(work, work->marking->download, task->in_download, problem)) {
        return false;
    }
    const char *why_earlier = resubmission_lacks_code(task->earlier, work->result);
    if (why_earlier == NULL) {
        return true;
    }
    resubmission_keep_earlier(task->earlier, work->result, why_earlier);
    json_array_clear(json_object_get(work->result, "notes"));
    tree_clear("labs");
    return take_stored_files(work, problem);
}

static const char upgrade_note[] = "It has the names of the first release's headers, so it was "
                                   "upgraded to today's before it was graded.";

static bool was_upgraded(const json_t *result) {
    return json_is_true(json_object_get(result, "was_upgraded"));
}

/* The note of an upgrade is the last, and a result that has not been graded yet lacks it. */
static bool has_same_notes(const json_t *stored, const json_t *fresh) {
    json_t *notes = json_copy(json_object_get(fresh, "notes"));
    if (was_upgraded(stored)) {
        json_array_append_new(notes, json_string(upgrade_note));
    }
    const bool is_same = json_equal(json_object_get(stored, "notes"), notes);
    json_decref(notes);
    return is_same;
}

static bool is_up_to_date(const json_t *stored, const json_t *fresh) {
    static const char *const inputs[] = {"format",  "student", "flagged_late", "status", "seed",
                                         "version", "files",   "scoring",      "upload"};
    bool is = strcmp(text_at(stored, "kept_because"), text_at(fresh, "kept_because")) == 0 &&
              has_same_notes(stored, fresh);
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        is =
            is && json_equal(json_object_get(stored, inputs[i]), json_object_get(fresh, inputs[i]));
    }
    return is;
}

/* For each of the lab's own files: what it equals in the course, or else its fingerprint. */
static json_t *json_of_normalised_hash(const Case *work) {
    json_t *files = json_object();
    for (ModuleId id = 0; id < MODULE_COUNT; id++) {
        if ((lab_modules(work->marking->lab) & ~work->extraction.borrowed & MODULE(id)) != 0) {
            const Hash normalised_hash = normalised_hash_of(work->plan.sources.files[id]);
            const char *known = duplicate_in_course(&work->marking->home, id, normalised_hash);
            json_object_set_new(files, module_get(id)->name,
                                known != NULL ? json_string(known) : json_of_hash(normalised_hash));
        }
    }
    return files;
}

/* Why a person should look at a mark before it goes out, or NULL. */
static const char *doubt_about(const Case *work) {
    const CheckResult *failure = result_first_failure(&work->lab);
    if (failure != NULL && work->extraction.has_other_versions) {
        return "It has another version of a file.";
    }
    return failure != NULL && result_is_build_failure(failure) ? "It does not build." : NULL;
}

static bool builds(const LabResult *lab) {
    const CheckResult *failure = result_first_failure(lab);
    return failure == NULL || !result_is_build_failure(failure);
}

/* A loose file does not say which release it was written for. If it does not build, and does once
 * it is upgraded, then it was the first. Otherwise it is marked as it came. */
static bool grade_upgraded_if_old(Case *work, Problem *problem) {
    static const UpgradeScope scopes[] = {UPGRADE_OLD_FILES, UPGRADE_ALL_FILES};
    const uint8_t lab = work->marking->lab;
    bool works = grade_lab(&work->plan, lab, &work->lab, problem);
    for (size_t i = 0; works && !builds(&work->lab) && i < COUNT_OF(scopes); i++) {
        json_t *changed = upgrade_folder("labs", scopes[i], "as-uploaded", problem);
        const bool has_changed = json_array_size(changed) > 0;
        works =
            changed != NULL && (!has_changed || grade_lab(&work->plan, lab, &work->lab, problem));
        json_decref(changed);
        if (works && has_changed && builds(&work->lab)) {
            json_object_set_new(work->result, "was_upgraded", json_true());
            notes_add(json_object_get(work->result, "notes"), "%s", upgrade_note);
        } else if (works && has_changed) {
            works = tree_copy("as-uploaded", "labs", problem) &&
                    grade_lab(&work->plan, lab, &work->lab, problem);
        }
    }
    return works;
}

static bool grade(Case *work, Problem *problem) {
    const uint8_t lab = work->marking->lab;
    GradePlan *plan = &work->plan;
    *plan = (GradePlan){.home = &work->in_grading_dir,
                        .seed = marking_seed(work->marking, work->student),
                        .seeds = 1,
                        .points = work->marking->policy->labs[lab].points};
    if (!grading_dir_add_tests(&work->marking->home, lab, problem) ||
        !sources_find(&plan->sources, plan->home, "labs", problem) ||
        !sources_borrow(&plan->sources, plan->home, work->extraction.borrowed, problem)) {
        return false;
    }
    plan->sources.is_foreign = true;
    if (!grade_upgraded_if_old(work, problem)) {
        return false;
    }
    json_object_update_new(work->result,
                           json_pack("{si ss* so so}", "score", (int)work->lab.score, "doubt",
                                     doubt_about(work), "likeness", json_of_normalised_hash(work),
                                     "grade", json_of_grades(&work->lab, 1, plan->seed)));
    return true;
}

static bool write_feedback(const Case *work, Problem *problem) {
    const char *path = marks_feedback_path(work->marking->out, work->student);
    AtomicFile atomic;
    if (!folder_make(path_parent(path), problem) || !atomic_file_open(&atomic, path, problem)) {
        return false;
    }
    json_t *heading = json_pack("{ss sO ss}", "student", student_label(work->student).text, "notes",
                                json_object_get(work->result, "notes"), "version", course_version);
    const Page page = {&work->plan.sources, &work->lab, work->extraction.status == HANDIN_GRADED,
                       work->plan.seed, heading};
    const bool is_whole = page_write(&work->in_grading_dir, &page, atomic.file, problem);
    json_decref(heading);
    if (!is_whole) {
        atomic_file_discard(&atomic);
    }
    return is_whole && atomic_file_commit(&atomic, problem);
}

/* The files of a regrade may be in no download, so those that are replaced are kept. */
static bool keep_replaced_files(const Case *work, Problem *problem) {
    const char *out = work->marking->out;
    const char *labs = marks_student_path(out, work->student, "labs");
    const Name upload = name_letters(text_at(work->task->earlier, "upload"));
    const char *copy = marks_student_path(out, work->student, path_join("replaced", upload.text));
    return !resubmission_has_new_files(work->task->earlier, work->result) || !is_folder(labs) ||
           is_folder(copy) || tree_copy(labs, copy, problem);
}

/* The old result goes first and the new one comes last, so one that is there matches its files. */
static bool mark_afresh(Case *work, Problem *problem) {
    const Marking *marking = work->marking;
    const char *stored = marks_student_path(marking->out, work->student, RESULT_FILE);
    if (!keep_replaced_files(work, problem)) {
        return false;
    }
    marks_remove_student(marking->out, work->student);
    /* They are stored at once, in case the grader breaks, and again if grading upgraded them. */
    const char *labs = marks_student_path(marking->out, work->student, "labs");
    return tree_copy("labs", labs, problem) &&
           (work->extraction.status != HANDIN_GRADED || grade(work, problem)) &&
           (!was_upgraded(work->result) || tree_copy("labs", labs, problem)) &&
           write_feedback(work, problem) && marks_write_json(stored, work->result, problem);
}

static bool mark(Case *work, Problem *problem) {
    const Marking *marking = work->marking;
    if (!grading_dir_enter(&marking->home, marking_grading_dir(marking, work->student),
                           &work->in_grading_dir, problem) ||
        !take_files_to_mark(work, problem)) {
        return false;
    }
    json_t *stored =
        json_load_file(marks_student_path(marking->out, work->student, RESULT_FILE), 0, NULL);
    const bool is_done = is_up_to_date(stored, work->result) &&
                         is_file(marks_feedback_path(marking->out, work->student));
    json_decref(stored);
    const Written written = {&marking->home,
                             &work->in_grading_dir,
                             marking->policy,
                             work->student,
                             marking->lab,
                             marking->out,
                             marking->runs_experiments && work->extraction.status == HANDIN_GRADED};
    return (is_done || mark_afresh(work, problem)) && written_prepare(&written, problem);
}

bool marking_mark(const Marking *marking, const MarkingTask *task, Problem *problem) {
    Case *work = calloc(1, sizeof *work);
    if (work == NULL) {
        return problem_set(problem, "out of memory");
    }
    work->marking = marking;
    work->task = task;
    work->student = task->student;
    work->result = blank_result(marking, task);
    const bool works = mark(work, problem);
    json_decref(work->result);
    free(work);
    return works;
}

bool marking_note_failure(const Marking *marking, const MarkingTask *task, const Problem *failure,
                          Problem *problem) {
    const Student *who = task->student;
    json_t *result = blank_result(marking, task);
    notes_add(json_object_get(result, "notes"), "The grader could not work, so this is no mark: %s",
              failure->text);
    remove(marks_feedback_path(marking->out, who));
    const bool is_written =
        marks_write_json(marks_student_path(marking->out, who, RESULT_FILE), result, problem);
    json_decref(result);
    return is_written;
}
