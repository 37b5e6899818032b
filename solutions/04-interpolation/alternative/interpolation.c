/* Lab 4, a second solution. A track is an unsorted pool of samples that is searched in each frame.
 * The playout clock keeps no offset: it adds up frames, at a speed that steers it to a fixed
 * distance behind the slowest snapshot of the last second. */
#include "netcode/interpolation.h"

#include "base/integers.h"

#include <stdlib.h>

static Angle angle_blend(Angle from, Angle to, int64_t part, int64_t whole) {
    return angle_wrap(from + angle_difference(from, to) * part / whole);
}

Pose pose_blend(Pose from, Pose to, int64_t part, int64_t whole) {
    const Vec way = vec_sub(to.position, from.position);
    return (Pose){.position = vec_add(from.position, vec_scale(way, part, whole)),
                  .hull = angle_blend(from.hull, to.hull, part, whole),
                  .turret = angle_blend(from.turret, to.turret, part, whole)};
}

/* No sample has this tick, so it marks a slot that has never been used. */
enum { NO_TICK = 0 };

struct Track {
    Sample pool[TRACK_SAMPLES]; /* in no order, so a late sample needs no special case */
};

Track *track_create(void) {
    return calloc(1, sizeof(Track));
}

void track_destroy(Track *track) {
    free(track);
}

void track_add(Track *track, const Sample *sample) {
    /* An unused slot has the lowest tick of all, so nothing is dropped until the pool is full. */
    Sample *oldest = &track->pool[0];
    for (uint32_t i = 0; i < TRACK_SAMPLES; i++) {
        Sample *slot = &track->pool[i];
        if (slot->tick == sample->tick) {
            return;
        }
        if (slot->tick < oldest->tick) {
            oldest = slot;
        }
    }
    if (sample->tick > oldest->tick) {
        *oldest = *sample;
    }
}

/* The samples on either side of a moment. Each is NULL if there is none. */
typedef struct {
    const Sample *before; /* or exactly at it */
    const Sample *after;
} Neighbours;

static Neighbours find_neighbours(const Track *track, GameTime when) {
    Neighbours found = {NULL, NULL};
    for (uint32_t i = 0; i < TRACK_SAMPLES; i++) {
        const Sample *sample = &track->pool[i];
        if (sample->tick == NO_TICK) {
            continue;
        }
        if (tick_time(sample->tick) <= when) {
            if (found.before == NULL || sample->tick > found.before->tick) {
                found.before = sample;
            }
        } else if (found.after == NULL || sample->tick < found.after->tick) {
            found.after = sample;
        }
    }
    return found;
}

bool track_blend(const Track *track, GameTime when, Blend *blend) {
    const Neighbours around = find_neighbours(track, when);
    const Sample *from = around.before;
    const Sample *to = around.after;
    if (from == NULL || !from->exists) {
        return false;
    }
    *blend = (Blend){.pose = from->pose, .from = *from, .to = from->tick, .underrun = to == NULL};
    if (to != NULL && to->exists && to->life == from->life) {
        const GameTime start = tick_time(from->tick);
        blend->pose = pose_blend(from->pose, to->pose, when - start, tick_time(to->tick) - start);
        blend->to = to->tick;
    }
    return true;
}

/* A slow snapshot holds the clock back for this long. That is enough to see the range of the
 * jitter, and leaves most of the 4 s for catching up when the network gets faster. */
#define WINDOW_US SECOND

/* The clock takes the speed that would close its error in this time, so it eases in. */
#define STEER_US (250 * MILLISECOND)

enum {
    /* More than a window holds, even with a snapshot in every tick. */
    WINDOW_ARRIVALS = 64,

    /* Two intervals bridge a lost snapshot. A half more covers one that is slower than any in the
     * window, and the wait for the next frame. */
    BUFFER_HALF_INTERVALS = 5,

    /* Safely inside the 25% that the header allows. */
    MAX_STEER_PERCENT = 20,
};

typedef struct {
    GameTime sent;
    Micros arrived_us;
} Arrival;

struct Playout {
    Micros buffer_us;
    Arrival arrivals[WINDOW_ARRIVALS]; /* a ring, in which `sent` rises */
    uint32_t arrival_count;            /* of all that have ever gone into it */
    bool is_running;
    GameTime shown;  /* in the last frame, */
    Micros frame_us; /* which was at this time */
};

Playout *playout_create(Micros interval_us) {
    Playout *playout = calloc(1, sizeof *playout);
    if (playout != NULL) {
        playout->buffer_us = interval_us * BUFFER_HALF_INTERVALS / 2;
    }
    return playout;
}

void playout_destroy(Playout *playout) {
    free(playout);
}

static Arrival newest_arrival(const Playout *playout) {
    return playout->arrivals[(playout->arrival_count - 1) % WINDOW_ARRIVALS];
}

void playout_observe(Playout *playout, GameTime sent, Micros arrived_us) {
    if (playout->arrival_count > 0) {
        const Arrival newest = newest_arrival(playout);
        /* A repeat, or a snapshot that was overtaken, is not one that the clock had to wait for. */
        if (sent <= newest.sent) {
            return;
        }
        /* A stall ends in a burst. Only its last snapshot tells how slow the network is now. */
        if (arrived_us == newest.arrived_us) {
            playout->arrival_count--;
        }
    }
    playout->arrivals[playout->arrival_count++ % WINDOW_ARRIVALS] = (Arrival){sent, arrived_us};
}

/* The moment of a snapshot that would come at `now_us`, if it were as slow as the slowest in the
 * window. The window ends at the newest arrival, so that a silence does not empty it. */
static GameTime slowest_arriving(const Playout *playout, Micros now_us) {
    const Micros window_start_us = newest_arrival(playout).arrived_us - WINDOW_US;
    GameTime slowest = INT64_MAX;
    for (uint32_t i = 0; i < playout->arrival_count && i < WINDOW_ARRIVALS; i++) {
        const Arrival *arrival = &playout->arrivals[i];
        if (arrival->arrived_us >= window_start_us) {
            slowest = int_min(slowest, arrival->sent + (now_us - arrival->arrived_us));
        }
    }
    return slowest;
}

/* How far to move a clock in a frame, if at its normal speed it would end `behind_us` too late. */
static Micros steered_step(Micros elapsed_us, Micros behind_us) {
    if (int_abs(behind_us) > PLAYOUT_RESET_US) {
        return int_max(0, elapsed_us + behind_us);
    }
    const Micros limit_us = elapsed_us * MAX_STEER_PERCENT / 100;
    const Micros nudge_us = behind_us * int_min(elapsed_us, STEER_US) / STEER_US;
    return elapsed_us + int_clamp(nudge_us, -limit_us, limit_us);
}

GameTime playout_advance(Playout *playout, Micros now_us) {
    const GameTime target = slowest_arriving(playout, now_us) - playout->buffer_us;
    if (playout->is_running) {
        const Micros elapsed_us = now_us - playout->frame_us;
        playout->shown += steered_step(elapsed_us, target - (playout->shown + elapsed_us));
    } else {
        playout->shown = target;
        playout->is_running = true;
    }
    playout->frame_us = now_us;
    return playout->shown;
}
