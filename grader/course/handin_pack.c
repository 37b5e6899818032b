#include "grader/course/answers.h"
#include "grader/course/handin.h"
#include "grader/course/zip.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

bool handin_takes(uint8_t lab, const char *name) {
    for (ModuleId id = 0; id < MODULE_COUNT; id++) {
        if (module_get(id)->lab == lab &&
            strcmp(name, path_format("%s.c", module_get(id)->name).text) == 0) {
            return true;
        }
    }
    const char *dot = strrchr(name, '.');
    return strcmp(name, ANSWERS_FILE) == 0 ||
           (name[0] != '.' && dot != NULL && strcmp(dot, ".h") == 0);
}

static bool add_lab(Zip *zip, const char *folder, uint8_t lab, json_t *names, Problem *problem) {
    Listing files;
    folder_list(path_join(folder, lab_get(lab)->folder).text, "", &files);
    for (const Path *file = files.paths; file < files.paths + files.count; file++) {
        if (!handin_takes(lab, path_name(file->text))) {
            continue;
        }
        const Path name = path_join(lab_get(lab)->folder, path_name(file->text));
        if (!zip_add_file(zip, name.text, file->text, MAX_SOURCE_BYTES, problem)) {
            return false;
        }
        if (json_array_append_new(names, json_string(name.text)) != 0) {
            return problem_set(problem, "the name of %.900s is not UTF-8; rename it", file->text);
        }
    }
    return true;
}

static bool add_all(Zip *zip, const char *folder, LabSet labs, ModuleSet borrowed,
                    Problem *problem) {
    json_t *manifest = json_pack("{si s[] ss s[]}", "format", HANDIN_FORMAT, "labs", "borrowed",
                                 modules_list(borrowed).text, "files");
    bool added = true;
    for (uint8_t lab = 0; added && lab < LAB_COUNT; lab++) {
        if (labs_have(labs, lab)) {
            json_array_append_new(json_object_get(manifest, "labs"), json_integer(lab));
        }
        added = add_lab(zip, folder, lab, json_object_get(manifest, "files"), problem);
    }
    char *text = added ? json_dumps(manifest, JSON_INDENT(2)) : NULL;
    added = added && (text != NULL ? zip_add(zip, HANDIN_MANIFEST, text, strlen(text), problem)
                                   : problem_set(problem, "out of memory"));
    free(text);
    json_decref(manifest);
    return added;
}

bool handin_pack(const char *folder, LabSet labs, ModuleSet borrowed, const char *path,
                 bool *is_disk_at_fault, Problem *problem) {
    Zip zip;
    *is_disk_at_fault = true;
    if (!zip_open(&zip, path, problem)) {
        return false;
    }
    const bool is_whole = add_all(&zip, folder, labs, borrowed, problem);
    *is_disk_at_fault = is_whole || ferror(zip.draft.file);
    return zip_close(&zip, is_whole, problem);
}
