#include "app/session/local_session.h"

#include "base/integers.h"
#include "net/udp/clock.h"
#include "sim/run.h"

#include <SDL.h>
#include <stdlib.h>

/* While the window is held up for longer than this, so is the game. */
#define LONGEST_STEP_US (100 * MILLISECOND)

typedef struct {
    Session session; /* first, so that a Session is a LocalSession too */
    HostMaker maker;
    RunPlan plan;
    Fault fault;
    Run *run;
    Controls controls;
    Micros now_us;   /* in the match */
    Micros clock_us; /* at the last step; 0 before the first */
} LocalSession;

static void steer(void *context, const Frame *frame, NodeId node, Controls *controls) {
    const LocalSession *local_session = context;
    const PeerOutput *output = &frame->nodes[node].output;
    const Profile *profile = roster_find(&output->peer_status.roster, output->view.self);
    if (node == local_session->session.self) {
        *controls = local_session->controls;
    } else if (node != SERVER_NODE && (profile == NULL || profile->name[0] == '\0') &&
               frame->now_us % SECOND < TICK_US) {
        snprintf(controls->name, sizeof controls->name, "Bot %u", node);
    }
}

static SessionStep step(Session *session, Micros interval_us, const Controls *controls) {
    LocalSession *local_session = (LocalSession *)session;
    if (local_session->clock_us != 0) {
        const Micros early_us = local_session->clock_us + interval_us - clock_now_us();
        if (early_us > 0) {
            SDL_Delay((Uint32)(early_us / MILLISECOND));
        }
        local_session->now_us +=
            int_clamp(clock_now_us() - local_session->clock_us, 1, LONGEST_STEP_US);
    }
    local_session->clock_us = clock_now_us();
    local_session->controls = *controls;
    if (!run_step(local_session->run, local_session->now_us)) {
        fault_describe(&local_session->fault, &session->info, &session->end);
        return SESSION_BROKEN;
    }
    return SESSION_STEPPED;
}

static void close_local_session(Session *session) {
    LocalSession *local_session = (LocalSession *)session;
    if (local_session->run != NULL) {
        run_finish(local_session->run);
        run_destroy(local_session->run);
    }
    local_session->maker.close(local_session->maker.context, &local_session->plan.host);
    free(local_session);
}

Session *local_session_open(const Scenario *scenario, uint64_t seed, HostMaker maker,
                            Problem *problem) {
    LocalSession *local_session = calloc(1, sizeof *local_session);
    if (local_session == NULL) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    Session *session = &local_session->session;
    *session = (Session){
        .info = scenario_info(scenario, seed), .step = step, .close = close_local_session};
    local_session->maker = maker;
    local_session->plan =
        (RunPlan){.scenario = scenario, .seed = seed, .steer = steer, .watcher = local_session};
    if (!maker.open(maker.context, &session->info, &local_session->plan.host, problem)) {
        free(local_session);
        return NULL;
    }
    local_session->run = run_create(&local_session->plan, &local_session->fault);
    if (local_session->run == NULL) {
        *problem = local_session->fault.what;
        close_local_session(session);
        return NULL;
    }
    session->frame = &run_frame(local_session->run)->nodes[session->self];
    return session;
}
