#include "app/interrupt.h"

#include <signal.h>
#include <stddef.h>

/* A signal handler can reach nothing but globals. */
static volatile sig_atomic_t has_come;

static void on_signal(int number) {
    has_come = 1;
    signal(number, SIG_DFL);
}

void interrupt_catch(void) {
    struct sigaction action = {0};
    action.sa_handler = on_signal;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupt_has_come(void) {
    return has_come != 0;
}
