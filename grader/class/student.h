/* Who a hand-in is from, as far as the course system says: one student, or a group. */
#ifndef GRADER_CLASS_STUDENT_H
#define GRADER_CLASS_STUDENT_H

#include "grader/class/names.h"

#include <jansson.h>
#include <stdbool.h>

typedef enum {
    SYSTEM_NONE,
    SYSTEM_CANVAS,
    SYSTEM_MOODLE,
    SYSTEM_BLACKBOARD,
    SYSTEM_COUNT
} CourseSystem;

typedef struct {
    CourseSystem system;
    Name name;
    char id[24]; /* that system's; empty if there is none */
    bool is_flagged_late;
    char handed_in[24]; /* Blackboard's time for it, in no particular zone; or empty */
    int64_t attachment; /* Canvas's id for one of its files, or 0 */
    char folder[128];   /* a name for their files, that no other student has */
} Student;

/* What their seeds are made from: the id, or else the name. */
const char *student_key(const Student *student);

/* "Jane Doe (1234)" */
Name student_label(const Student *student);

/* Gives each their folder. Equal names get different ones, even on a disk that ignores case. */
void students_name_folders(Student *students, size_t count);

/* Whether two downloads mean the same student or group. */
bool students_are_same(const Student *a, const Student *b);

/* An object with the keys student, lms_id, system, flagged_late and folder, and with attempted_at
 * and attachment if they are known. */
json_t *student_to_json(const Student *student);

/* Returns false if those are not there, or the folder is not a plain name. */
bool student_from_json(Student *student, const json_t *object);

#endif
