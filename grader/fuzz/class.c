/* What an instructor is given, or keeps: hand-ins, a class's download, and gradebooks. */
#include "grader/fuzz/target.h"

#include "grader/class/download/extract.h"
#include "grader/class/marks_folder.h"
#include "grader/course/handin.h"
#include "grader/course/zip.h"
#include "grader/gradebook/fill.h"
#include "grader/gradebook/mark_column.h"
#include "grader/gradebook/term.h"
#include "grader/os/tree.h"

#include <stdlib.h>
#include <string.h>

#define STORED "grader/tests/stored/"
#define ENTRY(name, contents) name NEXT_PART contents NEXT_PART
#define MANIFEST                                                                                   \
    "{\"format\": 1, \"labs\": [0, 4], \"borrowed\": \"3\", \"files\": [\"00-warmup/ping.c\"]}"

/* The parts are names and contents in turn. We make the archive, since libarchive is not ours to
 * test, and its checksums would turn most mutations away. */
static bool make_zip(Input *input, const char *path) {
    Zip zip;
    Problem problem;
    bool is_whole = zip_open(&zip, path, &problem);
    require(is_whole, "a file can be written");
    while (is_whole && input->rest.size > 0) {
        const char *name = input_text(input);
        const Bytes contents = input_part(input);
        char *text = calloc(contents.size + 1, 1);
        require(text != NULL, "there is memory");
        is_whole = zip_add(&zip, name, memcpy(text, contents.bytes, contents.size), contents.size,
                           &problem);
        free(text);
    }
    return zip_close(&zip, is_whole, &problem);
}

static const char *const handin_examples[] = {ENTRY(HANDIN_MANIFEST, MANIFEST)
                                                  ENTRY("00-warmup/ping.c", "int a;")
                                                      ENTRY("me/04-interpolation/own.h", ""),
                                              NULL};

static void run_handin(Input *input) {
    const Home home = {.build = path_join(input->folder, "handin")};
    const char *zip = path_join(input->folder, "handin.zip");
    Sources sources = {0};
    Problem problem;
    if (make_zip(input, zip) && handin_unpack(&home, zip, &sources, &problem)) {
        require(sources.handed_in != 0 && (sources.handed_in & ~(LabSet)ALL_LABS) == 0,
                "a hand-in is for some of the labs");
    }
    remove(zip);
    tree_remove(home.build);
}

static const char *const download_examples[] = {
    ENTRY("doejane_LATE_101_7_ping-1.c", "int a;") ENTRY("doejane_101_8_ping (2).c.txt", "int b;")
        ENTRY("doejane_101_9_answers.md", "## 1.\nYes."),
    ENTRY("Jürgen Müller_12_assignsubmission_file/" HANDIN_MANIFEST, MANIFEST)
        ENTRY("Jürgen Müller_12_assignsubmission_file/labs/00-warmup/ping.c", "int a;")
            ENTRY("Jürgen Müller_12_assignsubmission_file/labs/00-warmup/own.h", ""),
    ENTRY("class/ann_ping.c", "") ENTRY("class/bo (1).zip", "") ENTRY("class/__MACOSX/a", "")
        ENTRY("class\\cy\\mine.c", "#include \"netcode/ping.h\"\nPing *ping_create("),
    NULL};

static void take_in(const Download *download, size_t student, const char *grading_dir) {
    const Home home = {.root = "."};
    json_t *notes = json_array();
    UploadedFiles uploaded_files;
    Extraction extraction;
    Problem problem;
    if (uploaded_files_gather(&uploaded_files, download, student,
                              path_join(grading_dir, "unpacked"), notes, &problem)) {
        extract_lab_files(&extraction, &home, &uploaded_files, 0, 0, path_join(grading_dir, "labs"),
                          notes, &problem);
    }
    uploaded_files_free(&uploaded_files);
    json_decref(notes);
}

static void run_download(Input *input) {
    const char *zip = path_join(input->folder, "class.zip");
    const char *grading_dir = path_join(input->folder, "grading");
    Download download = {0};
    Problem problem;
    if (make_zip(input, zip) &&
        download_open(&download, zip, path_join(grading_dir, "class"), &problem)) {
        for (size_t i = 0; i < download.student_count; i++) {
            json_t *stored = student_to_json(&download.students[i]);
            require(student_from_json(&(Student){0}, stored), "a student reads back");
            json_decref(stored);
            take_in(&download, i, grading_dir);
        }
    }
    download_close(&download);
    remove(zip);
    tree_remove(grading_dir);
}

