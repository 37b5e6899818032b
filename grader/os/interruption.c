#include "grader/os/interruption.h"

#include "base/integers.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_UNFINISHED = 8 };

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

/* A signal handler can reach nothing but globals. A child inherits them, so each has its owner. */
static volatile sig_atomic_t first_process;
static struct {
    volatile sig_atomic_t owner; /* 0 if the place is free */
    char path[PATH_MAX];
} unfinished[MAX_UNFINISHED];

static void on_signal(int number) {
    static const char message[] = "\nnetlab: interrupted\n";
    for (size_t i = 0; i < MAX_UNFINISHED; i++) {
        if (unfinished[i].owner == getpid()) {
            unlink(unfinished[i].path);
        }
    }
    if (number == SIGINT && first_process == getpid()) {
        const ssize_t ignored = write(STDERR_FILENO, message, sizeof message - 1);
        (void)ignored;
    }
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that is ignored, as under nohup, stays so. */
void interruption_prepare(void) {
    first_process = getpid();
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action = {0};
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = on_signal;
            sigaction(signals[i], &action, NULL);
        }
    }
}

void interruption_add_file(const char *path) {
    for (size_t i = 0; i < MAX_UNFINISHED; i++) {
        if (unfinished[i].owner == 0) {
            snprintf(unfinished[i].path, sizeof unfinished[i].path, "%s", path);
            unfinished[i].owner = getpid();
            return;
        }
    }
}

void interruption_drop_file(const char *path) {
    for (size_t i = 0; i < MAX_UNFINISHED; i++) {
        if (strcmp(unfinished[i].path, path) == 0) {
            unfinished[i].owner = 0;
        }
    }
}

void interruption_put_off(void) {
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        sigaddset(&set, signals[i]);
    }
    sigprocmask(SIG_BLOCK, &set, NULL);
}
