/* Whose code runs: the file that stands for each module. */
#ifndef GRADER_COURSE_SOURCES_H
#define GRADER_COURSE_SOURCES_H

#include "grader/course/home.h"
#include "grader/course/labs.h"
#include "grader/course/source_set.h"
#include "grader/os/text.h"

typedef struct {
    const char *folder;    /* as people know it */
    const char *root;      /* where the files are, which differs for a hand-in */
    LabSet handed_in;      /* the labs that a hand-in is for; 0 for a folder */
    bool is_foreign;       /* it is neither this copy's labs/ nor its solutions/ */
    bool is_disk_at_fault; /* why a hand-in, which may be sound, could not be unpacked */
    ModuleSet borrowed;
    const char *files[MODULE_COUNT]; /* a file need not exist until it is compiled */
} Sources;

/* A module's file in a folder that is laid out like labs/. `inner` is "" or "alternative/". */
const char *sources_module_file(const char *folder, const char *inner, ModuleId id);

/* The same with no `inner`, but spelled as it is on the disk, where it may be Ping.c. */
const char *sources_find_module_file(const char *folder, ModuleId id);

/* Whether this copy has the reference for all of these modules, as a student's may not. */
bool sources_have_reference(const Home *home, ModuleSet modules);

/* Puts the reference in place of these modules. */
bool sources_borrow(Sources *sources, const Home *home, ModuleSet modules, Problem *problem);

/* Reads a list such as "1,2", "0-3" or "0,connection". */
bool modules_parse(const char *list, ModuleSet *modules, Problem *problem);

/* The list that modules_parse would read back. */
const char *modules_list(ModuleSet modules);

/* Whose code runs at a stage: "labs", or "labs, borrowing 1, against solutions".
 * `opponent` may be NULL. */
const char *sources_describe(const Sources *sources, const Sources *opponent, uint8_t stage);

#endif
