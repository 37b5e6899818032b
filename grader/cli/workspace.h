/* What a student's commands start from: whose code, and which lab or check they are at. */
#ifndef GRADER_CLI_WORKSPACE_H
#define GRADER_CLI_WORKSPACE_H

#include "grader/cli/choices.h"
#include "grader/cli/command.h"
#include "grader/grading/grade_labs.h"
#include "grader/grading/score_cache.h"

#define WORKSPACE_OPTIONS OPTION_FROM, OPTION_BORROW, OPTION_SEED

struct Workspace {
    const Home *home;
    const Options *options;
    CodeChoice code;
    Policy *policy;
    bool borrows_as_in_marking;   /* as far as this copy has the references */
    const char *copies;           /* NULL, or the plans' folder of that name */
    ShrunkCase shrunk;            /* its check is NULL unless workspace_take_case found one */
    LabResult results[LAB_COUNT]; /* room for them */
};

/* Opens a workspace, and has `work` done in it. */
Outcome workspace_run(const Home *home, const Options *options,
                      Outcome (*work)(Workspace *space, Problem *problem), Problem *problem);

/* For a command that goes on to read the recordings or logs of its own grading. */
void workspace_keep_copies(Workspace *space);

/* If the argument names a .case file, reads it. The plans then play only that match. */
bool workspace_take_case(Workspace *space, Problem *problem);

GradePlan workspace_plan(const Workspace *space, uint8_t lab);

/* The earlier modules that marking borrows for a lab, and of which this copy has the reference. */
ModuleSet workspace_marking_references(const Workspace *space, uint8_t lab);

/* Whether the reference stands in for all of a lab. */
bool workspace_borrows(const Workspace *space, uint8_t lab);

/* The first lab that is neither at full marks nor borrowed, or else the last core lab. An
 * elective that has not been started is passed over. */
Outcome workspace_first_unfinished(const Workspace *space, uint8_t *lab, Problem *problem);

/* The check that the argument names, or NULL. */
const Check *workspace_named_check(const Workspace *space, uint8_t *lab);

/* The labs that the argument names, or the lab of the check that it names. With none, those that a
 * hand-in is for, or the first unfinished. */
Outcome workspace_choose_labs(const Workspace *space, LabSet *labs, Problem *problem);

/* The same, where only one will do. */
Outcome workspace_choose_lab(const Workspace *space, uint8_t *lab, Problem *problem);

/* Lists some labs with their plans, to be graded into the first results. */
void workspace_list_labs(Workspace *space, LabSet labs, LabList *list);

/* Grades some labs into the first `count` results. */
Outcome workspace_grade(Workspace *space, LabSet labs, size_t *count, Problem *problem);

/* Grades the check that the argument names, or else its lab's first failure. Fails unless that
 * check does so in a match. `plan` is set to the one for that check alone. */
Outcome workspace_find_failure(Workspace *space, GradePlan *plan, const LabResult **result,
                               Problem *problem);

/* "build/netlab hint 4", with any --from and --borrow that were given. */
const char *workspace_command(const Workspace *space, const char *words);

#endif
