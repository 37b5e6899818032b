#include "grader/class/written.h"

#include "grader/class/marks_folder.h"
#include "grader/class/mystery.h"
#include "grader/class/policy/seeds.h"
#include "grader/course/answers.h"
#include "grader/course/sections.h"
#include "grader/os/job.h"
#include "grader/os/text.h"
#include "grader/output/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What the handouts' commands use, for a student who was given no seed of their own. */
enum { HANDOUT_SEED = 1 };

static bool add_mystery(const Written *written, json_t *document, Problem *problem) {
    Mystery mystery;
    g_autoptr(GPtrArray) patches = mistakes_list(written->home, written->lab);
    if (patches->len == 0) {
        return true;
    }
    if (!mystery_make(&mystery, written->in_grading_dir, written->policy, written->lab,
                      student_key(written->student), problem)) {
        return false;
    }
    json_object_set_new(document, "mystery",
                        json_pack("{ss ss so}", "name", mystery.mistake.name, "mistake",
                                  mystery.mistake.summary.text, "seen",
                                  json_of_text(mystery.seen)));
    return true;
}

/* The script runs netlab, which confines the student's code as ever. */
static bool add_figures(const Written *written, uint64_t seed, json_t *document, Problem *problem) {
    Job *job = jobs_create(1, problem);
    if (job == NULL) {
        return false;
    }
    args_add_words(&job->args, "sh grader/scripts/experiments.sh");
    args_add(&job->args, home_path(written->home, text_format("labs/%s/README.md",
                                                              lab_get(written->lab)->folder)));
    args_add(&job->args, text_format("%" PRIu64, seed));
    job->may_take_long = true;
    jobs_run(job, 1);
    text_make_safe(job->output);
    const bool has_run = job->end == JOB_SUCCEEDED ||
                         problem_set(problem, "cannot run the experiments: %.900s", job->output);
    json_object_set_new(document, "figures", json_string(job->output));
    free(job);
    return has_run;
}

/* The word alone is not enough: "it is a mystery why" can be part of any answer. */
static bool discusses_mystery(const Written *written, const char *answers) {
    const Questions questions = written_questions(written->home, written->lab);
    json_t *sections = sections_split(answers, &questions);
    const bool has_section = json_object_get(sections, MYSTERY_KEY) != NULL;
    json_decref(sections);
    return has_section || strstr(answers, "mystery.replay") != NULL;
}

Questions written_questions(const Home *home, uint8_t lab) {
    Questions questions = answers_questions(answers_path(home_path(home, "labs"), lab));
    questions_add(&questions, 0, words_of(MYSTERY_KEY, strlen(MYSTERY_KEY)));
    return questions;
}

bool written_prepare(const Written *written, Problem *problem) {
    const uint64_t own_seed =
        seed_of(written->policy, written->lab, student_key(written->student), SEED_OF_EXPERIMENTS);
    char *answers = answers_read(answers_path("labs", written->lab));
    const bool has_mystery = answers != NULL && discusses_mystery(written, answers);
    const bool quotes_seed =
        answers != NULL && strstr(answers, text_format("%" PRIu64, own_seed)) != NULL;
    const bool has_own_seed = has_mystery || quotes_seed;
    free(answers);

    const uint64_t seed = has_own_seed ? own_seed : HANDOUT_SEED;
    const char *path = marks_student_path(written->out, written->student, WRITTEN_FILE);
    json_t *stored = json_load_file(path, 0, NULL);
    const bool is_done = stored != NULL && (uint64_t)integer_at(stored, "seed") == seed &&
                         json_is_true(json_object_get(stored, "quotes_seed")) == quotes_seed &&
                         (!written->runs_experiments || json_object_get(stored, "figures") != NULL);
    json_decref(stored);
    if (is_done) {
        return true;
    }
    json_t *document = json_pack("{sI sb}", "seed", (json_int_t)seed, "quotes_seed", quotes_seed);
    const bool works =
        (!has_own_seed || add_mystery(written, document, problem)) &&
        (!written->runs_experiments || add_figures(written, seed, document, problem)) &&
        marks_write_json(path, document, problem);
    json_decref(document);
    return works;
}
