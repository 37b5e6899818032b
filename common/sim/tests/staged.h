/* A match whose frames are made by hand: an honest server, two clients, and one frame a tick.
 * Each command is stamped LEAD ticks ahead, and is applied on time. */
#ifndef SIM_TESTS_STAGED_H
#define SIM_TESTS_STAGED_H

#include "base/integers.h"
#include "game/weapon.h"
#include "sim/measure/measures.h"
#include "sim/scenario.h"
#include "testing/expect.h"

enum { CLIENTS = 2, LEAD = 6, LAST_TICK = 400 };

typedef struct {
    RunInfo info;
    Measures *measures;
    Frame frame;
    Tick tick;
    Tick lag; /* the screens show the world of this many ticks ago */
    Command keys[CLIENTS];
    World worlds[LAST_TICK + 1];
    TickInput inputs[LAST_TICK + LEAD + 1];
} Staged;

/* Changes a frame before it is measured. */
typedef void (*ScriptedPlayer)(Staged *staged);

static inline int set_up(void **state) {
    const Scenario scenario = {.stage = STAGE_PREDICTION,
                               .players = CLIENTS,
                               .rules = {.map = MAP_RANGE, .endless_ammo = true, .score_limit = 1}};
    Staged *staged = calloc(1, sizeof *staged);
    expect(staged != NULL, "out of memory");
    *state = staged;
    staged->info = scenario_info(&scenario, 1);
    staged->measures = measures_create(&staged->info);
    staged->worlds[0] = world_start(staged->info.match.world);
    staged->frame.running = staged->frame.stepped = staged->info.nodes;
    return staged->measures != NULL ? 0 : -1;
}

static inline int tear_down(void **state) {
    Staged *staged = *state;
    measures_destroy(staged->measures);
    free(staged);
    return 0;
}

static inline PeerOutput *output_of(Staged *staged, NodeId node) {
    return &staged->frame.nodes[node].output;
}

/* Every railgun shot of player 0 hits player 1. */
static inline void staged_serve(Staged *staged, Events *events) {
    World *world = &staged->worlds[staged->tick];
    TickInput *input = &staged->inputs[staged->tick];
    *world = staged->worlds[staged->tick - 1];
    input->present = players_first(CLIENTS);
    if (railgun_fires(world, 0, input->commands[0])) {
        tick_input_add_hit(input, 0, 1);
    }
    world_step(world, input, events);

    PeerOutput *output = output_of(staged, SERVER_NODE);
    peer_output_clear(output);
    journal_tick(&output->journal, world, input);
    output->peer_status.seated = input->present;
    for (NodeId client = 0; client < CLIENTS; client++) {
        output->peer_status.occupants[client] = run_address(&staged->info, client);
    }
}

static inline void staged_show(Staged *staged, NodeId client, const Events *events) {
    const Command keys = staged->keys[client];
    const int64_t shown = int_max((int64_t)staged->tick - staged->lag, 0);
    PeerOutput *output = output_of(staged, client);
    peer_output_clear(output);
    output->peer_status.seat = client;
    view_of_world(&output->view, &staged->worlds[shown], client);
    messages_of_events(&output->game_events, events, staged->tick);
    journal_issue(&output->journal, (StampedCommand){.tick = staged->tick + LEAD, .command = keys});
    staged->frame.nodes[client].input.controls = (Controls){.keys = keys};
    staged->inputs[staged->tick + LEAD].commands[client] = keys;
}

/* Plays and measures each tick up to `last`. `direct` may be NULL. */
static inline void staged_play(Staged *staged, Tick last, ScriptedPlayer direct) {
    expect(last <= LAST_TICK, "the test is too long");
    while (staged->tick < last) {
        Events events;
        staged->frame.now_us = tick_time(staged->tick++);
        staged_serve(staged, &events);
        for (NodeId client = 0; client < CLIENTS; client++) {
            staged_show(staged, client, &events);
        }
        if (direct != NULL) {
            direct(staged);
        }
        measures_observe(staged->measures, &staged->frame);
    }
    const Violation *violation = &staged->measures->truth->violation;
    expect(violation->kind == VIOLATION_NONE, "a peer %.900s", violation->what.text);
}

#endif
