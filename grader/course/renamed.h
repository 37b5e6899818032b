/* The one table of the names that differ between the first release's lab headers and today's. */
#ifndef GRADER_COURSE_RENAMED_H
#define GRADER_COURSE_RENAMED_H

typedef enum {
    RENAMED_GLOBAL, /* a type, function or constant */
    RENAMED_MEMBER, /* of a struct; any program may have a variable of either name */
    RENAMED_HEADER,
} RenamedKind;

typedef struct {
    const char *old_name, *new_name;
    RenamedKind kind;
} Renamed;

/* Each returns NULL if the table has no such name. */
const Renamed *renamed_from(const char *old_name);
const Renamed *renamed_to(const char *new_name);

#endif
