#include "grader/course/borrowed.h"

#include "text/text_file.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

const char *borrowed_path(const char *folder) {
    return path_join(folder, "borrowed.txt");
}

bool borrowed_read(const char *folder, ModuleSet *modules, Problem *problem) {
    const char *path = borrowed_path(folder);
    TextFile file;
    *modules = 0;
    if (!is_file(path)) {
        return true;
    }
    bool is_sound = text_file_open(&file, path, 1, problem);
    for (const char *line = NULL; is_sound && (line = text_file_next(&file)) != NULL;) {
        ModuleSet listed = 0;
        Problem why;
        is_sound = line[0] == '#' || modules_parse(line, &listed, &why) ||
                   text_file_fail(&file, file.line, problem, "%s", why.text);
        *modules |= listed;
    }
    text_file_close(&file);
    return is_sound;
}

bool borrowed_write(const char *folder, ModuleSet modules, Problem *problem) {
    const char *path = borrowed_path(folder);
    if (modules == 0) {
        return remove(path) == 0 || errno == ENOENT ||
               problem_set(problem, "cannot remove %.900s: %s", path, strerror(errno));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(
        text, "# The reference stands in for these. 'netlab borrow' changes the list.\n%s\n",
        modules_list(modules));
    return file_write(path, text->str, text->len, problem);
}
