/* What an instructor's commands start from: the course file, and which lab. */
#ifndef GRADER_CLI_INSTRUCTOR_H
#define GRADER_CLI_INSTRUCTOR_H

#include "grader/class/policy/policy.h"
#include "grader/cli/command.h"

/* Reads the course file and any secret that this copy keeps, and has `work` done with them. */
Outcome instructor_run(const Home *home, const Options *options,
                       Outcome (*work)(const Home *home, const Options *options, Policy *policy,
                                       Problem *problem),
                       Problem *problem);

/* Refuses a command that lacks any of these flags, or its argument, by showing `example`. */
bool instructor_needs(const Options *options, OptionSet needed, const char *example,
                      Problem *problem);

/* The one that --lab names. */
bool instructor_lab(const Options *options, const Policy *policy, uint8_t *lab, Problem *problem);

/* Refuses a lab whose earlier labs cannot be borrowed here. */
bool instructor_can_borrow(const Home *home, const Policy *policy, uint8_t lab, Problem *problem);

/* "course file course.ini", or "no course file". */
const char *instructor_describe(const Policy *policy);

#endif
