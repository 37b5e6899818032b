/* The umpire of stage 8. It notes when each shot came, and leaves the rest to lab 8. */
#include "netcode/compensation.h"
#include "netcode/glue/techniques.h"

#include <stdlib.h>

enum { SHOTS_WAITING = COMMAND_HORIZON + 1 };

typedef struct {
    StampedCommand shot;
    Tick arrived;
} Heard;

typedef struct {
    History *history;
    Heard heard[MAX_PLAYERS][SHOTS_WAITING]; /* by tick */
} Rewinder;

static void *create(const MatchConfig *match) {
    Rewinder *rewinder = calloc(1, sizeof *rewinder);
    if (rewinder == NULL) {
        return NULL;
    }
    rewinder->history =
        history_create(&(HistoryConfig){match->snapshot_ticks * TICK_US, match->max_rewind_us});
    if (rewinder->history == NULL) {
        free(rewinder);
        return NULL;
    }
    return rewinder;
}

static void destroy(void *umpire) {
    Rewinder *rewinder = umpire;
    history_destroy(rewinder->history);
    free(rewinder);
}

/* All of it must match, or a client could book a time early and choose its aim later. */
static bool is_same_shot(const StampedCommand *a, const StampedCommand *b) {
    return a->tick == b->tick && command_equal(a->command, b->command) &&
           a->sight.when == b->sight.when && a->sight.from == b->sight.from &&
           a->sight.to == b->sight.to;
}

static void hear(void *umpire, PlayerId player, const CommandBatch *batch, Tick present) {
    Rewinder *rewinder = umpire;
    for (uint8_t i = 0; i < batch->count && i < MAX_BATCH; i++) {
        const StampedCommand *shot = &batch->list[i];
        Heard *heard = &rewinder->heard[player][shot->tick % SHOTS_WAITING];
        if (shot->command.fire && !is_same_shot(&heard->shot, shot)) {
            *heard = (Heard){*shot, present};
        }
    }
}

static void record(void *umpire, const World *world) {
    const Rewinder *rewinder = umpire;
    history_record(rewinder->history, world);
}

static PlayerId decide(void *umpire, const World *world, PlayerId shooter,
                       const StampedCommand *shot, PingEstimate ping) {
    const Rewinder *rewinder = umpire;
    const Heard *heard = &rewinder->heard[shooter][shot->tick % SHOTS_WAITING];
    const ShotTiming timing = {
        .arrived = tick_time(is_same_shot(&heard->shot, shot) ? heard->arrived : world->tick),
        .round_trip_us = ping.known ? ping.round_trip_us : 0,
    };
    const Sight sight = history_believe(rewinder->history, shot->sight, timing);
    return history_trace(rewinder->history, world, shooter, shot->command.aim, sight);
}

const Umpire umpire_rewinding = {create, destroy, hear, record, decide};
