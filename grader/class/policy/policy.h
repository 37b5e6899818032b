/* What an instructor's course file says. docs/course-file.md gives the format. */
#ifndef GRADER_CLASS_POLICY_POLICY_H
#define GRADER_CLASS_POLICY_POLICY_H

#include "grader/class/names.h"
#include "grader/course/labs.h"
#include "grader/grading/points.h"
#include "grader/os/files.h"

#include <time.h>

enum { POLICY_FORMAT = 1, MAX_EXTENSIONS = 5000, MAX_SLIP_DAYS = 60 };

/* Marks and percentages are kept in hundredths. */
enum { HUNDREDTHS = 100, ALL_PERCENT = 100 * HUNDREDTHS };

typedef struct {
    int64_t weight;                   /* its share of the course total, and its default maximum */
    int64_t hand_share, late_penalty; /* in per cent; the penalty is for each day begun */
    bool has_hand_share;              /* the file gives one, even if it is 0% */
    int64_t grace_minutes;
    time_t due; /* 0 if there is no deadline */
    ModuleSet borrowed;
    PointChanges points;
    Name column; /* of the gradebook, or empty */
} LabPolicy;

typedef struct {
    uint8_t lab;
    Name who;
    time_t due;
} Extension;

typedef struct {
    const char *path; /* NULL if there is no file */
    time_t saved_at;
    Name secret, zone;    /* either may be empty */
    bool has_kept_secret; /* it is this copy's own, and not the file's */
    int64_t slip_days, drop_lowest;
    LabSet listed; /* the labs that have a section; if none has, all are in the course */
    LabPolicy labs[LAB_COUNT];
    size_t extension_count;
    Extension extensions[MAX_EXTENSIONS];
} Policy;

/* Reads a course file, and starts to use its time zone. With a NULL path it gives the defaults.
 * The caller frees it. Returns NULL on failure. */
Policy *policy_read(const char *path, Problem *problem);

/* Refuses a lab that a file with labs leaves out. */
bool policy_has_lab(const Policy *policy, uint8_t lab, Problem *problem);

/* How many days of 24 hours had begun after the deadline and its grace. */
int64_t policy_days_late(const LabPolicy *lab, time_t due, time_t handed_in);

/* The modules of all the labs before this one, which are borrowed by default. */
ModuleSet policy_earlier_modules(uint8_t lab);

#endif
