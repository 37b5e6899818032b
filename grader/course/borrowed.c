#include "grader/course/borrowed.h"

#include "text/text_file.h"

#include <errno.h>
#include <string.h>

Path borrowed_path(const char *folder) {
    return path_join(folder, "borrowed.txt");
}

bool borrowed_read(const char *folder, ModuleSet *modules, Problem *problem) {
    const Path path = borrowed_path(folder);
    TextFile file;
    *modules = 0;
    if (!is_file(path.text)) {
        return true;
    }
    bool is_sound = text_file_open(&file, path.text, 1, problem);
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
    const Path path = borrowed_path(folder);
    if (modules == 0) {
        return remove(path.text) == 0 || errno == ENOENT ||
               problem_set(problem, "cannot remove %.900s: %s", path.text, strerror(errno));
    }
    Text text = {0};
    text_add(&text, "# The reference stands in for these. 'netlab borrow' changes the list.\n%s\n",
             modules_list(modules).text);
    return file_write(path.text, text.text, strlen(text.text), problem);
}
