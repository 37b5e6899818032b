#include "grader/class/download/uploaded_files.h"

#include "grader/class/download/unpack.h"
#include "grader/class/download/upload_path.h"
#include "grader/course/labs.h"
#include "grader/os/text.h"
#include "grader/os/tree.h"
#include "grader/output/json.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    UploadedFiles *uploaded_files;
    const char *scratch;
    json_t *notes;
    UnpackBudget budget;
    unsigned archives;
} Search;

/* A folder that is being walked. */
typedef struct {
    Search *search;
    const char *folder, *label;
    int64_t attachment;
    int nesting;
    time_t uploaded; /* once inside an archive */
} Place;

static bool is_in_litter(const char *relative) {
    const char *part = relative;
    while (!is_litter(part) && strchr(part, '/') != NULL) {
        part = strchr(part, '/') + 1;
    }
    return is_litter(part);
}

static void keep(Search *search, UploadedFile find) {
    UploadedFiles *uploaded_files = search->uploaded_files;
    if (uploaded_files->count == STUDENT_MAX_ENTRIES) {
        if (!uploaded_files->was_refused) {
            notes_add(search->notes, "%.300s was left out: there are too many files.", find.label);
        }
        uploaded_files->was_refused = true;
        return;
    }
    find.plain_name = upload_path_plain_name(find.label);
    find.path = find.is_readable ? find.path : "";
    uploaded_files->list[uploaded_files->count++] = find;
}

/* It stays in the list, so that a backup is not graded in its place. */
static bool refuse(Search *search, UploadedFile find, const char *why) {
    notes_add(search->notes, "%.300s was left out: %.600s.", find.label, why);
    find.is_readable = false;
    keep(search, find);
    return true;
}

static bool visit(void *context, const char *relative, const struct stat *status, Problem *problem);

static bool refuse_links(Place *place, const json_t *links, Problem *problem) {
    bool works = true;
    for (size_t i = 0; works && i < json_array_size(links); i++) {
        const char *name = json_string_value(json_array_get(links, i));
        works = visit(place, name, &(struct stat){.st_mode = S_IFLNK}, problem);
    }
    return works;
}

static bool open_archive(const Place *place, UploadedFile archive, off_t size, Problem *problem) {
    Search *search = place->search;
    archive.is_unopened_archive = true;
    if (place->nesting == MAX_NESTING) {
        return refuse(search, archive, text_format("archives may be only %d deep", MAX_NESTING));
    }
    if (size > (off_t)MAX_UPLOAD_MB << 20) {
        return refuse(search, archive, text_format("it is over the limit of %d MB", MAX_UPLOAD_MB));
    }
    const char *folder = path_join(search->scratch, text_format("%u", search->archives++));
    const size_t notes_before = json_array_size(search->notes);
    json_array_clear(search->budget.links);
    if (!unpack_archive(archive.path, folder, &search->budget, search->notes, problem)) {
        return !search->budget.is_disk_full && refuse(search, archive, problem->text);
    }
    search->uploaded_files->was_refused |= json_array_size(search->notes) > notes_before;
    Place inner = {search,          folder, archive.label, place->attachment, place->nesting + 1,
                   archive.uploaded};
    return refuse_links(&inner, search->budget.links, problem) &&
           tree_walk(folder, visit, &inner, problem);
}

/* An upload that is a file is visited as ".". */
static bool visit(void *context, const char *relative, const struct stat *status,
                  Problem *problem) {
    const Place *place = context;
    const bool is_itself = strcmp(relative, ".") == 0;
    const char *label = is_itself ? place->label : path_join(place->label, relative);
    const char *path = is_itself ? place->folder : path_join(place->folder, relative);
    if (!is_itself && is_in_litter(relative)) {
        return true;
    }
    UploadedFile find = {.label = label,
                         .path = path,
                         .is_readable = true,
                         .nesting = place->nesting,
                         .attachment = place->attachment};
    if (status == NULL || !S_ISREG(status->st_mode)) {
        return refuse(place->search, find,
                      status == NULL ? "it is too deep, or cannot be read"
                                     : "it is a link, not a file");
    }
    find.saved = status->st_mtime;
    find.uploaded = place->nesting > 0 ? place->uploaded : find.saved;
    if (archive_suffix_length(label) > 0 || archive_is_misnamed(path)) {
        return open_archive(place, find, status->st_size, problem);
    }
    keep(place->search, find);
    return true;
}

