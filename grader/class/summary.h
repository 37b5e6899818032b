/* Gathers the stored results of a class into the files that an instructor opens. */
#ifndef GRADER_CLASS_SUMMARY_H
#define GRADER_CLASS_SUMMARY_H

#include "grader/class/student.h"
#include "grader/course/home.h"

typedef struct {
    const char *folder;
    uint8_t lab;
    Student *students; /* they are put in the order of their names */
    size_t count;
    json_t *unmatched; /* an array of lines */
    json_t *policy;    /* what stored_policy_describe says of the course file */
    bool is_for_one;   /* the instructor gave this upload, so what they typed for it still holds */
    json_t *kept;      /* an array of lines about earlier results that were kept, or NULL */
    json_t *shard;     /* an object that says which part of a class this is, or NULL */
} Class;

/* Writes all but the students' own files, and finishes the folder. Returns what batch.json then
 * has, for the caller to release, or NULL on failure. */
json_t *summary_write(const Home *home, const Class *class, Problem *problem);

#endif