static void add_seeds_course_file(Seeds *seeds) {
    seed_add_file(seeds_add(seeds), STORED "format-1-course.ini");
    seed_add_file(seeds_add(seeds), "grader/assets/course.ini");
}

static void run_course_file(Input *input) {
    Problem problem;
    free(policy_read(input_file(input, "course.ini"), &problem));
}

static const char *const sheet_examples[] = {
    "\xef\xbb\xbfStudent,ID,SIS Login ID,Section,Lab (12)\r\n    Points Possible,,,,15.00\r\n"
    "\"Doe, Jane\",101,jd,A,\r\n\"M\xfcller, \"\"J\"\"\",103,jm,A,EX\r\n",
    "Identifier;Full name;Email address;Lab;Maximum Grade;Last modified (submission)\n"
    "Participant 7;doejane;jd@example.org;1,5;100,00;Friday, 12 February 2027, 11:00 PM\n",
    "Marks\nFirst name\tLast name\tLogin\tLab\nJane\tDoe\tdoejane\t7.25\nA\tWriter\twriter", NULL};

/* Fills in a column, saves the sheet, and reads that again. */
static void run_sheet(Input *input) {
    const char *path = input_file(input, "sheet.csv");
    const char *saved_path = path_join(input->folder, "saved.csv");
    ClassList list;
    Sheet saved = {0};
    Problem problem;
    if (class_list_open(&list, path, NULL, &problem)) {
        const size_t column = sheet_width(&list.sheet) - 1;
        mark_column_maximum(&list, column);
        for (size_t row = 0; row < list.sheet.row_count; row++) {
            Student student;
            if (class_list_student(&list, row, &student)) {
                matcher_find_hand_in(&(Matcher){.book = &list}, &student);
                require(sheet_set_number(&list.sheet, row, column, 1250, &problem),
                        "a cell is set");
            }
        }
        require(sheet_save(&list.sheet, "", saved_path, &problem), "a sheet is saved");
        sheet_open(&saved, saved_path, &problem);
    }
    remove(saved_path);
    sheet_close(&saved);
    class_list_close(&list);
}

static void add_seeds_gradebook(Seeds *seeds) {
    for (size_t i = 0; sheet_examples[i] != NULL; i++) {
        FILE *seed = seeds_add(seeds);
        fprintf(seed, "%s" NEXT_PART, sheet_examples[i]);
        seed_add_file(seed, STORED "format-1-course.ini");
        fputs(NEXT_PART "folder,hand_score,out_of,handed_in\n"
                        "students/doejane-101,4.5,6,2027-02-13 09:00\n" NEXT_PART,
              seed);
        seed_add_file(seed, STORED "format-1-marks/" SUMMARY_FILE);
    }
}

/* A gradebook, a course file, by-hand.csv and batch.json. */
static void run_gradebook(Input *input) {
    const char *sheet = input_file(input, "gradebook.csv");
    Problem problem;
    Policy *policy = policy_read(input_file(input, "course.ini"), &problem);
    input_file(input, BY_HAND_FILE);
    input_file(input, SUMMARY_FILE);
    ClassList book;
    LabMarks marks = {0};
    Term term = {0};
    const MarksRequest request = {input->folder, policy, true, &book, sheet, NULL};
    FillTarget target = {&book, .maximum = ALL_PERCENT};
    if (class_list_open(&book, sheet, NULL, &problem) && policy != NULL &&
        lab_marks_open(&marks, &request, &problem) &&
        mark_column_find(&book, "Lab", &target.column, &problem)) {
        json_decref(fill_lab(&target, &marks, &problem));
        const bool has_term =
            term_open(&term, &book, &problem) && term_add_lab(&term, &marks, &problem);
        for (size_t row = 0; has_term && row < book.sheet.row_count; row++) {
            json_decref(term_total(&term, row, &(Fraction){0}));
        }
    }
    term_close(&term);
    lab_marks_close(&marks);
    class_list_close(&book);
    free(policy);
}

const Target class_targets[] = {
    {"handin", run_handin, .examples = handin_examples, .trials = 30},
    {"download", run_download, .examples = download_examples, .trials = 30},
    {"course-file", run_course_file, add_seeds_course_file, .trials = 50},
    {"sheet", run_sheet, .examples = sheet_examples, .trials = 100},
    {"gradebook", run_gradebook, add_seeds_gradebook, .trials = 30},
    {0},
};
