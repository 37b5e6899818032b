#include "sim/live/practice.h"

#include "base/integers.h"
#include "net/real/clock.h"
#include "sim/run.h"

#include <SDL.h>
#include <stdlib.h>

/* While the window is held up for longer than this, so is the game. */
#define LONGEST_STEP_US (100 * MILLISECOND)

typedef struct {
    Session session; /* first, so that a Session is a Practice too */
    HostMaker maker;
    RunPlan plan;
    Fault fault;
    Run *run;
    Controls controls;
    Micros now_us;   /* in the match */
    Micros clock_us; /* at the last step; 0 before the first */
} Practice;

static void steer(void *context, const Frame *frame, NodeId node, Controls *controls) {
    const Practice *practice = context;
    const PeerOutput *output = &frame->nodes[node].output;
    const Profile *profile = roster_find(&output->readout.roster, output->view.self);
    if (node == practice->session.self) {
        *controls = practice->controls;
    } else if (node != SERVER_NODE && (profile == NULL || profile->name[0] == '\0') &&
               frame->now_us % SECOND < TICK_US) {
        snprintf(controls->name, sizeof controls->name, "Bot %u", node);
    }
}

static SessionStep step(Session *session, Micros interval_us, const Controls *controls) {
    Practice *practice = (Practice *)session;
    if (practice->clock_us != 0) {
        const Micros early_us = practice->clock_us + interval_us - clock_now_us();
        if (early_us > 0) {
            SDL_Delay((Uint32)(early_us / MILLISECOND));
        }
        practice->now_us += int_clamp(clock_now_us() - practice->clock_us, 1, LONGEST_STEP_US);
    }
    practice->clock_us = clock_now_us();
    practice->controls = *controls;
    if (!run_step(practice->run, practice->now_us)) {
        fault_describe(&practice->fault, &session->info, &session->end);
        return SESSION_BROKEN;
    }
    return SESSION_STEPPED;
}

static void close_practice(Session *session) {
    Practice *practice = (Practice *)session;
    if (practice->run != NULL) {
        run_finish(practice->run);
        run_destroy(practice->run);
    }
    practice->maker.close(practice->maker.context, &practice->plan.host);
    free(practice);
}

Session *practice_open(const Scenario *scenario, uint64_t seed, HostMaker maker, Problem *problem) {
    Practice *practice = calloc(1, sizeof *practice);
    if (practice == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    Session *session = &practice->session;
    *session =
        (Session){.info = scenario_info(scenario, seed), .step = step, .close = close_practice};
    practice->maker = maker;
    practice->plan =
        (RunPlan){.scenario = scenario, .seed = seed, .steer = steer, .watcher = practice};
    if (!maker.open(maker.context, &session->info, &practice->plan.host, problem)) {
        free(practice);
        return NULL;
    }
    practice->run = run_create(&practice->plan, &practice->fault);
    if (practice->run == NULL) {
        *problem = practice->fault.what;
        close_practice(session);
        return NULL;
    }
    session->frame = &run_frame(practice->run)->nodes[session->self];
    return session;
}
