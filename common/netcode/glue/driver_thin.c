/* The driver of stages 3 to 5. It runs none of the game's rules, and stamps its commands with the
 * tick that its snapshots have got to. So they always reach the server late, and are applied as
 * they come. Running ahead is the work of lab 6. */
#include "base/integers.h"
#include "netcode/glue/metronome.h"
#include "netcode/glue/techniques.h"

#include <stdlib.h>

#define CLOCK_RESET_US (250 * MILLISECOND)

enum {
    /* How far the stamps may creep ahead of the snapshots, on a fast clock, before one is skipped.
     */
    STAMP_SLACK_TICKS = 12,
    CLOCK_SMOOTHING = 16,
};

typedef struct {
    Metronome metronome;
    Tick stamp; /* of the last command */
    bool has_offset;
    Micros offset_us; /* a snapshot's moment less the time at which it comes, on average */
} Thin;

static void *create(Micros now_us) {
    Thin *thin = calloc(1, sizeof *thin);
    if (thin != NULL) {
        thin->metronome = metronome_start(now_us);
    }
    return thin;
}

static void observe(void *driver, const Outlook *outlook) {
    Thin *thin = driver;
    const Tick tick = outlook->newest->world.tick;
    const Micros error_us = tick_time(tick) - outlook->newest_arrived_us - thin->offset_us;
    const bool is_near = thin->has_offset && int_abs(error_us) < CLOCK_RESET_US;
    if (!thin->has_offset) {
        metronome_due(&thin->metronome, outlook->now_us - TICK_US); /* the ticks spent joining */
    }
    thin->offset_us += is_near ? error_us / CLOCK_SMOOTHING : error_us;
    thin->has_offset = true;
    thin->stamp = (Tick)int_max(thin->stamp, tick);
}

static TickRun due(void *driver, const Outlook *outlook) {
    Thin *thin = driver;
    const int64_t furthest = (int64_t)outlook->newest->world.tick +
                             tick_at(outlook->now_us - outlook->newest_arrived_us) +
                             STAMP_SLACK_TICKS;
    const uint32_t count = metronome_due(&thin->metronome, outlook->now_us);
    return (TickRun){thin->stamp + 1, (uint32_t)int_clamp(furthest - thin->stamp, 0, count)};
}

static void issue(void *driver, const StampedCommand *stamped, Micros now_us, Journal *journal) {
    (void)now_us;
    (void)journal;
    Thin *thin = driver;
    thin->stamp = stamped->tick;
}

/* The server's own present: it has moved on by one trip since any snapshot left it. */
static GameTime present(const void *driver, const Outlook *outlook) {
    const Thin *thin = driver;
    return outlook->now_us + thin->offset_us + outlook->round_trip_us / 2;
}

const Driver driver_thin = {
    .create = create,
    .destroy = free,
    .observe = observe,
    .due = due,
    .issue = issue,
    .present = present,
};
