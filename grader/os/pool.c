#include "grader/os/pool.h"

#include "grader/os/process.h"
#include "grader/os/system.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each child has a pipe, which it writes any problem to, and which closes when it ends. */
typedef struct {
    size_t count;
    struct pollfd pipes[MAX_WORKERS];
    pid_t pids[MAX_WORKERS];
    size_t tasks[MAX_WORKERS];
} Workers;

static bool start(const Pool *pool, Workers *workers, size_t task, Problem *problem) {
    int ends[2];
    if (!pipe_open(ends, problem)) {
        return false;
    }
    fflush(NULL);
    const pid_t pid = fork();
    if (pid == 0) {
        system_prepare_child();
        const bool is_done = pool->work(pool->context, task, problem);
        dprintf(ends[1], "%s", is_done ? "" : problem->text);
        _exit(is_done ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return problem_set(problem, "cannot start a process: %s", strerror(errno));
    }
    workers->pipes[workers->count] = (struct pollfd){ends[0], POLLIN, 0};
    workers->pids[workers->count] = pid;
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
    const size_t last = --workers->count;
    workers->pipes[ended] = workers->pipes[last];
    workers->pids[ended] = workers->pids[last];
    workers->tasks[ended] = workers->tasks[last];
    return pool->done(pool->context, task, status != 0 ? &failure : NULL, problem);
}

bool pool_run(const Pool *pool, size_t tasks, size_t workers, Problem *problem) {
    Workers running = {0};
    bool works = true;
    size_t next = 0;
    while (running.count > 0 || (works && next < tasks)) {
        Problem later; /* only the first problem is kept */
        if (works && next < tasks && running.count < workers && running.count < MAX_WORKERS) {
            works = start(pool, &running, next++, problem);
        } else {
            works = finish_one(pool, &running, works ? problem : &later) && works;
        }
    }
    return works;
}
