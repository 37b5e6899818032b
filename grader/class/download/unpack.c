#include "grader/class/download/unpack.h"

#include "base/integers.h"
#include "grader/course/zip.h"
#include "grader/os/disk_space.h"
#include "grader/os/path_lookup.h"
#include "grader/os/text.h"
#include "grader/output/json.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_UPLOAD_BYTES ((int64_t)MAX_UPLOAD_MB << 20)

typedef struct {
    struct archive *archive;
    const char *folder;
    UnpackBudget *budget;
    json_t *notes;
    Problem *problem;
} Unpacking;

size_t archive_suffix_length(const char *name) {
    static const char *const suffixes[] = {".zip.zip", ".zip.txt", ".zip",     ".zipx", ".tar",
                                           ".tar.gz",  ".tgz",     ".tar.bz2", ".tbz2", ".tar.xz",
                                           ".txz",     ".7z",      ".rar",     ".gz"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (text_ends(name, suffixes[i])) {
            return strlen(suffixes[i]);
        }
    }
    return 0;
}

enum { BLOCK_BYTES = 64 * 1024 };

/* NULL if memory runs out. */
static struct archive *create_reader(void) {
    struct archive *reader = zip_reader();
    if (reader != NULL) {
        /* Not every filter: some would start another program on a stranger's bytes. */
        archive_read_support_filter_gzip(reader);
        archive_read_support_filter_bzip2(reader);
        archive_read_support_filter_xz(reader);
        archive_read_support_format_tar(reader);
        archive_read_support_format_7zip(reader);
        archive_read_support_format_rar(reader);
        archive_read_support_format_rar5(reader);
    }
    return reader;
}

bool archive_is_misnamed(const char *path) {
    static const char *const documents[] = {".docx",  ".xlsx",    ".pptx", ".odt",  ".ods", ".odp",
                                            ".pages", ".numbers", ".key",  ".epub", ".jar", ".whl"};
    for (size_t i = 0; i < COUNT_OF(documents); i++) {
        if (text_ends(path, documents[i])) {
            return false;
        }
    }
    struct archive *reader = create_reader();
    struct archive_entry *entry = NULL;
    const bool has_entry = reader != NULL &&
                           archive_read_open_filename(reader, path, BLOCK_BYTES) == ARCHIVE_OK &&
                           archive_read_next_header(reader, &entry) == ARCHIVE_OK;
    archive_read_free(reader);
    return has_entry;
}

static bool refuse_damage(const Unpacking *unpacking) {
    const char *why = archive_error_string(unpacking->archive);
    return problem_set(unpacking->problem, "it is damaged, locked or not an archive (%.300s)",
                       why != NULL ? why : "it cannot be read");
}

static bool spend(const Unpacking *unpacking, int64_t bytes) {
    UnpackBudget *budget = unpacking->budget;
    budget->bytes_used += int_clamp(bytes, 0, (budget->mb << 20) + 1);
    return budget->bytes_used <= budget->mb << 20 ||
           problem_set(unpacking->problem, "it unpacks to over the limit of %d MB",
                       (int)budget->mb);
}

/* The size that an entry declares has been spent already, and may be a lie. */
static bool copy_data(const Unpacking *unpacking, int64_t declared, FILE *file) {
    char bytes[BUFSIZ];
    int64_t size = 0;
    for (la_ssize_t got = 1; got > 0 && size <= MAX_UPLOAD_BYTES; size += got) {
        got = archive_read_data(unpacking->archive, bytes, sizeof bytes);
        if (got < 0) {
            return refuse_damage(unpacking);
        }
        fwrite(bytes, 1, (size_t)got, file);
    }
    return spend(unpacking, size - declared);
}

static bool write_entry(const Unpacking *unpacking, struct archive_entry *entry, const char *name) {
    const char *path = path_join(unpacking->folder, name);
    const int64_t size = archive_entry_size(entry);
    const bool was_there = is_file(path);
    Problem ignored;
    FILE *file = folder_make(path_parent(path), &ignored) ? fopen(path, "wb") : NULL;
    if (file == NULL && !disk_space_is_error(errno)) {
        notes_add(unpacking->notes, "%.300s was left out: no file can have that name here.", name);
        return true;
    }
    if (was_there) {
        notes_add(unpacking->notes, "%.300s is in the archive twice, and the second was taken.",
                  name);
    }
    bool is_read = true;
    if (file != NULL && size > MAX_UPLOAD_BYTES) {
        fseek(file, MAX_UPLOAD_BYTES, SEEK_SET);
        fputc(0, file);
    } else if (file != NULL) {
        is_read = copy_data(unpacking, size, file);
    }
    if (file == NULL || (ferror(file) | fclose(file)) != 0) {
        unpacking->budget->is_disk_full = true;
        return problem_set(unpacking->problem, "cannot write in %.900s: %s", unpacking->folder,
                           strerror(errno));
    }
    const struct timespec when = {.tv_sec = archive_entry_mtime(entry)};
    utimensat(AT_FDCWD, path, (const struct timespec[]){when, when}, 0);
    return is_read;
}

static void note_link(const Unpacking *unpacking, const char *name) {
    if (json_array_append_new(unpacking->budget->links,
                              json_string_nocheck(path_normalize(name))) != 0) {
        notes_add(unpacking->notes, "%.300s was left out: it is a link, not a file.", name);
    }
}

static bool take_entry(const Unpacking *unpacking, struct archive_entry *entry) {
    enum { MAX_ENTRY_NAME_BYTES = 1024 };
    const char *name = zip_entry_path(entry);
    if (archive_entry_filetype(entry) == AE_IFDIR || text_ends(name, "/")) {
        return true;
    }
    if (name[0] == '\0') {
        notes_add(unpacking->notes, "An entry was left out: its name cannot be read.");
    } else if (name[0] == '/' || strstr(text_format("/%s/", name), "/../") != NULL ||
               strlen(name) > MAX_ENTRY_NAME_BYTES) {
        notes_add(unpacking->notes,
                  "%.300s was left out: its path leads out of the archive, or is too long.", name);
    } else if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != NULL) {
        note_link(unpacking, name);
    } else {
        return write_entry(unpacking, entry, name);
    }
    return true;
}

static bool take_entries(const Unpacking *unpacking) {
    while (unpacking->budget->entries_used++ < unpacking->budget->entries) {
        struct archive_entry *entry = NULL;
        const int status = archive_read_next_header(unpacking->archive, &entry);
        if (status == ARCHIVE_EOF) {
            return true;
        }
        if (status < ARCHIVE_WARN) {
            return refuse_damage(unpacking);
        }
        if (!spend(unpacking, archive_entry_size(entry)) || !take_entry(unpacking, entry)) {
            return false;
        }
    }
    return problem_set(unpacking->problem, "it has over the limit of %d entries",
                       (int)unpacking->budget->entries);
}

bool unpack_archive(const char *path, const char *folder, UnpackBudget *budget, json_t *notes,
                    Problem *problem) {
    const Unpacking unpacking = {create_reader(), folder, budget, notes, problem};
    if (unpacking.archive == NULL) {
        return problem_set(problem, "out of memory");
    }
    budget->is_disk_full = !folder_make(folder, problem);
    const bool is_unpacked =
        !budget->is_disk_full &&
        (archive_read_open_filename(unpacking.archive, path, BLOCK_BYTES) == ARCHIVE_OK ||
         refuse_damage(&unpacking)) &&
        take_entries(&unpacking);
    archive_read_free(unpacking.archive);
    return is_unpacked;
}
