/* Which version of the course this program is. grader/scripts/version.sh works both out as it is
 * built. */
#ifndef GRADER_COURSE_VERSION_H
#define GRADER_COURSE_VERSION_H

/* A checksum of the code that decides a mark. A student's copy has the same. */
extern const char course_version[];

/* The git commit that it was built in, or empty. */
extern const char course_commit[];

#endif
