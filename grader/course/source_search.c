#include "grader/course/source_search.h"

#include "grader/course/handin.h"
#include "grader/os/folder_list.h"
#include "grader/os/path_lookup.h"

#include <string.h>

static bool is_laid_out(const char *folder) {
    bool is = false;
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        is = is || is_folder(path_join(folder, lab_get(lab)->folder));
    }
    return is;
}

/* The course's own names give way to a folder that is here, if that has labs in it. */
static bool locate(const Home *home, const char *from, const char **folder, Problem *problem) {
    *folder = text_keep(from);
    if (is_laid_out(from)) {
        return true;
    }
    if (strcmp(from, "labs") == 0) {
        *folder = home_labs(home);
        return home_has_labs(home) ||
               problem_set(problem, "this folder is in no workspace; go to yours, or start one "
                                    "with 'netlab init DIR'");
    }
    if (strcmp(from, "solutions") == 0 || strcmp(from, "alternative") == 0) {
        *folder = home_path(home, "solutions");
        return is_folder(*folder) ||
               problem_set(problem,
                           "this copy has no solutions/; leave out --from to use your own code");
    }
    return true;
}

static bool check_not_linked(const Home *home, const char *root, const char *path,
                             Problem *problem) {
    bool is_reference = path_resolves_inside(home_path(home, "solutions"), path);
    for (ModuleId id = 0; id < MODULE_COUNT; id++) { /* a hard link has no target to resolve */
        is_reference |=
            is_same_file(path, sources_module_file(home_path(home, "solutions"), "", id));
    }
    if (is_reference) {
        return problem_set(problem,
                           "%.800s is a link to the reference; remove it, and use --borrow", path);
    }
    return !is_file(path) || path_resolves_inside(root, path) ||
           problem_set(problem,
                       "%.450s is a link to a file outside %.450s; put the file itself there", path,
                       root);
}

/* Covers each file that grading or packing would read for one module. */
static bool check_links(const Home *home, const Sources *sources, ModuleId id, Problem *problem) {
    const char *root = sources->root;
    const char *lab_file = sources->files[id];
    SourceSet set;
    Problem ignored; /* a file that cannot be read is reported if it is compiled */
    source_set_read(&set, lab_file, NULL, &ignored);
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < set.count; i++) {
        is_sound = check_not_linked(home, root, path_join(root, set.files[i].name), problem);
    }
    source_set_free(&set);

    g_autoptr(GPtrArray) beside = folder_list(path_parent(lab_file), "");
    for (guint i = 0; is_sound && i < beside->len; i++) {
        const char *file = beside->pdata[i];
        is_sound = !handin_takes(module_get(id)->lab, path_name(file)) ||
                   check_not_linked(home, root, file, problem);
    }
    return is_sound;
}

bool sources_find(Sources *sources, const Home *home, const char *from, Problem *problem) {
    *sources = (Sources){0};
    if (!locate(home, from, &sources->root, problem) ||
        (is_file(sources->root) && !handin_unpack(home, from, sources, problem))) {
        return false;
    }
    const char *folder = sources->root;
    if (!is_folder(folder)) {
        return problem_set(problem, "there is no folder '%s' to take lab files from", folder);
    }
    const bool is_alternative = strcmp(from, "alternative") == 0 && !is_laid_out(from);
    bool any = false;
    for (ModuleId module = 0; module < MODULE_COUNT; module++) {
        sources->files[module] = is_alternative
                                     ? sources_module_file(folder, "alternative/", module)
                                     : sources_find_module_file(folder, module);
        any = any || is_folder(path_parent(sources->files[module]));
    }
    const bool is_reference = is_same_file(folder, home_path(home, "solutions"));
    const bool goes_by_name =
        is_alternative || sources->handed_in != 0 || (is_reference && home->is_installed);
    sources->is_foreign = !is_reference && !is_same_file(folder, home_labs(home));
    sources->folder = text_keep(goes_by_name ? from : folder);
    for (ModuleId module = 0; sources->is_foreign && module < MODULE_COUNT; module++) {
        if (!check_links(home, sources, module, problem)) {
            return false;
        }
    }
    return any ||
           problem_set(problem, "'%s' is not laid out like labs/: it has no folder such as %s",
                       from, lab_get(1)->folder);
}
