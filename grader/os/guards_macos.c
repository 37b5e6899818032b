#include "grader/os/guards.h"

#include <errno.h>

GuardSet guards_offered(void) {
    return 0;
}

static bool is_not_offered(const Cell *cell) {
    (void)cell;
    errno = ENOTSUP;
    return false;
}

bool guard_user(const Cell *cell, bool may_be_nobody) {
    (void)may_be_nobody;
    return is_not_offered(cell);
}

bool guard_files(const Cell *cell) {
    return is_not_offered(cell);
}

bool guard_calls(const Cell *cell) {
    return is_not_offered(cell);
}
