#include "grader/class/download.h"

#include "grader/class/unpack.h"
#include "grader/course/handin.h"
#include "grader/os/text.h"
#include "grader/os/tree.h"
#include "grader/output/json.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const char digits[] = "0123456789";

bool is_litter(const char *name) {
    return name[0] == '.' || text_starts(name, "__MACOSX") || strcasecmp(name, "Thumbs.db") == 0 ||
           strcasecmp(name, "desktop.ini") == 0;
}

static bool set_id(Student *student, const char *id, size_t length) {
    snprintf(student->id, sizeof student->id, "%.*s", (int)length, id);
    return length > 0 && length < sizeof student->id;
}

/* Full Name_123_assignsubmission_file, which is a folder or starts a file's name. */
static bool is_from_moodle(Upload *upload) {
    static const char sign[] = "_assignsubmission_";
    const char *end = strstr(upload->name, sign);
    const char *id = end;
    while (id != NULL && id > upload->name && strchr(digits, id[-1]) != NULL) {
        id--;
    }
    if (id == NULL || id == upload->name || id[-1] != '_' ||
        !set_id(&upload->from, id, (size_t)(end - id))) {
        return false;
    }
    const char *own = end + strlen(sign) + strcspn(end + strlen(sign), "_");
    upload->own_name_at = (size_t)(own + (*own == '_') - upload->name);
    upload->from.system = SYSTEM_MOODLE;
    upload->from.name = name_of(upload->name, (size_t)(id - 1 - upload->name));
    return true;
}

/* name[_LATE]_123_456_original, or name[_LATE]_123_text.html for what was typed in. */
static bool is_from_canvas(Upload *upload) {
    static const char late[] = "_LATE";
    for (const char *end = strchr(upload->name, '_'); end != NULL; end = strchr(end + 1, '_')) {
        const size_t length = strspn(end + 1, digits);
        const char *rest = end + 1 + length;
        const size_t attachment_length = *rest == '_' ? strspn(rest + 1, digits) : 0;
        const bool is_file = attachment_length > 0 && rest[1 + attachment_length] == '_';
        if ((is_file || strcmp(rest, "_text.html") == 0 || strcmp(rest, "_link.html") == 0) &&
            set_id(&upload->from, end + 1, length)) {
            const size_t name_length = (size_t)(end - upload->name);
            upload->from.is_flagged_late = name_length > strlen(late) &&
                                           strncasecmp(end - strlen(late), late, strlen(late)) == 0;
            upload->from.name = name_of(
                upload->name, name_length - (upload->from.is_flagged_late ? strlen(late) : 0));
            upload->from.system = SYSTEM_CANVAS;
            upload->attachment = strtoll(rest + 1, NULL, 10);
            upload->own_name_at =
                (size_t)(rest - upload->name) + 1 + (is_file ? attachment_length + 1 : 0);
            return true;
        }
    }
    return false;
}

/* A browser's " (1)" is another attempt. A "-1" is not taken for one: it may be another student. */
static size_t without_copy_number(const char *name, size_t length) {
    size_t at = length > 0 && name[length - 1] == ')' ? length - 1 : 0;
    while (at > 0 && strchr(digits, name[at - 1]) != NULL) {
        at--;
    }
    return at > 1 && at < length - 1 && name[at - 1] == '(' ? at - 1 : length;
}

/* jane, jane.zip, jane.c or jane_ping.c */
static bool is_named_plainly(Upload *upload, bool is_a_folder) {
    const char *name = upload->name;
    size_t ending = is_a_folder ? 0 : archive_suffix_length(name);
    for (ModuleId id = 0; !is_a_folder && text_ends(name, ".c") && id < MODULE_COUNT; id++) {
        const Path file = path_format("%s.c", module_get(id)->name);
        const size_t before =
            text_ends(name, file.text) ? strlen(name) - strlen(file.text) : SIZE_MAX;
        if (before == 0 || (before != SIZE_MAX && strchr("_- .", name[before - 1]) != NULL)) {
            ending = strlen(file.text) + (before > 0);
            upload->own_name_at = before;
        }
        ending = ending > 0 ? ending : strlen(".c");
    }
    upload->from =
        (Student){.name = name_of(name, without_copy_number(name, strlen(name) - ending))};
    return (is_a_folder || ending > 0) && upload->from.name.text[0] != '\0';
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
    Path only_folder; /* if it is all that there is */
} Survey;

