/* Arguments that several commands read in the same way. */
#ifndef GRADER_CLI_CHOICES_H
#define GRADER_CLI_CHOICES_H

#include "grader/class/policy/policy.h"
#include "grader/cli/options.h"
#include "grader/grading/plan.h"
#include "grader/output/outcome.h"

/* Reads "2", "02-lockstep", "lockstep", "0-3", "all", or a list of those with commas. */
bool choose_labs(const char *text, LabSet *labs, Problem *problem);

/* Reads the course file that --course names, or else this copy's own, or else the public settings
 * that came with a release. The caller frees it. Returns NULL on failure. */
Policy *choose_policy(const Home *home, const Options *options, Problem *problem);

/* The code that --from, --borrow and --against ask for. */
typedef struct {
    Sources own;        /* with nothing borrowed yet */
    ModuleSet borrowed; /* by --borrow, or for good */
    ModuleSet borrowed_by_flag;
    bool has_opponent;
    Sources opponent;
} CodeChoice;

/* Whether a command that runs the reference, unless --from says otherwise, has none to run.
 * It needs the core labs, and `modules` too. */
bool lacks_default_reference(const Home *home, const Options *options, ModuleSet modules);

bool choose_code(const Home *home, const Options *options, const char *default_from,
                 CodeChoice *choice, Problem *problem);

/* How a command ends that could not choose what to do. `choice` must have begun as all zeros. */
Outcome choose_refusal(const CodeChoice *choice);

/* The folder that --from names, or labs/, for a brief command that changes what is in it. It waits
 * for any other such command to end. */
bool choose_own_folder(const Home *home, const Options *options, Sources *sources,
                       Problem *problem);

/* The file that --out names, or else one in the build folder. */
const char *choose_out_file(const Home *home, const Options *options, const char *fallback);

/* How a command ends that could not write that file. */
Outcome out_file_refusal(const Options *options);

/* Finds a measure by its key. */
bool choose_measure(const char *key, MeasureId *measure, Problem *problem);

/* Opens the network that --network names, or else `fallback`, to be played on. Returns NULL on
 * failure. */
Spec *choose_network(const Options *options, const char *fallback, Problem *problem);

/* Prints the network's warning on standard error, if it has one and it is new. */
void warn_of_network(const Spec *spec);

/* How many jobs to run at a time: --jobs, or one for each core. */
size_t choose_workers(const Options *options);

/* A plan for one lab that reports its progress. `choice` must outlive it.
 * Borrowing a whole lab helps the labs after it, and changes nothing for that lab itself. */
GradePlan choose_plan(const Home *home, const Options *options, const CodeChoice *choice,
                      uint8_t lab);

#endif
