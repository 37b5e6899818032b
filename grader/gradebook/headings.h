/* What a heading in a gradebook says about its column. */
#ifndef GRADER_GRADEBOOK_HEADINGS_H
#define GRADER_GRADEBOOK_HEADINGS_H

#include "grader/class/names.h"

#include <stdbool.h>

typedef enum {
    HEADING_OTHER,
    HEADING_NAME,
    HEADING_HALF_NAME, /* a first name or a surname */
    HEADING_LOGIN,     /* a user name or an email address */
    HEADING_GIT_LOGIN, /* which its owner chose, so it may equal another student's login */
    HEADING_NUMBER,    /* an id or a student number */
    HEADING_GROUP,
} HeadingKind;

HeadingKind heading_kind(const char *heading);

/* Whether a heading is this title with only what a course system adds, as in "Lab 4 (9001)",
 * "Assignment: Lab 4 (Real)" or "Lab 4 [Total Pts: 10 Score] |9001". */
bool heading_has_title(const char *heading, const char *title);

enum { HEADING_NO_LAB = -1, HEADING_TWO_LABS = -2 };

/* The number of the lab that it names, by that number or by the lab's name; or one of the above. */
int32_t heading_lab(const char *heading);

/* What it says that its marks are out of, in hundredths; or 0. */
int64_t heading_maximum(const char *heading);

#endif
