/* What a marker needs beside one student's written answers: the key to their mystery, and the true
 * figures of their experiments. */
#ifndef GRADER_CLASS_WRITTEN_H
#define GRADER_CLASS_WRITTEN_H

#include "grader/class/policy/policy.h"
#include "grader/class/student.h"
#include "grader/course/home.h"
#include "grader/course/questions.h"

#define MYSTERY_KEY "mystery"

typedef struct {
    const Home *home, *in_grading_dir;
    const Policy *policy;
    const Student *student;
    uint8_t lab;
    const char *out; /* the folder of marks */
    bool runs_experiments;
} Written;

/* The questions on the lab's answer sheet, and the mystery. */
Questions written_questions(const Home *home, uint8_t lab);

/* The current folder is the student's grading directory. Returns false if the grader broke. */
bool written_prepare(const Written *written, Problem *problem);

#endif
