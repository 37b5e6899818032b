/* Finds the rows of a gradebook that a hand-in belongs to. It never guesses: an id counts only if
 * the name agrees with it, and a name only if one student or one group has it. */
#ifndef GRADER_GRADEBOOK_MATCHING_H
#define GRADER_GRADEBOOK_MATCHING_H

#include "grader/gradebook/class_roster.h"

typedef struct {
    const ClassList *book;
    const ClassRoster *roster; /* may be NULL */
    Name clone_prefix; /* the "assignment-" that folders of git clones start with, or empty */
} Matcher;

/* `hand_ins` is the array of marks in batch.json. */
Matcher matcher_for(const ClassList *book, const ClassRoster *roster, const json_t *hand_ins);

typedef struct {
    Rows rows;       /* of the gradebook: one student, or each member of a group */
    Problem why_not; /* why a student who should have a row has none; or empty */
} Owners;

Owners matcher_find_hand_in(const Matcher *matcher, const Student *from);

/* The same for what an instructor typed: an id, login, address, name or group. If several students
 * could be meant, `rows` has them all and `why_not` says so. */
Owners matcher_find_named(const Matcher *matcher, const char *who);

#endif
