#include "grader/course/handin.h"

#include <archive.h>
#include <archive_entry.h>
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
    return strcmp(name, "answers.md") == 0 ||
           (name[0] != '.' && dot != NULL && strcmp(dot, ".h") == 0);
}

static bool add_entry(struct archive *zip, const char *name, const char *bytes, size_t size,
                      Problem *problem) {
    struct archive_entry *entry = archive_entry_new();
    if (entry == NULL) {
        return problem_set(problem, "out of memory");
    }
    archive_entry_set_pathname(entry, name);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_perm(entry, 0644);
    const bool added = archive_write_header(zip, entry) >= ARCHIVE_WARN &&
                       archive_write_data(zip, bytes, size) == (la_ssize_t)size;
    archive_entry_free(entry);
    return added ||
           problem_set(problem, "cannot pack %.400s: %.400s", name, archive_error_string(zip));
}

static bool add_lab(struct archive *zip, const char *folder, uint8_t lab, json_t *names,
                    Problem *problem) {
    Listing files;
    folder_list(path_join(folder, lab_get(lab)->folder).text, "", &files);
    for (const Path *file = files.paths; file < files.paths + files.count; file++) {
        if (!handin_takes(lab, path_name(file->text))) {
            continue;
        }
        const Path name = path_join(lab_get(lab)->folder, path_name(file->text));
        size_t size = 0;
        char *bytes = file_read(file->text, MAX_SOURCE_BYTES, &size, problem);
        const bool added = bytes != NULL && add_entry(zip, name.text, bytes, size, problem);
        free(bytes);
        if (!added) {
            return false;
        }
        if (json_array_append_new(names, json_string(name.text)) != 0) {
            return problem_set(problem, "the name of %.900s is not UTF-8; rename it", file->text);
        }
    }
    return true;
}

static bool add_all(struct archive *zip, const char *folder, LabSet labs, ModuleSet borrowed,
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
    added = added && (text != NULL ? add_entry(zip, HANDIN_MANIFEST, text, strlen(text), problem)
                                   : problem_set(problem, "out of memory"));
    free(text);
    json_decref(manifest);
    return added;
}

bool handin_pack(const char *folder, LabSet labs, ModuleSet borrowed, const char *path,
                 Problem *problem) {
    Draft draft;
    if (!draft_open(&draft, path, problem)) {
        return false;
    }
    struct archive *zip = archive_write_new();
    const bool is_open = zip != NULL && archive_write_set_format_zip(zip) == ARCHIVE_OK &&
                         archive_write_set_bytes_in_last_block(zip, 1) == ARCHIVE_OK &&
                         archive_write_open_FILE(zip, draft.file) == ARCHIVE_OK;
    const bool packed =
        (is_open || problem_set(problem, "out of memory")) &&
        add_all(zip, folder, labs, borrowed, problem) &&
        (archive_write_close(zip) == ARCHIVE_OK ||
         problem_set(problem, "cannot write %.400s: %.400s", path, archive_error_string(zip)));
    archive_write_free(zip);
    if (!packed) {
        draft_discard(&draft);
    }
    return packed && draft_publish(&draft, problem);
}
