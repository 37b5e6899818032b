/* Starting other programs, and making sure that they end. */
#ifndef GRADER_OS_PROCESS_H
#define GRADER_OS_PROCESS_H

#include "grader/os/system.h"
#include "grader/sandbox/sandbox.h"

/* 0 is no limit. */
typedef struct {
    uint32_t cpu_seconds;
    uint32_t memory_mb;
} Limits;

/* A pipe whose ends no other program inherits by accident. */
bool pipe_open(int ends[2], Problem *problem);
void pipe_set_nonblocking(int end);

/* The status with which a child exits if its program could not be run. */
enum { EXIT_NOT_RUN = 127 };

/* Starts a program in a process group of its own. It reads nothing on standard input, and gets
 * `fds[0]`, `fds[1]` and so on as its descriptors 1, 2 and so on, and no others. Returns -1 on
 * failure. */
pid_t process_start(const Args *args, Limits limits, const Sandbox *sandbox, const int *fds,
                    size_t fd_count, Problem *problem);

/* The same, but the child is a copy of this process, which calls `function` and then exits. Its
 * status is 0 if the function returns true. */
pid_t process_start_function(bool (*function)(const void *context), const void *context,
                             Limits limits, const Sandbox *sandbox, const int *fds,
                             size_t fd_count);

/* Turns this process into another program. Returns only on failure. */
void process_replace(const Args *args, Problem *problem);

/* Whether a program of this name is on the PATH. */
bool program_exists(const char *name);

/* The one that a shell would run, or NULL. */
const char *program_find(const char *name);

/* Waits for a process to end, first killing it and its group if `kill_it`. Returns its status. */
int process_end(pid_t pid, bool kill_it);

/* Tells a process that is stuck from one that is only kept waiting by a busy machine. */
typedef struct {
    pid_t pid;
    Micros cpu_limit_us;      /* 0 is no limit */
    uint32_t memory_limit_mb; /* the same, for a program that Limits cannot hold */
    bool may_sleep;

    uint32_t looks, sleeps;
    Micros last_look_us, first_cpu_us;
} Watchdog;

typedef enum {
    WATCH_FINE,
    WATCH_LOOPING,
    WATCH_BLOCKED,
    WATCH_SWOLLEN,
    WATCH_GAVE_UP
} WatchVerdict;

/* Call watchdog_look at least this often while waiting. */
enum { WATCH_EVERY_MS = 100 };

WatchVerdict watchdog_look(Watchdog *watchdog);

/* A clock for waiting and for progress, never for a verdict. */
Micros wall_clock_us(void);

#endif
