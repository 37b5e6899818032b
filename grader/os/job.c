#include "grader/os/job.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define LAB_CODE_CPU_US (500 * MILLISECOND)

Job *jobs_create(size_t count, Problem *problem) {
    Job *jobs = calloc(count > 0 ? count : 1, sizeof *jobs);
    if (jobs == NULL) {
        problem_set(problem, "out of memory");
    }
    return jobs;
}

static void start(Job *job) {
    Problem problem;
    int ends[2];
    job->pid = -1;
    job->end = JOB_SUCCEEDED;
    job->output[0] = '\0';
    if (job->args.count == 0) {
        return;
    }
    if (pipe_open(ends, &problem)) {
        job->pid = process_start(&job->args, job->limits, &job->sandbox, (int[]){ends[1], ends[1]},
                                 2, &problem);
        job->pipe = ends[0];
        close(ends[1]);
        if (job->pid < 0) {
            close(ends[0]);
        }
    }
    if (job->pid < 0) {
        job->end = JOB_NOT_RUN;
        snprintf(job->output, sizeof job->output, "%s", problem.text);
    }
}

/* Returns false if there is more output than the job may have. */
static bool keep_output(Job *job, size_t *kept, const char *bytes, size_t size) {
    const size_t room = JOB_OUTPUT_BYTES - 1 - *kept;
    memcpy(job->output + *kept, bytes, size < room ? size : room);
    *kept += size < room ? size : room;
    job->output[*kept] = '\0';
    if (job->take_output != NULL) {
        job->take_output(job->context, bytes, size);
    }
    return size < room || job->take_output != NULL;
}

static bool has_overslept(const Job *job, const Watchdog *watchdog) {
    return job->max_sleep_seconds > 0 &&
           watchdog->sleeps * WATCH_EVERY_MS >= job->max_sleep_seconds * 1000;
}

/* Returns false if the job has to be stopped. */
static bool read_to_end(Job *job) {
    const Watchdog fresh = {.pid = job->pid,
                            .cpu_limit_us = job->is_lab_code ? LAB_CODE_CPU_US : 0,
                            .may_sleep = !job->is_lab_code};
    Watchdog watchdog = fresh;
    size_t kept = 0;
    while (job->may_take_long ||
           (watchdog_look(&watchdog) == WATCH_FINE && !has_overslept(job, &watchdog))) {
        if (poll(&(struct pollfd){job->pipe, POLLIN, 0}, 1, WATCH_EVERY_MS) <= 0) {
            continue;
        }
        char bytes[64 * 1024];
        const ssize_t got = read(job->pipe, bytes, sizeof bytes);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return true;
        }
        if (got > 0 && !keep_output(job, &kept, bytes, (size_t)got)) {
            return false;
        }
        watchdog = job->take_output != NULL ? fresh : watchdog;
    }
    return false;
}

static void finish(Job *job) {
    const bool ended = read_to_end(job);
    close(job->pipe);

    /* Lab code could close its output and carry on, so it is not waited for. */
    const int status = process_end(job->pid, !ended || job->is_lab_code);
    if (!ended || (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)) {
        job->end = JOB_STOPPED;
    } else if (!WIFEXITED(status)) {
        job->end = JOB_FAILED;
    } else if (WEXITSTATUS(status) != 0) {
        job->end = WEXITSTATUS(status) == EXIT_NOT_RUN ? JOB_NOT_RUN : JOB_FAILED;
    }
}

void jobs_run(Job *jobs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        start(&jobs[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].pid > 0) {
            finish(&jobs[i]);
        }
    }
}
