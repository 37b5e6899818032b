/* netlab serve */
#include "app/interrupt.h"
#include "app/serve.h"
#include "grader/course/job_lock.h"
#include "grader/sdl/runs.h"
#include "grader/sdl/save_file.h"
#include "grader/sdl/session_report.h"
#include "grader/sdl/session_setup.h"

#include <stdlib.h>

static void show_result(const Standings *standings) {
    fprintf(stderr, "%s\n", player_session_describe(standings));
}

/* A save that fails is tried again next time. The players can go on, and the last one is safe. */
static void save(void *file, Session *session) {
    Problem problem;
    if (!save_file_store(file, session, &problem)) {
        fprintf(stderr, "The match was not saved: %s.\n", text_safe(problem.text));
    }
}

/* The first save is made at once, so that a file which cannot be written is found out before anyone
 * is invited. */
static Outcome serve_at(SessionSetup *session_setup, SaveFile *file, const Options *options,
                        Problem *problem) {
    interrupt_catch();
    const Outcome outcome = session_setup_open(session_setup, options, problem);
    if (outcome != OUTCOME_SUCCESS) {
        return outcome;
    }
    Session *session = session_setup->player_session.session;
    if (file != NULL &&
        !(save_file_load(file, session, problem) && save_file_store(file, session, problem))) {
        return OUTCOME_BAD_INPUT;
    }
    session_setup_invite(session_setup, options);
    serve_run(&session_setup->player_session,
              &(ServeHooks){file, show_result, file != NULL ? save : NULL});
    if (file != NULL && !player_session_has_failed(&session_setup->player_session) &&
        !save_file_store(file, session, problem)) {
        return OUTCOME_BAD_INPUT;
    }
    return session_setup_report(session_setup, options, problem);
}

/* Two servers with one file would each write over the other's match. */
static Outcome serve_saved(SessionSetup *session_setup, const Home *home, const Options *options,
                           Problem *problem) {
    const char *folder;
    const LockEnd lock =
        job_lock_take(home, "saves", options->texts[OPTION_SAVE], &folder, problem);
    if (lock != LOCK_TAKEN) {
        return outcome_of_refusal(lock == LOCK_UNWRITABLE);
    }
    SaveFile *file = save_file_open(options, &session_setup->scenario, problem);
    const Outcome outcome =
        file != NULL ? serve_at(session_setup, file, options, problem) : OUTCOME_BAD_INPUT;
    free(file);
    return outcome;
}

Outcome run_serve(const Home *home, const Options *options, Problem *problem) {
    SessionSetup *session_setup = session_setup_plan(home, options, SESSION_SETUP_SERVER, problem);
    if (session_setup == NULL) {
        return OUTCOME_BAD_INPUT;
    }
    Outcome outcome = OUTCOME_BAD_INPUT;
    if (!stage_has_server(session_setup->scenario.stage) && options_have(options, OPTION_ROUNDS)) {
        problem_set(problem, "--rounds needs stage 3 or later, and not 12: otherwise a server does "
                             "not see the game");
    } else if (options_have(options, OPTION_SAVE)) {
        outcome = serve_saved(session_setup, home, options, problem);
    } else {
        outcome = serve_at(session_setup, NULL, options, problem);
    }
    session_setup_close(session_setup);
    return outcome;
}
