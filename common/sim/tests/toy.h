/* A peer for the simulator's tests. In each step it pings the next player, and shows how many
 * packets it has had, in place of a playout time. */
#ifndef SIM_TESTS_TOY_H
#define SIM_TESTS_TOY_H

#include "sim/dissect.h"
#include "sim/run.h"
#include "testing/expect.h"

typedef struct {
    Address next;
    int64_t heard;
} Toy;

static inline void *toy_create(const PeerConfig *config, Micros now_us) {
    (void)now_us;
    Toy *toy = calloc(1, sizeof *toy);
    if (toy != NULL) {
        toy->next = (config->self + 1) % config->match.players;
    }
    return toy;
}

static inline void toy_step(void *peer, const PeerInput *input, PeerOutput *output) {
    Toy *toy = peer;
    toy->heard += input->inbox.count;
    output->peer_status.playout = toy->heard;
    dissect_send(&output->outbox, toy->next,
                 &(Dissected){.type = PACKET_PING, .sent_us = input->now_us});
}

static const PeerProgram toy_program = {toy_create, toy_step, free};

/* Runs a plan of two players, with a toy as player 0. */
static inline bool toy_run(RunPlan plan, const PeerProgram *player_1, Hash *hash, Fault *fault) {
    LocalHost local = {.programs = {&toy_program, player_1}};
    plan.wants_trace_hash = true;
    plan.host = local_host(&local);
    const bool finished = run_match(&plan, hash, fault);
    local_host_free(&local);
    return finished;
}

/* Runs a plan of two toys, which must finish, and returns the trace hash. */
static inline Hash toy_match(RunPlan plan) {
    Hash hash = 0;
    Fault fault;
    expect(toy_run(plan, &toy_program, &hash, &fault), "the run ended early: %.900s",
           fault.what.text);
    return hash;
}

#endif
