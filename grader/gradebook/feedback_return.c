#include "grader/gradebook/feedback_return.h"

#include "base/decimal.h"
#include "grader/class/marks_folder.h"
#include "grader/course/zip.h"
#include "grader/os/mem_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { MAX_PAGE_BYTES = 64 << 20 };

static void write_paragraph(FILE *file, const char *text) {
    fputs("<p>", file);
    utf8proc_int32_t character = 0;
    for (utf8proc_ssize_t length = 0;
         (length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character)) > 0 &&
         character != 0;
         text += length) {
        if (character == '\n') {
            fputs("<br>", file);
        } else if (character > '~' || strchr("<>&", character) != NULL) {
            fprintf(file, "&#%" PRId32 ";", character);
        } else {
            fputc(character, file);
        }
    }
    fputs("</p>", file);
}

char *feedback_comment_html(const char *comment, Problem *problem) {
    MemFile mem_file = {0};
    if (!mem_file_open(&mem_file, problem)) {
        return NULL;
    }
    write_paragraph(mem_file.file, comment);
    if (!mem_file_finish(&mem_file, problem)) {
        mem_file_free(&mem_file);
        return NULL;
    }
    return mem_file.bytes;
}

/* Both systems go by the ids, which must be the first numbers between underscores. So the name has
 * only letters. */
static const char *name_in_zip(const Student *from) {
    const Name all = name_letters(from->name.text);
    Name letters = {""};
    for (size_t i = 0, length = 0; all.text[i] != '\0'; i++) {
        if (all.text[i] >= 'a' && all.text[i] <= 'z') {
            letters.text[length++] = all.text[i];
        }
    }
    const char *name = letters.text[0] != '\0' ? letters.text : "student";
    if (from->system == SYSTEM_MOODLE) {
        return text_format("%s_%s_assignsubmission_file_feedback.html", name, from->id);
    }
    if (from->system == SYSTEM_CANVAS && from->attachment > 0) {
        return text_format("%s_%s_%" PRId64 "_feedback.html", name, from->id, from->attachment);
    }
    return text_format("%s.html", from->folder);
}

static void write_from_marker(FILE *file, const LabMarks *marks, const StudentMark *mark) {
    const char *comment = by_hand_comment(&marks->by_hand, &mark->from);
    if (comment[0] == '\0' && mark->hand.out_of == 0) {
        return;
    }
    fputs("\n<section id=\"marker\"><h2>From your marker</h2>", file);
    if (mark->hand.out_of > 0) {
        fprintf(file, "<p>Written answers: %s out of %s.</p>",
                decimal_short(mark->hand.score, HUNDREDTHS, 2).text,
                decimal_short(mark->hand.out_of, HUNDREDTHS, 2).text);
    }
    write_paragraph(file, comment);
    fputs("</section>", file);
}

static bool add_page(Zip *zip, const LabMarks *marks, const StudentMark *mark, const char *path,
                     Problem *problem) {
    static const char body[] = "<body>";
    size_t size = 0;
    char *page = file_read(path, MAX_PAGE_BYTES, &size, problem);
    MemFile mem_file = {0};
    bool works = page != NULL && mem_file_open(&mem_file, problem);
    if (works) {
        const char *start = strstr(page, body);
        const size_t before = start != NULL ? (size_t)(start - page) + strlen(body) : 0;
        fwrite(page, 1, before, mem_file.file);
        write_from_marker(mem_file.file, marks, mark);
        fwrite(page + before, 1, size - before, mem_file.file);
        works = mem_file_finish(&mem_file, problem) &&
                zip_add(zip, name_in_zip(&mark->from), mem_file.bytes, mem_file.size, problem);
    }
    mem_file_free(&mem_file);
    free(page);
    return works;
}

bool feedback_return_write(const LabMarks *marks, const Rows *only, const char *path, size_t *count,
                           Problem *problem) {
    Zip zip;
    if (!zip_open(&zip, path, problem)) {
        return false;
    }
    const json_t *last = NULL; /* a group's members are together, and share one page */
    bool works = true;
    *count = 0;
    for (size_t i = 0; works && i < marks->count; i++) {
        const StudentMark *mark = &marks->list[i];
        const char *page = marks_feedback_path(marks->folder, &mark->from);
        if (student_mark_is_known(mark) && mark->hand_in != last && is_file(page) &&
            (only->count == 0 || rows_have(only, mark->row))) {
            works = add_page(&zip, marks, mark, page, problem);
            last = mark->hand_in;
            ++*count;
        }
    }
    return zip_close(&zip, works, problem);
}
