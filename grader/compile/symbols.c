#include "grader/compile/symbols.h"

#include "base/integers.h"
#include "grader/compile/lab_rules.h"
#include "grader/compile/sandbox_rules.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PREPROCESSED_BYTES = 4 * MAX_SOURCE_BYTES };

/* In someone else's library, the rest is the reference. */
static bool is_checked(const Compiler *compiler, const Unit *unit) {
    return compiler->foreign == NULL || unit->is_foreign;
}

/* These are kept beside the object, since most of a library's files have not changed. */
static Path preprocessed_path(const Unit *unit) {
    return path_format("%s.i", unit->object.text);
}

static Path listable_path(const Unit *unit) {
    return path_format("%s.listable", unit->object.text);
}

static Path listing_path(const Unit *unit) {
    return path_format("%s.symbols", unit->object.text);
}

static void add_input(const Compiler *compiler, Job *job, const char *file) {
    args_add(&job->args, file);
    if (compiler->foreign != NULL) {
        sandbox_for_reading(&job->sandbox, compiler->home, file);
    }
}

static BuildEnd out_of_memory(const Compiler *compiler) {
    return compiler_broke(compiler, &(Problem){"out of memory"});
}

static BuildEnd judge_listing(const Compiler *compiler, const Job *job) {
    Problem problem;
    problem_set(&problem, "cannot list the symbols of lab code: %.200s", job->output);
    return job->end == JOB_SUCCEEDED ? BUILD_DONE : compiler_broke(compiler, &problem);
}

static bool plan_preprocessing(const Compiler *compiler, Job *job, const Unit *unit,
                               Problem *problem) {
    return compiler_plan_preprocess(compiler, job, unit, preprocessed_path(unit).text, problem);
}

static bool plan_literal(const Compiler *compiler, Job *job, const Unit *unit, Problem *problem) {
    (void)problem;
    compiler_plan_listable(compiler, job, true, listable_path(unit).text);
    add_input(compiler, job, preprocessed_path(unit).text);
    return true;
}

/* For the few files that gcc compiles only when it optimizes, as with a const as a case label. */
static bool plan_optimized(const Compiler *compiler, Job *job, const Unit *unit, Problem *problem) {
    (void)problem;
    compiler_plan_listable(compiler, job, false, listable_path(unit).text);
    add_input(compiler, job, preprocessed_path(unit).text);
    return true;
}

typedef struct {
    Path (*output)(const Unit *unit);
    bool (*plan)(const Compiler *compiler, Job *job, const Unit *unit, Problem *problem);
    bool may_fail; /* the next step then makes its output */
} Step;

static const Step steps[] = {{preprocessed_path, plan_preprocessing, false},
                             {listable_path, plan_literal, true},
                             {listable_path, plan_optimized, false}};

/* Runs the compiler, side by side, for each unit whose output is not in the cache. */
static BuildEnd run_step(const Compiler *compiler, Step step, Unit *units, size_t count) {
    Problem problem;
    Job *jobs = jobs_create(count, &problem);
    if (jobs == NULL) {
        return out_of_memory(compiler);
    }
    BuildEnd end = BUILD_DONE;
    for (size_t i = 0; end == BUILD_DONE && i < count; i++) {
        if (is_checked(compiler, &units[i]) && !cache_has(step.output(&units[i]).text) &&
            !step.plan(compiler, &jobs[i], &units[i], &problem)) {
            end = compiler_broke(compiler, &problem);
        }
    }
    jobs_run(jobs, end == BUILD_DONE ? count : 0);
    for (size_t i = 0; i < count; i++) {
        const Path output = step.output(&units[i]);
        if (end == BUILD_DONE && jobs[i].args.count > 0 &&
            (jobs[i].end == JOB_SUCCEEDED || !step.may_fail)) {
            end = compiler_judge(compiler, &jobs[i],
                                 path_format("%s does not compile", units[i].source).text);
            units[i].refused = end == BUILD_REFUSED;
            if (end == BUILD_DONE && !cache_publish(output.text, &problem)) {
                end = compiler_broke(compiler, &problem);
            }
        }
        cache_discard(output.text);
    }
    free(jobs);
    return end;
}

