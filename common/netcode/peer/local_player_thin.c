/* The local player of stages 3 to 5. It runs no game rules, and stamps its commands with the
 * tick that its snapshots have got to. So they always reach the server late, and are applied as
 * they come. Running ahead is the work of lab 6. */
#include "base/integers.h"
#include "netcode/peer/features.h"
#include "netcode/peer/fixed_timestep.h"

#include <stdlib.h>

#define CLOCK_RESET_US (250 * MILLISECOND)

enum {
    /* How far the stamps may creep ahead of the snapshots, on a fast clock, before one is skipped.
     */
    STAMP_SLACK_TICKS = 12,
    CLOCK_SMOOTHING = 16,
};

typedef struct {
    FixedTimestep fixed_timestep;
    Tick stamp; /* of the last command */
    bool has_offset;
    Micros offset_us; /* a snapshot's moment less the time at which it comes, on average */
} Thin;

static void *create(Micros now_us) {
    Thin *thin = calloc(1, sizeof *thin);
    if (thin != NULL) {
        thin->fixed_timestep = fixed_timestep_start(now_us);
    }
    return thin;
}

static void observe(void *local_player, const ClientContext *client_context) {
    Thin *thin = local_player;
    const Tick tick = client_context->newest->world.tick;
    const Micros error_us = tick_time(tick) - client_context->newest_arrived_us - thin->offset_us;
    const bool is_near = thin->has_offset && int_abs(error_us) < CLOCK_RESET_US;
    if (!thin->has_offset) {
        fixed_timestep_due(&thin->fixed_timestep,
                           client_context->now_us - TICK_US); /* the ticks spent joining */
    }
    thin->offset_us += is_near ? error_us / CLOCK_SMOOTHING : error_us;
    thin->has_offset = true;
    thin->stamp = (Tick)int_max(thin->stamp, tick);
}

static TickRun due(void *local_player, const ClientContext *client_context) {
    Thin *thin = local_player;
    const int64_t furthest = (int64_t)client_context->newest->world.tick +
                             tick_at(client_context->now_us - client_context->newest_arrived_us) +
                             STAMP_SLACK_TICKS;
    const uint32_t count = fixed_timestep_due(&thin->fixed_timestep, client_context->now_us);
    return (TickRun){thin->stamp + 1, (uint32_t)int_clamp(furthest - thin->stamp, 0, count)};
}

static void issue(void *local_player, const StampedCommand *stamped, Micros now_us,
                  Journal *journal) {
    (void)now_us;
    (void)journal;
    Thin *thin = local_player;
    thin->stamp = stamped->tick;
}

/* The server's own present: it has moved on by one trip since any snapshot left it. */
static GameTime present(const void *local_player, const ClientContext *client_context) {
    const Thin *thin = local_player;
    return client_context->now_us + thin->offset_us + client_context->round_trip_us / 2;
}

const LocalPlayer local_player_thin = {
    .create = create,
    .destroy = free,
    .observe = observe,
    .due = due,
    .issue = issue,
    .present = present,
};
