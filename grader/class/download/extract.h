/* Takes the files that students own out of whatever one uploaded, and lays them out like labs/. */
#ifndef GRADER_CLASS_DOWNLOAD_EXTRACT_H
#define GRADER_CLASS_DOWNLOAD_EXTRACT_H

#include "grader/class/download/uploaded_files.h"
#include "grader/course/home.h"
#include "grader/course/labs.h"

typedef enum {
    HANDIN_GRADED,
    HANDIN_NO_CODE, /* it has no file for this lab */
    HANDIN_REFUSED, /* what might have been one could not be taken */
    HANDIN_UNCLEAR, /* it has two, and nothing says which is meant */
    HANDIN_BROKE,   /* the grader did */
    HANDIN_STATUS_COUNT,
} HandinStatus;

const char *handin_status_name(HandinStatus status);

typedef struct {
    HandinStatus status;     /* HANDIN_GRADED if there is something to grade */
    ModuleSet borrowed;      /* by the student, or for want of a file */
    bool has_other_versions; /* of a source file, that were passed over */
} Extraction;

/* Each choice that it makes adds a line to `notes`. Files of the modules in `borrowed_for_all` are
 * not looked for. Returns false only if the machine failed. */
bool extract_lab_files(Extraction *extraction, const Home *home,
                       const UploadedFiles *uploaded_files, uint8_t lab, ModuleSet borrowed_for_all,
                       const char *folder, json_t *notes, Problem *problem);

#endif
