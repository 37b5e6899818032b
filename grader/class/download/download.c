#include "grader/class/download/download.h"

#include "base/integers.h"
#include "grader/class/download/unpack.h"
#include "grader/course/handin.h"
#include "grader/os/folder_list.h"
#include "grader/os/text.h"
#include "grader/os/tree.h"
#include "grader/output/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool is_litter(const char *name) {
    return name[0] == '.' || text_starts(name, "__MACOSX") || strcasecmp(name, "Thumbs.db") == 0 ||
           strcasecmp(name, "desktop.ini") == 0;
}

static bool is_part_of_one_hand_in(const char *name) {
    bool is = strcmp(name, HANDIN_MANIFEST) == 0 || strcmp(name, "labs") == 0;
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        is = is || strcmp(name, lab_get(lab)->folder) == 0;
    }
    return is;
}

typedef struct {
    size_t entries, from_a_system, of_one_hand_in, loose_sources;
    const char *only_folder; /* if it is all that there is; or NULL */
} ListingCounts;

static void add_upload(Download *download, const char *name, ListingCounts *counts) {
    Upload *upload = &download->uploads[download->upload_count];
    const char *path = path_join(download->folder, name);
    struct stat status = {0};
    lstat(path, &status);
    *upload = (Upload){0};
    snprintf(upload->name, sizeof upload->name, "%s", name);
    counts->only_folder = ++counts->entries == 1 && S_ISDIR(status.st_mode) ? path : NULL;
    counts->of_one_hand_in += is_part_of_one_hand_in(name);
    counts->loose_sources += text_ends(name, ".c");
    if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode)) {
        notes_add(download->unmatched, "%s was left out: it is a link, not a file.", name);
    } else if (upload_name_read(upload, S_ISDIR(status.st_mode))) {
        counts->from_a_system += upload->from.system != SYSTEM_NONE;
        download->upload_count++;
    } else {
        notes_add(download->unmatched, "%s was left out: its name does not say whose it is.", name);
    }
}

static bool list_uploads(Download *download, ListingCounts *counts, Problem *problem) {
    g_autoptr(GPtrArray) names = folder_names(download->folder);
    if (names == NULL) {
        return problem_set(problem, "cannot read %.900s: %s", download->folder, strerror(errno));
    }
    free(download->uploads);
    download->uploads = calloc(names->len + 1, sizeof(Upload));
    download->upload_count = 0;
    *counts = (ListingCounts){0};
    for (guint i = 0; download->uploads != NULL && i < names->len; i++) {
        if (!is_litter(names->pdata[i])) {
            add_upload(download, names->pdata[i], counts);
        }
    }
    return download->uploads != NULL || problem_set(problem, "out of memory");
}

/* A single folder may be a wrapper round the class, or a class of one. It is a wrapper if a course
 * system named what is in it, or if it came in an archive and does not look like a student's. */
static bool unwrap(Download *download, bool was_archive, ListingCounts *counts, Problem *problem) {
    if (counts->only_folder == NULL || counts->from_a_system > 0) {
        return true;
    }
    Download inner = {.folder = counts->only_folder, .unmatched = json_array()};
    ListingCounts found;
    Problem ignored;
    const bool is_wrapper = list_uploads(&inner, &found, &ignored) &&
                            (found.from_a_system > 0 || (was_archive && found.of_one_hand_in == 0 &&
                                                         found.loose_sources < found.entries));
    if (is_wrapper) {
        download->folder = inner.folder;
    }
    download_close(&inner);
    return !is_wrapper || list_uploads(download, counts, problem);
}

static int by_identity(const Student *a, const Student *b) {
    return a->system != b->system ? (int)a->system - (int)b->system
                                  : strcmp(student_key(a), student_key(b));
}

static int by_student(const void *first, const void *second) {
    const Upload *a = first;
    const Upload *b = second;
    return by_identity(&a->from, &b->from) != 0 ? by_identity(&a->from, &b->from)
                                                : strcmp(a->name, b->name);
}

/* A name with a date in it, such as ann_2027_02_12.zip, has the shape of one from Canvas. */
static bool have_one_name(const Upload *a, const Upload *b, Problem *problem) {
    return strcmp(name_fold(a->from.name.text).text, name_fold(b->from.name.text).text) == 0 ||
           problem_set(problem,
                       "%.200s and %.200s give two names to the id %s; if that is no id, name "
                       "each file for its student alone",
                       a->name, b->name, a->from.id);
}

/* What is known of a hand-in's time is that of its latest upload. */
static void add_times(Student *student, const Student *from) {
    student->is_flagged_late |= from->is_flagged_late;
    student->attachment = int_max(student->attachment, from->attachment);
    if (strcmp(from->handed_in, student->handed_in) > 0) {
        memcpy(student->handed_in, from->handed_in, sizeof student->handed_in);
    }
}

