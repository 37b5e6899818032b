/* Finds the command, has it performed, and reports what went wrong. */
#ifndef GRADER_CLI_DISPATCH_H
#define GRADER_CLI_DISPATCH_H

#include "grader/cli/command.h"

/* `words` are all that followed the program's name, and end with NULL. */
typedef Outcome (*Performer)(const CliCommand *command, const Home *home, const Options *options,
                             char *const *words, Problem *problem);

/* All of a main function. */
int dispatch(int argc, char **argv, Performer perform);

#endif
