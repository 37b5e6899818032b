#define _DEFAULT_SOURCE /* NOLINT: for MAP_ANONYMOUS */
#include "grader/os/pool.h"

#include "grader/os/process.h"
#include "grader/os/system.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each child has a pipe, which it writes any problem to, and which closes when it ends. */
typedef struct {
    size_t count;
    struct pollfd pipes[MAX_WORKERS];
    pid_t pids[MAX_WORKERS];
    size_t tasks[MAX_WORKERS];
    PoolOutput copies[MAX_WORKERS]; /* in memory that the child shares */
} Workers;

static bool map_copy(const Pool *pool, size_t task, PoolOutput *copy, Problem *problem) {
    *copy = (PoolOutput){0};
    if (pool->output == NULL) {
        return true;
    }
    copy->size = pool->output(pool->context, task).size;
    copy->bytes = mmap(NULL, copy->size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return copy->bytes != MAP_FAILED || problem_set(problem, "out of memory");
}

static void unmap_copy(PoolOutput copy) {
    if (copy.bytes != NULL) {
        munmap(copy.bytes, copy.size);
    }
}

static bool start(const Pool *pool, Workers *workers, size_t task, Problem *problem) {
    int ends[2];
    PoolOutput copy;
    if (!map_copy(pool, task, &copy, problem)) {
        return false;
    }
    if (!pipe_open(ends, problem)) {
        unmap_copy(copy);
        return false;
    }
    fflush(NULL);
    const pid_t pid = fork();
    if (pid == 0) {
        system_prepare_child();
        const bool is_done = pool->work(pool->context, task, problem);
        if (copy.bytes != NULL) {
            memcpy(copy.bytes, pool->output(pool->context, task).bytes, copy.size);
        }
        dprintf(ends[1], "%s", is_done ? "" : problem->text);
        _exit(is_done ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        unmap_copy(copy);
        return problem_set(problem, "cannot start a process: %s", strerror(errno));
    }
    workers->pipes[workers->count] = (struct pollfd){ends[0], POLLIN, 0};
    workers->pids[workers->count] = pid;
    workers->copies[workers->count] = copy;
    workers->tasks[workers->count++] = task;
    return true;
}

static bool finish_one(const Pool *pool, Workers *workers, Problem *problem) {
    while (poll(workers->pipes, (nfds_t)workers->count, -1) <= 0) {
    }
    size_t ended = 0;
    while (workers->pipes[ended].revents == 0) {
        ended++;
    }
    Problem failure = {""};
    const bool has_words =
        read(workers->pipes[ended].fd, failure.text, sizeof failure.text - 1) > 0;
    close(workers->pipes[ended].fd);
    const int status = process_end(workers->pids[ended], false);
    if (!has_words && WIFSIGNALED(status)) {
        problem_set(&failure, "its process was ended by a signal (%s)",
                    strsignal(WTERMSIG(status)));
    }
    const size_t task = workers->tasks[ended];
    const PoolOutput copy = workers->copies[ended];
    if (status == 0 && copy.bytes != NULL) {
        memcpy(pool->output(pool->context, task).bytes, copy.bytes, copy.size);
    }
    unmap_copy(copy);
    const size_t last = --workers->count;
    workers->pipes[ended] = workers->pipes[last];
    workers->pids[ended] = workers->pids[last];
    workers->tasks[ended] = workers->tasks[last];
    workers->copies[ended] = workers->copies[last];
    return pool->done(pool->context, task, status != 0 ? &failure : NULL, problem);
}

static bool choose(const Pool *pool, size_t started, size_t tasks, size_t *task) {
    *task = started;
    return started < tasks && (pool->choose == NULL || pool->choose(pool->context, task));
}

bool pool_run(const Pool *pool, size_t tasks, size_t workers, Problem *problem) {
    Workers running = {0};
    bool works = true;
    for (size_t started = 0;;) {
        size_t task = 0;
        Problem later; /* only the first problem is kept */
        if (works && running.count < workers && running.count < MAX_WORKERS &&
            choose(pool, started, tasks, &task)) {
            works = start(pool, &running, task, problem);
            started++;
        } else if (running.count > 0) {
            works = finish_one(pool, &running, works ? problem : &later) && works;
        } else {
            return works;
        }
    }
}

bool pool_run_or_call(const Pool *pool, size_t tasks, size_t workers, Problem *problem) {
    if (workers > 1 && tasks > 1) {
        return pool_run(pool, tasks, workers, problem);
    }
    size_t task = 0;
    for (size_t started = 0; choose(pool, started, tasks, &task); started++) {
        Problem failure;
        const bool is_done = pool->work(pool->context, task, &failure);
        if (!pool->done(pool->context, task, is_done ? NULL : &failure, problem)) {
            return false;
        }
    }
    return true;
}
