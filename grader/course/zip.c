#include "grader/course/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

struct archive *zip_reader(void) {
    /* libarchive gives names in the locale's encoding, and no name at all if that lacks a letter.
     */
    if (setlocale(LC_CTYPE, "C.UTF-8") == NULL) {
        setlocale(LC_CTYPE, "en_US.UTF-8");
    }
    struct archive *reader = archive_read_new();
    if (reader != NULL) {
        archive_read_support_format_zip_seekable(reader);
    }
    return reader;
}

const char *zip_entry_path(struct archive_entry *entry) {
    enum { MAX_PATH_BYTES = 2048 };
    const char *stored = archive_entry_pathname(entry);
    if (stored == NULL || strlen(stored) >= MAX_PATH_BYTES) {
        return "";
    }
    return text_take(g_strdelimit(g_strdup(stored), "\\", '/'));
}

bool zip_open(Zip *zip, const char *path, Problem *problem) {
    if (!atomic_file_open(&zip->atomic, path, problem)) {
        return false;
    }
    zip->archive = archive_write_new();
    const bool is_open = zip->archive != NULL &&
                         archive_write_set_format_zip(zip->archive) == ARCHIVE_OK &&
                         archive_write_set_bytes_in_last_block(zip->archive, 1) == ARCHIVE_OK &&
                         archive_write_open_FILE(zip->archive, zip->atomic.file) == ARCHIVE_OK;
    return is_open || zip_close(zip, problem_set(problem, "out of memory"), problem);
}

bool zip_add(Zip *zip, const char *name, const char *bytes, size_t size, Problem *problem) {
    struct archive_entry *entry = archive_entry_new();
    if (entry == NULL) {
        return problem_set(problem, "out of memory");
    }
    archive_entry_set_pathname(entry, name);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_perm(entry, size > 2 && memcmp(bytes, "#!", 2) == 0 ? 0755 : 0644);
    const bool added = archive_write_header(zip->archive, entry) >= ARCHIVE_WARN &&
                       archive_write_data(zip->archive, bytes, size) == (la_ssize_t)size;
    archive_entry_free(entry);
    return added || problem_set(problem, "cannot pack %.400s: %.400s", name,
                                archive_error_string(zip->archive));
}

bool zip_add_file(Zip *zip, const char *name, const char *path, size_t max_size, Problem *problem) {
    size_t size = 0;
    char *bytes = file_read(path, max_size, &size, problem);
    const bool added = bytes != NULL && zip_add(zip, name, bytes, size, problem);
    free(bytes);
    return added;
}

bool zip_close(Zip *zip, bool is_whole, Problem *problem) {
    /* After a failure too, since libarchive would not free the buffers of one that is open. */
    const bool is_closed = zip->archive != NULL && archive_write_close(zip->archive) == ARCHIVE_OK;
    is_whole = is_whole &&
               (is_closed || problem_set(problem, "cannot write %.400s: %.400s", zip->atomic.path,
                                         archive_error_string(zip->archive)));
    archive_write_free(zip->archive);
    if (!is_whole) {
        atomic_file_flush(&zip->atomic,
                          problem); /* if the disk was the cause, this words it better */
        atomic_file_discard(&zip->atomic);
    }
    return is_whole && atomic_file_commit(&zip->atomic, problem);
}
