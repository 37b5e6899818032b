#include "grader/class/by_hand.h"

#include "grader/class/dates.h"
#include "grader/class/marks_folder.h"
#include "grader/course/answers.h"
#include "grader/os/spool.h"
#include "grader/output/csv.h"
#include "grader/output/json.h"

#include <stdlib.h>
#include <string.h>

enum { POINTS_A_QUESTION = 2 }; /* as in every lab's rubric */

static size_t count_questions(const Home *home, uint8_t lab) {
    char *sheet = answers_read(answers_path(home_path(home, "labs").text, lab).text);
    size_t count = 0;
    for (const char *at = sheet; at != NULL && (at = strstr(at, "\n## ")) != NULL; at++) {
        count++;
    }
    free(sheet);
    return count;
}

static bool index_rows(ByHand *table, Problem *problem) {
    const Sheet *sheet = &table->sheet;
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++) {
        const Name folder = sheet_text(sheet, row, table->folder);
        if (folder.text[0] != '\0' && json_object_get(table->rows, folder.text) != NULL) {
            return problem_set(problem, "%.600s, line %u: %s has a row already", sheet->path,
                               sheet->rows[row].line, folder.text);
        }
        json_object_set_new(table->rows, folder.text, json_integer((json_int_t)row));
    }
    return true;
}

bool by_hand_open(ByHand *table, const char *folder, Problem *problem) {
    *table = (ByHand){.path = path_join(folder, BY_HAND_FILE), .rows = json_object()};
    Sheet *sheet = &table->sheet;
    return sheet_open(sheet, table->path.text, problem) &&
           sheet_column(sheet, "folder", &table->folder, problem) &&
           sheet_column(sheet, "hand_score", &table->score, problem) &&
           sheet_column(sheet, "out_of", &table->out_of, problem) &&
           sheet_column(sheet, "handed_in", &table->handed_in, problem) &&
           index_rows(table, problem);
}

void by_hand_close(ByHand *table) {
    sheet_close(&table->sheet);
    json_decref(table->rows);
}

/* As a path, so that a spreadsheet takes a folder named 007 for no number. */
static Path row_key(const char *folder) {
    return path_format("students/%s", folder);
}

/* The instructor may have moved the columns, or added some. */
static void write_row(const ByHand *table, const json_t *mark, size_t out_of, FILE *file) {
    const Sheet *sheet = &table->sheet;
    for (size_t column = 0; column < sheet_width(sheet); column++) {
        const Name heading = sheet_text(sheet, sheet->header, column);
        if (column > 0) {
            fputc(sheet->delimiter, file);
        }
        if (column == table->out_of) {
            fprintf(file, "%zu", out_of);
        } else if (column == table->folder) {
            csv_write_text(file, row_key(text_at(mark, "folder")).text);
        } else if (strcmp(heading.text, "student") == 0 || strcmp(heading.text, "lms_id") == 0) {
            csv_write_text(file, text_at(mark, heading.text));
        }
    }
    fputs("\r\n", file);
}

bool by_hand_prepare(const Home *home, const json_t *summary, const char *folder,
                     Problem *problem) {
    static const char headings[] = "student,lms_id,hand_score,out_of,handed_in,folder\r\n";
    const Path path = path_join(folder, BY_HAND_FILE);
    if (!is_file(path.text) && !file_write(path.text, headings, strlen(headings), problem)) {
        return false;
    }
    const size_t out_of =
        POINTS_A_QUESTION * count_questions(home, (uint8_t)integer_at(summary, "lab"));
    const json_t *marks = json_object_get(summary, "marks");
    ByHand table;
    Spool more = {0};
    bool works = by_hand_open(&table, folder, problem) && spool_open(&more, problem);
    for (size_t i = 0; works && i < json_array_size(marks); i++) {
        if (json_object_get(table.rows,
                            row_key(text_at(json_array_get(marks, i), "folder")).text) == NULL) {
            write_row(&table, json_array_get(marks, i), out_of, more.file);
        }
    }
    works = works && spool_finish(&more, problem) &&
            (more.size == 0 || sheet_save(&table.sheet, 0, more.bytes, path.text, problem));
    spool_free(&more);
    by_hand_close(&table);
    return works;
}

bool by_hand_get(const ByHand *table, const Student *student, HandEntry *entry, Problem *problem) {
    const Sheet *sheet = &table->sheet;
    const size_t row = (size_t)integer_at(table->rows, row_key(student->folder).text);
    *entry = (HandEntry){0};
    if (row == 0) {
        return true;
    }
    const Name score = sheet_text(sheet, row, table->score);
    const Name handed_in = sheet_text(sheet, row, table->handed_in);
    Problem why;
    const bool is_right =
        (score.text[0] == '\0' ||
         (sheet_number(sheet, row, table->score, &entry->score) &&
          sheet_number(sheet, row, table->out_of, &entry->out_of) && entry->out_of > 0 &&
          entry->score <= entry->out_of && entry->out_of <= MOST_OUT_OF) ||
         problem_set(&why, "'%.40s' is not a mark out of '%.40s'", score.text,
                     sheet_text(sheet, row, table->out_of).text)) &&
        (handed_in.text[0] == '\0' || date_read(handed_in.text, &entry->handed_in, &why));
    return is_right || problem_set(problem, "%.600s, line %u: %.300s", sheet->path,
                                   sheet->rows[row].line, why.text);
}
