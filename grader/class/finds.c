#include "grader/class/finds.h"

#include "grader/class/unpack.h"
#include "grader/os/text.h"
#include "grader/os/tree.h"
#include "grader/output/json.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Finds *finds;
    const char *scratch;
    json_t *notes;
    Allowance allowance;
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

static bool refuse(Search *search, const char *label, const char *why) {
    notes_add(search->notes, "%.300s was left out: %.600s.", label, why);
    search->finds->was_refused = true;
    return true;
}

static bool visit(void *context, const char *relative, const struct stat *status, Problem *problem);

static bool open_archive(const Place *place, const Find *archive, off_t size, Problem *problem) {
    Search *search = place->search;
    if (place->nesting == MAX_NESTING) {
        return refuse(search, archive->label,
                      path_format("archives may be only %d deep", MAX_NESTING).text);
    }
    if (size > (off_t)MAX_UPLOAD_MB << 20) {
        return refuse(search, archive->label,
                      path_format("it is over the limit of %d MB", MAX_UPLOAD_MB).text);
    }
    const Path folder = path_join(search->scratch, path_format("%u", search->archives++).text);
    const size_t notes_before = json_array_size(search->notes);
    if (!unpack_archive(archive->path, folder.text, &search->allowance, search->notes, problem)) {
        return !search->allowance.is_disk_full && refuse(search, archive->label, problem->text);
    }
    search->finds->was_refused |= json_array_size(search->notes) > notes_before;
    Place inner = {
        search,           folder.text, archive->label, place->attachment, place->nesting + 1,
        archive->uploaded};
    return tree_walk(folder.text, visit, &inner, problem);
}

static bool keep(Search *search, Find find, Problem *problem) {
    Finds *finds = search->finds;
    if (finds->count == STUDENT_MAX_ENTRIES) {
        return finds->was_refused || refuse(search, find.label, "there are too many files");
    }
    find.label = strdup(find.label);
    find.path = strdup(find.path);
    finds->list[finds->count++] = find;
    return (find.label != NULL && find.path != NULL) || problem_set(problem, "out of memory");
}

/* An upload that is a file is visited as ".". */
static bool visit(void *context, const char *relative, const struct stat *status,
                  Problem *problem) {
    const Place *place = context;
    const bool is_itself = strcmp(relative, ".") == 0;
    Path label = is_itself ? path_format("%s", place->label) : path_join(place->label, relative);
    Path path = is_itself ? path_format("%s", place->folder) : path_join(place->folder, relative);
    if (!is_itself && is_in_litter(relative)) {
        return true;
    }
    if (status == NULL || !S_ISREG(status->st_mode)) {
        return refuse(place->search, label.text,
                      status == NULL ? "it is too deep, or cannot be read"
                                     : "it is a link, not a file");
    }
    const Find find = {label.text, path.text, place->attachment,
                       place->nesting > 0 ? place->uploaded : status->st_mtime, status->st_mtime};
    return archive_suffix_length(label.text) > 0
               ? open_archive(place, &find, status->st_size, problem)
               : keep(place->search, find, problem);
}

bool finds_gather(Finds *finds, const Download *download, size_t student, const char *scratch,
                  json_t *notes, Problem *problem) {
    *finds = (Finds){.list = calloc(STUDENT_MAX_ENTRIES, sizeof(Find))};
    Search search = {finds, scratch, notes,
                     .allowance = {.mb = STUDENT_MAX_MB, .entries = STUDENT_MAX_ENTRIES}};
    bool works = finds->list != NULL || problem_set(problem, "out of memory");
    for (size_t i = download->first_uploads[student];
         works && i < download->first_uploads[student + 1]; i++) {
        const Upload *upload = &download->uploads[i];
        const Path path = path_join(download->folder.text, upload->name);
        const char *own_name = upload->name + upload->own_name_at;
        Place place = {&search, path.text, own_name[0] != '\0' ? own_name : ".",
                       .attachment = upload->attachment};
        struct stat status;
        works = is_folder(path.text)
                    ? tree_walk(path.text, visit, &place, problem)
                    : visit(&place, ".", stat(path.text, &status) == 0 ? &status : NULL, problem);
    }
    return works;
}

void finds_free(Finds *finds) {
    for (size_t i = 0; i < finds->count; i++) {
        free(finds->list[i].label);
        free(finds->list[i].path);
    }
    free(finds->list);
    *finds = (Finds){0};
}
