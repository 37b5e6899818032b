#include "grader/compile/sanitizers.h"

#include "grader/compile/sandbox_rules.h"
#include "grader/os/job.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { START_CPU_SECONDS = 2, START_SLEEP_SECONDS = 5 };

/* Given no work, a peer's program says who starts it. */
static bool starts(const Home *home, const char *program, Job *job) {
    job->args = (Args){0};
    job->sandbox = (Sandbox){0};
    args_add(&job->args, program);
    sandbox_for_running(&job->sandbox, home, program);
    job->limits.cpu_seconds = START_CPU_SECONDS;
    job->max_sleep_seconds = START_SLEEP_SECONDS;
    jobs_run(job, 1);
    return strstr(job->output, "netlab-peer is started") != NULL;
}

static bool has_hung(const Job *job) {
    return job->end == JOB_STOPPED && job->output[0] == '\0';
}

static bool is_address_space_limited(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

static bool explain_failure(const Job *job, Problem *problem) {
    if (has_hung(job)) {
        return problem_set(problem,
                           "the sanitizers hang as they start, which a newer compiler may fix");
    }
    if (is_address_space_limited()) {
        return problem_set(problem, "the sanitizers cannot start while 'ulimit -v' limits memory");
    }
    const char *said = job->output + strspn(job->output, "\n");
    said = said[0] != '\0' ? said : "with no message";
    problem_set(problem, "the sanitizers crash as they start (%.*s)", (int)strcspn(said, "\n"),
                said);
    text_make_safe(problem->text);
    return false;
}

static bool probe(const Home *home, Problem *problem) {
    const char *program = home_program_path(home, "netlab-peer-sanitized");
    if (!is_file(program)) {
        return problem_set(problem,
                           "the compiler has no address and undefined-behaviour sanitizers");
    }
    Job *job = jobs_create(1, problem);
    if (job == NULL) {
        return false;
    }
    bool works = false;
    for (int i = 0; i < SANITIZER_START_ATTEMPTS && !works && !has_hung(job); i++) {
        works = starts(home, program, job);
    }
    works = works || explain_failure(job, problem);
    free(job);
    return works;
}

bool sanitizers_check(const Home *home, Problem *problem) {
    /* The answer is the same for the whole process, and a hang takes seconds to find. */
    static struct {
        bool is_known, works;
        Problem cause;
    } answer;
    if (!answer.is_known) {
        answer.works = probe(home, &answer.cause);
        answer.is_known = true;
    }
    return answer.works || problem_set(problem, "%s", answer.cause.text);
}