static bool starts_with_one_of(const char *path, const char *const *folders) {
    while (*folders != NULL && !text_starts(path, *folders)) {
        folders++;
    }
    return *folders != NULL;
}

/* A folder is the course's only by its place: a student may call their own one "tests" or "build".
 * The keys of `roots` are the roots of the course trees in the upload. */
static Owner owner_of(const char *label, const json_t *roots) {
    static const char *const in_root[] = {"build/", "common/", "grader/", NULL};
    static const char *const in_lab[] = {"alternative/", "sockets/", "tests/", NULL};
    static const char solutions[] = "solutions/";
    Owner owner = OWNER_STUDENT;
    for (const char *part = label; strchr(part, '/') != NULL; part = strchr(part, '/') + 1) {
        g_autofree char *above = g_strndup(label, (size_t)(part - label));
        const bool is_in_root = json_object_get(roots, above) != NULL;
        if (is_in_root && text_starts(part, solutions)) {
            return OWNER_REFERENCE;
        }
        if ((is_in_root && starts_with_one_of(part, in_root)) ||
            (upload_path_lab_folder(above) < LAB_COUNT && starts_with_one_of(part, in_lab)) ||
            (text_starts(part, solutions) && upload_path_lab(part) < LAB_COUNT)) {
            owner = OWNER_COURSE;
        }
    }
    return owner;
}

static void set_owners(UploadedFiles *uploaded_files) {
    json_t *roots = json_object();
    for (const UploadedFile *find = uploaded_files->list;
         find < uploaded_files->list + uploaded_files->count; find++) {
        if (upload_path_lab_folder(find->label) < LAB_COUNT) {
            const char *root =
                text_format("%.*s", (int)upload_path_root_length(find->label), find->label);
            json_object_set_new_nocheck(roots, root, json_true());
        }
    }
    for (UploadedFile *find = uploaded_files->list;
         find < uploaded_files->list + uploaded_files->count; find++) {
        find->owner = owner_of(find->label, roots);
    }
    json_decref(roots);
}

/* Where no course system orders the uploads, "ann (1).zip" came after "ann.zip". */
static int64_t order_of(const Upload *upload) {
    return upload->attachment == 0 && upload->own_name_at == 0
               ? upload_path_download_number(upload->name)
               : upload->attachment;
}

bool uploaded_files_gather(UploadedFiles *uploaded_files, const Download *download, size_t student,
                           const char *scratch, json_t *notes, Problem *problem) {
    *uploaded_files = (UploadedFiles){.list = calloc(STUDENT_MAX_ENTRIES, sizeof(UploadedFile))};
    Search search = {
        uploaded_files, scratch, notes,
        .budget = {.mb = STUDENT_MAX_MB, .entries = STUDENT_MAX_ENTRIES, .links = json_array()}};
    bool works = uploaded_files->list != NULL || problem_set(problem, "out of memory");
    for (size_t i = download->first_uploads[student];
         works && i < download->first_uploads[student + 1]; i++) {
        const Upload *upload = &download->uploads[i];
        const char *path = path_join(download->folder, upload->name);
        const char *own_name = upload->name + upload->own_name_at;
        Place place = {&search, path, own_name[0] != '\0' ? own_name : ".",
                       .attachment = order_of(upload)};
        struct stat status;
        works = is_folder(path)
                    ? tree_walk(path, visit, &place, problem)
                    : visit(&place, ".", stat(path, &status) == 0 ? &status : NULL, problem);
    }
    json_decref(search.budget.links);
    if (works) {
        set_owners(uploaded_files);
    }
    return works;
}

void uploaded_files_free(UploadedFiles *uploaded_files) {

    free(uploaded_files->list);
    *uploaded_files = (UploadedFiles){0};
}