static bool group(Download *download, Problem *problem) {
    qsort(download->uploads, download->upload_count, sizeof(Upload), by_student);
    download->students = calloc(download->upload_count + 1, sizeof(Student));
    download->first_uploads = calloc(download->upload_count + 1, sizeof(size_t));
    if (download->students == NULL || download->first_uploads == NULL) {
        return problem_set(problem, "out of memory");
    }
    for (size_t i = 0; i < download->upload_count; i++) {
        const Upload *upload = &download->uploads[i];
        const Student *from = &upload->from;
        if (i == 0 || by_identity(from, &upload[-1].from) != 0) {
            download->first_uploads[download->student_count] = i;
            download->students[download->student_count++] = *from;
        } else if (!have_one_name(upload - 1, upload, problem)) {
            return false;
        }
        add_times(&download->students[download->student_count - 1], from);
    }
    download->first_uploads[download->student_count] = download->upload_count;
    if (download->student_count > MAX_STUDENTS) {
        return problem_set(problem, "it has over the limit of %d students", MAX_STUDENTS);
    }
    students_name_folders(download->students, download->student_count);
    return download->student_count > 0 ||
           problem_set(problem, "it has no folder, archive or .c file that is named for a student");
}

static bool read_download(Download *download, const char *path, const char *scratch,
                          Problem *problem) {
    const bool is_archive = is_file(path);
    UnpackBudget budget = {.mb = DOWNLOAD_MAX_MB, .entries = DOWNLOAD_MAX_ENTRIES};
    ListingCounts counts = {0};
    download->folder = text_keep(is_archive ? scratch : path);
    if (is_archive && !unpack_archive(path, scratch, &budget, download->unmatched, problem)) {
        download->is_disk_full = budget.is_disk_full;
        return false;
    }
    if (!list_uploads(download, &counts, problem) ||
        !unwrap(download, is_archive, &counts, problem)) {
        return false;
    }
    if (counts.of_one_hand_in > 0) {
        return problem_set(problem, "it is one student's work, and not a class's; to regrade a "
                                    "student with it, say who with --student");
    }
    upload_names_resolve(download->uploads, download->upload_count, download->folder);
    return group(download, problem);
}

bool download_open(Download *download, const char *path, const char *scratch, Problem *problem) {
    *download = (Download){.unmatched = json_array()};
    Problem why;
    return read_download(download, path, scratch, &why) ||
           problem_set(problem, "cannot take the hand-ins in %.300s: %.650s", path, why.text);
}

bool download_open_one(Download *download, const char *path, const Upload *upload,
                       Problem *problem) {
    const char *whole = path_absolute(path);
    *download = (Download){.folder = path_parent(whole),
                           .uploads = malloc(sizeof(Upload)),
                           .upload_count = 1,
                           .unmatched = json_array()};
    if (download->uploads == NULL) {
        return problem_set(problem, "out of memory");
    }
    download->uploads[0] = *upload;
    snprintf(download->uploads->name, sizeof download->uploads->name, "%s", path_name(whole));
    return group(download, problem);
}

typedef struct {
    const char *folder;
    Hash hash;
} Fingerprint;

/* A file that is too large to be taken counts only by its name. */
static void add_file(Hash *hash, const char *path, const char *name) {
    size_t size = 0;
    Problem ignored;
    char *bytes = file_read(path, (size_t)MAX_UPLOAD_MB << 20, &size, &ignored);
    *hash = hash_bytes(hash_text(*hash, name), (const uint8_t *)bytes, bytes != NULL ? size : 0);
    free(bytes);
}

static bool add_found(void *context, const char *relative, const struct stat *status,
                      Problem *problem) {
    (void)problem;
    Fingerprint *print = context;
    const bool is_hidden = relative[0] == '.' || strstr(relative, "/.") != NULL;
    if (status != NULL && S_ISREG(status->st_mode) && !is_hidden &&
        !is_litter(path_name(relative))) {
        add_file(&print->hash, path_join(print->folder, relative), relative);
    }
    return true;
}

Hash download_fingerprint(const Download *download, size_t first_student, size_t count) {
    Fingerprint print = {.hash = HASH_START};
    for (size_t i = download->first_uploads[first_student];
         i < download->first_uploads[first_student + count]; i++) {
        const char *name = download->uploads[i].name;
        Problem ignored;
        print.folder = path_join(download->folder, name);
        /* A student's name may change, and is no part of what they handed in. */
        print.hash = hash_number(hash_text(print.hash, student_key(&download->uploads[i].from)),
                                 (uint64_t)download->uploads[i].attachment);
        add_file(&print.hash, print.folder, name + download->uploads[i].own_name_at);
        if (is_folder(print.folder)) {
            tree_walk(print.folder, add_found, &print, &ignored);
        }
    }
    return print.hash;
}

void download_close(Download *download) {
    free(download->uploads);
    free(download->students);
    free(download->first_uploads);
    json_decref(download->unmatched);
    *download = (Download){0};
}