static void add_upload(Download *download, const char *name, Survey *survey) {
    Upload *upload = &download->uploads[download->upload_count];
    const Path path = path_join(download->folder.text, name);
    struct stat status = {0};
    lstat(path.text, &status);
    *upload = (Upload){0};
    snprintf(upload->name, sizeof upload->name, "%s", name);
    survey->only_folder = ++survey->entries == 1 && S_ISDIR(status.st_mode) ? path : (Path){""};
    survey->of_one_hand_in += is_part_of_one_hand_in(name);
    survey->loose_sources += text_ends(name, ".c");
    if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode)) {
        notes_add(download->unmatched, "%s was left out: it is a link, not a file.", name);
    } else if (is_from_moodle(upload) || (S_ISREG(status.st_mode) && is_from_canvas(upload))) {
        survey->from_a_system++;
        download->upload_count++;
    } else if (is_named_plainly(upload, S_ISDIR(status.st_mode))) {
        download->upload_count++;
    } else {
        notes_add(download->unmatched, "%s was left out: its name does not say whose it is.", name);
    }
}

static int is_worth_a_look(const struct dirent *entry) {
    return !is_litter(entry->d_name);
}

static bool list_uploads(Download *download, Survey *survey, Problem *problem) {
    struct dirent **entries = NULL;
    const int count = scandir(download->folder.text, &entries, is_worth_a_look, alphasort);
    if (count < 0) {
        return problem_set(problem, "cannot read %.900s: %s", download->folder.text,
                           strerror(errno));
    }
    free(download->uploads);
    download->uploads = calloc((size_t)count + 1, sizeof(Upload));
    download->upload_count = 0;
    *survey = (Survey){0};
    for (int i = 0; i < count; i++) {
        if (download->uploads != NULL) {
            add_upload(download, entries[i]->d_name, survey);
        }
        free(entries[i]);
    }
    free(entries);
    return download->uploads != NULL || problem_set(problem, "out of memory");
}

/* A single folder may be a wrapper round the class, or a class of one. It is a wrapper if a course
 * system named what is in it, or if it came in an archive and does not look like a student's. */
static bool unwrap(Download *download, bool was_archive, Survey *survey, Problem *problem) {
    if (survey->only_folder.text[0] == '\0' || survey->from_a_system > 0) {
        return true;
    }
    Download inner = {.folder = survey->only_folder, .unmatched = json_array()};
    Survey found;
    Problem ignored;
    const bool is_wrapper = list_uploads(&inner, &found, &ignored) &&
                            (found.from_a_system > 0 || (was_archive && found.of_one_hand_in == 0 &&
                                                         found.loose_sources < found.entries));
    if (is_wrapper) {
        download->folder = inner.folder;
    }
    download_close(&inner);
    return !is_wrapper || list_uploads(download, survey, problem);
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
        download->students[download->student_count - 1].is_flagged_late |= from->is_flagged_late;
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
    Allowance allowance = {.mb = DOWNLOAD_MAX_MB, .entries = DOWNLOAD_MAX_ENTRIES};
    Survey survey = {0};
    download->folder = path_format("%s", is_archive ? scratch : path);
    if (is_archive && !unpack_archive(path, scratch, &allowance, download->unmatched, problem)) {
        download->is_disk_full = allowance.is_disk_full;
        return false;
    }
    if (!list_uploads(download, &survey, problem) ||
        !unwrap(download, is_archive, &survey, problem)) {
        return false;
    }
    if (survey.of_one_hand_in > 0) {
        return problem_set(
            problem,
            "it is one student's work, and not a class's; 'netlab grade --from' takes that");
    }
    return group(download, problem);
}

bool download_open(Download *download, const char *path, const char *scratch, Problem *problem) {
    *download = (Download){.unmatched = json_array()};
    Problem why;
    return read_download(download, path, scratch, &why) ||
           problem_set(problem, "cannot take the hand-ins in %.300s: %.650s", path, why.text);
}

typedef struct {
    Path folder;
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
    if (status != NULL && S_ISREG(status->st_mode) && !is_litter(path_name(relative))) {
        add_file(&print->hash, path_join(print->folder.text, relative).text, relative);
    }
    return true;
}

Hash download_fingerprint(const Download *download) {
    Fingerprint print = {.hash = HASH_START};
    for (size_t i = 0; i < download->upload_count; i++) {
        const char *name = download->uploads[i].name;
        Problem ignored;
        print.folder = path_join(download->folder.text, name);
        add_file(&print.hash, print.folder.text, name);
        if (is_folder(print.folder.text)) {
            tree_walk(print.folder.text, add_found, &print, &ignored);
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