/* Returns the unit's own listing, for the caller to free; or NULL. */
static char *list_unit(const Compiler *compiler, const Unit *unit, Problem *problem) {
    const Path path = listing_path(unit);
    Job *job = cache_has(path.text) ? NULL : jobs_create(1, problem);
    bool is_listed = true;
    if (job != NULL) {
        args_add_words(&job->args, "nm -P");
        add_input(compiler, job, listable_path(unit).text);
        jobs_run(job, 1);
        is_listed =
            job->end == JOB_SUCCEEDED
                ? file_write(path.text, job->output, strlen(job->output), problem)
                : problem_set(problem, "cannot list the symbols of lab code: %.200s", job->output);
    }
    free(job);
    size_t size = 0;
    return is_listed ? file_read(path.text, JOB_OUTPUT_BYTES, &size, problem) : NULL;
}

static BuildEnd check_unit(const Compiler *compiler, const Unit *unit, const SymbolTable *linked,
                           Text *violations, bool *prints) {
    Problem problem = {"out of memory"};
    size_t size = 0;
    char *text = file_read(preprocessed_path(unit).text, MAX_PREPROCESSED_BYTES, &size, &problem);
    if (text == NULL && size > MAX_PREPROCESSED_BYTES) {
        text_add(violations, "%s is over the limit of %d KB once its macros are expanded.\n",
                 unit->source, MAX_PREPROCESSED_BYTES / 1024);
        return BUILD_DONE;
    }
    char *listing = text != NULL ? list_unit(compiler, unit, &problem) : NULL;
    SymbolTable own = {0};
    const bool has_checked =
        listing != NULL &&
        symbol_table_add(&own, listing, symbol_table_has_underscores(listable_path(unit).text)) &&
        lab_rules_check(&(LabFile){unit->source, text, &own, linked}, violations);
    *prints |= symbol_table_prints(&own);
    symbol_table_free(&own);
    free(listing);
    free(text);
    return has_checked ? BUILD_DONE : compiler_broke(compiler, &problem);
}

static BuildEnd list_linked(const Compiler *compiler, const Unit *units, size_t count,
                            SymbolTable *linked) {
    Job *job = jobs_create(1, &(Problem){""});
    if (job == NULL) {
        return out_of_memory(compiler);
    }
    args_add_words(&job->args, "nm -g -P");
    add_input(compiler, job, home_program_path(compiler->home, "libpeer.a").text);
    for (size_t i = 0; i < count; i++) {
        add_input(compiler, job, units[i].object.text);
    }
    jobs_run(job, 1);
    BuildEnd end = judge_listing(compiler, job);
    if (end == BUILD_DONE &&
        !symbol_table_add(linked, job->output,
                          symbol_table_has_underscores(units[0].object.text))) {
        end = out_of_memory(compiler);
    }
    free(job);
    return end;
}

BuildEnd symbols_check(const Compiler *compiler, Unit *units, size_t count, bool *prints) {
    SymbolTable linked = {0};
    BuildEnd end = BUILD_DONE;
    for (size_t i = 0; end == BUILD_DONE && i < COUNT_OF(steps); i++) {
        end = run_step(compiler, steps[i], units, count);
    }
    if (end == BUILD_DONE) {
        end = list_linked(compiler, units, count, &linked);
    }
    Text violations = {0};
    for (size_t i = 0; end == BUILD_DONE && i < count; i++) {
        const size_t length = strlen(violations.text);
        if (is_checked(compiler, &units[i])) {
            end = check_unit(compiler, &units[i], &linked, &violations, prints);
        }
        units[i].refused = strlen(violations.text) > length;
    }
    symbol_table_free(&linked);
    if (end != BUILD_DONE || violations.text[0] == '\0') {
        return end;
    }
    violations.text[strlen(violations.text) - 1] = '\0';
    *compiler->messages = violations;
    return BUILD_REFUSED;
}
