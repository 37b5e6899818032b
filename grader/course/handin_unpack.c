/* An entry is taken if its last two parts are a lab's folder and a file that students own, or if
 * the manifest lists it. It is written under that name alone, which never leaves the hand-in's
 * folder. */
#include "grader/course/handin.h"

#include "base/hash.h"
#include "grader/course/borrowed.h"
#include "grader/course/upgrade.h"
#include "grader/course/zip.h"
#include "grader/os/path_lookup.h"
#include "grader/os/tree.h"

#include <archive.h>
#include <archive_entry.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    struct archive *zip;
    const char *folder;
    json_t *manifest;
    const char *wrapper; /* the folder that the manifest is in */
    json_t *taken;       /* an object, whose keys are the files' names */
    int64_t bytes_left;
    bool is_disk_at_fault;
    Problem *problem;
    char bytes[MAX_SOURCE_BYTES + 1];
} Unpacker;

static bool refuse_damage(const Unpacker *unpacker) {
    const char *why = archive_error_string(unpacker->zip);
    return problem_set(unpacker->problem, "it is damaged, or is not a zip file (%.300s)",
                       why != NULL ? why : "it cannot be read");
}

static bool read_entry(Unpacker *unpacker, const char *name, size_t *size) {
    *size = 0;
    for (la_ssize_t got = 1; got > 0; *size += (size_t)got) {
        if (*size > MAX_SOURCE_BYTES) {
            return problem_set(unpacker->problem, "%.300s in it is over the limit of %d KB", name,
                               MAX_SOURCE_BYTES / 1024);
        }
        got = archive_read_data(unpacker->zip, unpacker->bytes + *size,
                                sizeof unpacker->bytes - *size);
        if (got < 0) {
            return refuse_damage(unpacker);
        }
    }
    unpacker->bytes_left -= (int64_t)*size;
    return unpacker->bytes_left >= 0 ||
           problem_set(unpacker->problem, "it unpacks to over the limit of %d MB", HANDIN_MAX_MB);
}

/* The name under which the manifest lists this entry, if that is safe to write to; or NULL. */
static const char *listed_name(const Unpacker *unpacker, const char *path) {
    const json_t *files = json_object_get(unpacker->manifest, "files");
    for (size_t i = 0; i < json_array_size(files) && i < HANDIN_MAX_ENTRIES; i++) {
        const char *name = json_string_value(json_array_get(files, i));
        if (name != NULL && strcmp(path_join(unpacker->wrapper, name), path) == 0 &&
            strcmp(path_normalize(name), name) == 0 && path_stays_inside(name)) {
            return name;
        }
    }
    return NULL;
}

/* Such as "04-interpolation/interpolation.c"; or NULL, for an entry that we do not take. */
static const char *name_of(const Unpacker *unpacker, const char *path) {
    const char *listed = listed_name(unpacker, path);
    if (listed != NULL) {
        return text_keep(listed);
    }
    const char *name = path_name(path);
    const char *parent = path_parent(path);
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        if (strcmp(path_name(parent), lab_get(lab)->folder) == 0 && handin_takes(lab, name)) {
            return path_join(lab_get(lab)->folder, name);
        }
    }
    return NULL;
}

static bool note_write(Unpacker *unpacker, bool has_worked) {
    unpacker->is_disk_at_fault = !has_worked;
    return has_worked;
}

static bool read_once(Unpacker *unpacker, struct archive_entry *entry, const char *name,
                      size_t *size) {
    if (archive_entry_filetype(entry) != AE_IFREG) {
        return problem_set(unpacker->problem, "%.300s in it is a link, not a file", name);
    }
    if (json_object_get(unpacker->taken, name) != NULL) {
        return problem_set(unpacker->problem, "it has %.300s twice", name);
    }
    json_object_set_new(unpacker->taken, name, json_true());
    return read_entry(unpacker, name, size);
}

