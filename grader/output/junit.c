#include "grader/output/junit.h"

#include "grader/output/markup.h"

#include <inttypes.h>
#include <string.h>

static void write_case(const LabResult *lab, const CheckResult *result, FILE *file) {
    fprintf(file, "    <testcase classname=\"lab-%u-%s\" name=\"%s %s\">", lab->lab,
            lab_get(lab->lab)->name, result->check->id, result->check->name);
    if (result->status != CHECK_PASSED) {
        const char *element = result->status == CHECK_FAILED ? "failure" : "skipped";
        const char *first_line = text_format("%.*s", (int)strcspn(result->saw, "\n"), result->saw);
        fprintf(file, "<%s message=\"", element);
        markup_write_text(file, first_line);
        fputs("\">", file);
        markup_write_text(file, result_message(result));
        fputs("\nRerun: ", file);
        markup_write_text(file, result->rerun);
        fprintf(file, "</%s>", element);
    }
    fputs("</testcase>\n", file);
}

static void write_suite(const LabResult *lab, FILE *file) {
    size_t counts[CHECK_SKIPPED + 1] = {0};
    for (size_t i = 0; i < lab->count; i++) {
        counts[lab->checks[i].status]++;
    }
    fprintf(file,
            "  <testsuite name=\"lab-%u-%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
            "skipped=\"%zu\">\n",
            lab->lab, lab_get(lab->lab)->name, lab->count, counts[CHECK_FAILED],
            counts[CHECK_SKIPPED]);
    fprintf(file,
            "    <properties><property name=\"score\" value=\"%" PRIu32
            "\"/><property name=\"max_score\" value=\"%" PRIu32 "\"/></properties>\n",
            lab->score, lab->max_score);
    for (size_t i = 0; i < lab->count; i++) {
        write_case(lab, &lab->checks[i], file);
    }
    fputs("  </testsuite>\n", file);
}

bool junit_write(const LabResult *labs, size_t count, const char *path, Problem *problem) {
    AtomicFile atomic;
    if (!atomic_file_open(&atomic, path, problem)) {
        return false;
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"netlab\">\n",
          atomic.file);
    for (size_t i = 0; i < count; i++) {
        write_suite(&labs[i], atomic.file);
    }
    fputs("</testsuites>\n", atomic.file);
    return atomic_file_commit(&atomic, problem);
}
