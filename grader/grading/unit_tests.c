#include "grader/grading/unit_tests.h"

#include "grader/compile/cells.h"
#include "grader/host/autopsy.h"

#include <stdlib.h>
#include <string.h>

static const Limits test_limits = {.cpu_seconds = 5, .memory_mb = PEER_MEMORY_MB};

static void add_failure(TestResults *results, const char *name, const char *why) {
    if (results->failed < MAX_TESTS_SHOWN) {
        problem_set(&results->failures[results->failed].name, "%.100s", name);
        size_t length = strnlen(why, PROBLEM_TEXT_BYTES - 1);
        while (why[length] != '\0' && why[length] != '\n' && length > PROBLEM_TEXT_BYTES / 2) {
            length--; /* so that a compiler's listing ends with a whole line */
        }
        problem_set(&results->failures[results->failed].why, "%.*s", (int)length, why);
        text_make_safe(results->failures[results->failed].name.text);
        text_make_safe(results->failures[results->failed].why.text);
    }
    results->failed++;
}

/* What follows `mark` in a line, or NULL. Lab code may have printed something before it. */
static const char *after(const char *line, const char *mark) {
    const char *found = strstr(line, mark);
    return found != NULL ? found + strlen(mark) : NULL;
}

/* cmocka puts a word of its own before the reason that expect() gives. */
static const char *reason_in(const char *error) {
    static const char prefix[] = "ASSERT: ";
    return text_starts(error, prefix) ? error + strlen(prefix) : error;
}

/* What one test has said so far. Each member points into its output, or is NULL. */
typedef struct {
    const char *name, *error, *place, *printed;
} RunningTest;

static void fail_test(TestResults *results, const RunningTest *test, const char *fallback) {
    Text why = {0};
    text_add(&why, "%.400s", test->error != NULL ? test->error : fallback);
    if (test->place != NULL && strstr(test->error != NULL ? test->error : "", " != ") != NULL) {
        const char *end = strstr(test->place, ": ");
        text_add(&why, ", at %.*s", end != NULL ? (int)(end - test->place) : 0, test->place);
    }
    if (test->printed != NULL) {
        text_add(&why, "\nIt last printed: %.200s", test->printed);
    }
    add_failure(results, test->name, why.text);
}

/* Reads cmocka's standard output. */
static void read_results(Job *job, TestResults *results) {
    RunningTest test = {0};
    char *rest = job->output;
    for (const char *line = text_take_line(&rest); line != NULL; line = text_take_line(&rest)) {
        if (after(line, "[ RUN      ] ") != NULL) {
            test = (RunningTest){.name = after(line, "[ RUN      ] ")};
        } else if (test.name != NULL && after(line, "[       OK ] ") != NULL) {
            results->passed++;
            test.name = NULL;
        } else if (test.name != NULL && after(line, "[  FAILED  ] ") != NULL) {
            fail_test(results, &test, "It failed.");
            test.name = NULL;
        } else if (test.error == NULL && after(line, "[  ERROR   ] --- ") != NULL) {
            test.error = reason_in(after(line, "[  ERROR   ] --- "));
        } else if (after(line, "[   LINE   ] --- ") != NULL) {
            test.place = after(line, "[   LINE   ] --- ");
        } else if ((test.error == NULL || test.place != NULL) && line[0] != '\0') {
            test.printed = line;
        }
    }
    if (test.name != NULL) {
        fail_test(results, &test,
                  job->end == JOB_STOPPED ? "It looped, waited or printed without end."
                                          : "It crashed, or ended the program.");
    }
}

/* `units` is the library's, and then the test's. */
static BuildEnd link_test(const Compiler *compiler, const Unit *units, size_t count, Job *job,
                          Path *program) {
    Hash key = HASH_START;
    for (size_t i = 0; i < count; i++) {
        key = hash_number(key, units[i].key);
    }
    *program = cache_path(compiler->home, key, ".test");
    if (cache_has(program->text)) {
        return BUILD_DONE;
    }
    compiler_plan_link(compiler, job, units, count, program->text);
    args_add_words(&job->args, NETLAB_CMOCKA);
    jobs_run(job, 1);
    Problem problem;
    const BuildEnd end = compiler_judge(compiler, job, "It does not link");
    if (end != BUILD_DONE) {
        cache_discard(program->text);
        return end;
    }
    return cache_publish(program->text, &problem) ? end : compiler_broke(compiler, &problem);
}

static bool run_file(const Home *home, const Library *library, const char *source, Job *job,
                     TestResults *results, Problem *problem) {
    Text messages = {0};
    const Compiler compiler = {home, false, &messages, library->foreign};
    Unit units[MODULE_COUNT + 1];
    memcpy(units, library->units, sizeof library->units);
    units[library->unit_count] = (Unit){.source = source};

    Path program;
    BuildEnd end = compiler_compile(&compiler, &units[library->unit_count], 1);
    if (end == BUILD_DONE) {
        end = link_test(&compiler, units, library->unit_count + 1, job, &program);
    }
    if (end == BUILD_BROKE) {
        return problem_set(problem, "%.900s", messages.text);
    }
    if (end == BUILD_REFUSED) {
        add_failure(results, path_name(source), messages.text);
        return true;
    }
    job->args = (Args){0};
    job->cell = (Cell){0};
    if (library->foreign != NULL) {
        cells_for_running(&job->cell, home, program.text);
    }
    job->limits = test_limits;
    job->is_lab_code = true;
    args_add(&job->args, program.text);
    jobs_run(job, 1);
    if (job->end != JOB_SUCCEEDED && strstr(job->output, "[ RUN      ] ") == NULL) {
        add_failure(results, path_name(source),
                    job->end == JOB_NOT_RUN ? job->output : "It ended before its first test.");
    }
    read_results(job, results);
    return true;
}

bool unit_tests_run(const Home *home, const Library *library, TestResults *results,
                    Problem *problem) {
    Listing files;
    folder_list(home_tests_path(home, library->stage).text, ".c", &files);

    results->were_run = true;
    Job *jobs = jobs_create(files.count, problem);
    bool worked = jobs != NULL;
    for (size_t i = 0; worked && i < files.count; i++) {
        worked = run_file(home, library, files.paths[i].text, &jobs[i], results, problem);
    }
    free(jobs);
    return worked;
}