static bool take_manifest(Unpacker *unpacker, struct archive_entry *entry) {
    const char *path = zip_entry_path(entry);
    size_t size = 0;
    if (strcmp(path_name(path), HANDIN_MANIFEST) != 0) {
        return true;
    }
    if (!read_once(unpacker, entry, HANDIN_MANIFEST, &size)) {
        return false;
    }
    json_error_t error;
    unpacker->wrapper = path_parent(path);
    unpacker->manifest = json_loadb(unpacker->bytes, size, 0, &error);
    return unpacker->manifest != NULL ||
           problem_set(unpacker->problem, "its manifest is not JSON: line %d: %s", error.line,
                       error.text);
}

static bool take_file(Unpacker *unpacker, struct archive_entry *entry) {
    const char *name = name_of(unpacker, zip_entry_path(entry));
    size_t size = 0;
    return name == NULL ||
           (read_once(unpacker, entry, name, &size) &&
            note_write(unpacker, file_write(path_join(unpacker->folder, name), unpacker->bytes,
                                            size, unpacker->problem)));
}

typedef bool (*EntryVisitor)(Unpacker *unpacker, struct archive_entry *entry);

static bool visit_entries(Unpacker *unpacker, EntryVisitor visit) {
    for (int count = 0; count <= HANDIN_MAX_ENTRIES; count++) {
        struct archive_entry *entry = NULL;
        const int status = archive_read_next_header(unpacker->zip, &entry);
        if (status == ARCHIVE_EOF) {
            return true;
        }
        if (status < ARCHIVE_WARN) {
            return refuse_damage(unpacker);
        }
        if (!visit(unpacker, entry)) {
            return false;
        }
    }
    return problem_set(unpacker->problem, "it has over the limit of %d entries",
                       HANDIN_MAX_ENTRIES);
}

static bool read_lists(const Unpacker *unpacker, const json_t *numbers, const json_t *files,
                       LabSet *labs) {
    *labs = 0;
    for (size_t i = 0; i < json_array_size(numbers); i++) {
        const json_t *lab = json_array_get(numbers, i);
        if (!json_is_integer(lab) || json_integer_value(lab) < 0 ||
            json_integer_value(lab) >= LAB_COUNT) {
            return problem_set(unpacker->problem,
                               "its manifest names a lab that this course does not have");
        }
        *labs |= LAB(json_integer_value(lab));
    }
    for (size_t i = 0; i < json_array_size(files); i++) {
        const char *name = json_string_value(json_array_get(files, i));
        if (name == NULL || json_object_get(unpacker->taken, name) == NULL) {
            return problem_set(unpacker->problem, "its manifest lists %.300s, which is not in it",
                               name != NULL ? name : "something");
        }
    }
    return *labs != 0 || problem_set(unpacker->problem, "its manifest names no lab");
}

static bool read_borrowed_list(const json_t *manifest, ModuleSet *borrowed, Problem *problem) {
    const json_int_t format = json_integer_value(json_object_get(manifest, "format"));
    const char *list = json_string_value(json_object_get(manifest, "borrowed"));
    if (format < 1 || format > HANDIN_FORMAT) {
        return problem_set(problem,
                           "it is in format %" JSON_INTEGER_FORMAT
                           ", and this netlab reads up to format %d",
                           format, HANDIN_FORMAT);
    }
    return list == NULL || list[0] == '\0' || modules_parse(list, borrowed, problem);
}

bool handin_read_borrowed(const char *manifest, ModuleSet *borrowed, Problem *problem) {
    size_t size = 0;
    char *text = file_read(manifest, MAX_SOURCE_BYTES, &size, problem);
    json_t *json = text != NULL ? json_loadb(text, size, 0, NULL) : NULL;
    const bool is_read = json != NULL ? read_borrowed_list(json, borrowed, problem)
                                      : problem_set(problem, "it is not JSON");
    json_decref(json);
    free(text);
    return is_read;
}

