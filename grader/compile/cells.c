#include "grader/compile/cells.h"

#include <sys/stat.h>

static void furnish(Cell *cell, CellKind kind, const Home *home, const char *file) {
    struct stat course = {0};
    stat(home_path(home, "common").text, &course);
    cell->kind = kind;
    cell->owner = course.st_uid;
    args_add(&cell->reads, file);
}

void cells_for_compiling(Cell *cell, const Home *home, const char *folder, const char *source) {
    furnish(cell, CELL_TOOL, home, source);
    args_add(&cell->reads, folder);
    args_add(&cell->reads, home_path(home, "common").text);
}

void cells_for_reading(Cell *cell, const Home *home, const char *file) {
    furnish(cell, CELL_TOOL, home, file);
}

void cells_for_running(Cell *cell, const Home *home, const char *program) {
    furnish(cell, CELL_LAB_CODE, home, program);
}

/* The cache stands in for the files that will be made in it. */
static GuardSet guards_with_cache(Cell *cell, const Home *home) {
    const Path cache = home_work_path(home, "cache");
    if (is_folder(cache.text)) {
        args_add(&cell->reads, cache.text);
    }
    return cell_guards(cell);
}

GuardSet cells_compiling_guards(const Home *home, const char *folder) {
    Cell cell = {0};
    cells_for_compiling(&cell, home, folder, folder);
    return guards_with_cache(&cell, home);
}

GuardSet cells_running_guards(const Home *home) {
    Cell cell = {0};
    cells_for_running(&cell, home, home_program_path(home, "netlab-peer").text);
    return guards_with_cache(&cell, home);
}