static bool read_manifest(Unpacker *unpacker, LabSet *labs) {
    if (unpacker->manifest == NULL) {
        return problem_set(unpacker->problem,
                           "it has no " HANDIN_MANIFEST
                           "; make it with 'netlab pack', or unzip it and give the folder");
    }
    ModuleSet borrowed = 0;
    if (!read_borrowed_list(unpacker->manifest, &borrowed, unpacker->problem)) {
        return false;
    }
    json_t *numbers = NULL;
    json_t *files = NULL;
    const char *list = NULL;
    json_error_t error;
    if (json_unpack_ex(unpacker->manifest, &error, 0, "{so so ss}", "labs", &numbers, "files",
                       &files, "borrowed", &list) != 0) {
        return problem_set(unpacker->problem, "its manifest is wrong: %s", error.text);
    }
    return read_lists(unpacker, numbers, files, labs) &&
           note_write(unpacker, borrowed_write(unpacker->folder, borrowed, unpacker->problem));
}

static bool read_archive(Unpacker *unpacker, const char *bytes, size_t size, EntryVisitor visit) {
    unpacker->zip = zip_reader();
    if (unpacker->zip == NULL) {
        return problem_set(unpacker->problem, "out of memory");
    }
    const bool is_read = (archive_read_open_memory(unpacker->zip, bytes, size) == ARCHIVE_OK ||
                          refuse_damage(unpacker)) &&
                         visit_entries(unpacker, visit);
    archive_read_free(unpacker->zip);
    return is_read;
}

static bool upgrade_if_old(Unpacker *unpacker) {
    if (json_integer_value(json_object_get(unpacker->manifest, "format")) == HANDIN_FORMAT) {
        return true;
    }
    json_t *changed = upgrade_folder(unpacker->folder, UPGRADE_ALL_FILES, NULL, unpacker->problem);
    const bool is_upgraded = changed != NULL;
    json_decref(changed);
    return note_write(unpacker, is_upgraded);
}

static bool unpack(Unpacker *unpacker, const char *bytes, size_t size, LabSet *labs) {
    unpacker->taken = json_object();
    unpacker->bytes_left = (int64_t)HANDIN_MAX_MB << 20;
    return (unpacker->taken != NULL || problem_set(unpacker->problem, "out of memory")) &&
           read_archive(unpacker, bytes, size, take_manifest) &&
           read_archive(unpacker, bytes, size, take_file) && read_manifest(unpacker, labs) &&
           upgrade_if_old(unpacker);
}

bool handin_unpack(const Home *home, const char *path, Sources *sources, Problem *problem) {
    size_t size = 0;
    char *bytes = file_read(path, (size_t)HANDIN_MAX_MB << 20, &size, problem);
    Unpacker *unpacker = bytes != NULL ? calloc(1, sizeof *unpacker) : NULL;
    if (unpacker == NULL) {
        free(bytes);
        return bytes != NULL && problem_set(problem, "out of memory");
    }

    /* Each archive has a folder of its own, so that no file of another is ever left in it.
     * The files go there only when they are ready, since another netlab may be reading them. */
    const Hash key = hash_bytes(HASH_START, (const uint8_t *)bytes, size);
    sources->root = home_build_path(home, text_format("handins/%016" PRIx64, key));
    Problem why;
    unpacker->folder = path_temporary(sources->root);
    unpacker->problem = &why;
    const bool unpacked =
        (unpack(unpacker, bytes, size, &sources->handed_in) &&
         note_write(unpacker, tree_copy(unpacker->folder, sources->root, &why))) ||
        problem_set(problem, "cannot take the hand-in %.300s: %.600s", path, why.text);
    tree_remove(unpacker->folder);
    sources->is_disk_at_fault = unpacker->is_disk_at_fault;
    json_decref(unpacker->manifest);
    json_decref(unpacker->taken);
    free(unpacker);
    free(bytes);
    return unpacked;
}
