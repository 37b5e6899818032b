#include "ui/reel/reel.h"

#include "base/integers.h"

#include <stdlib.h>
#include <string.h>

enum { STILLS_KEPT = 360 };

/* Making a still costs more than playing its frame. On the way to a far moment, only this many are
 * made. */
enum { STILLS_BEFORE_A_LEAP = 90 };

struct Reel {
    FrameSource source;
    Problem problem;
    Measures *measures; /* NULL until the source has been rewound */
    bool has_ended;
    int64_t oldest, count; /* the stills are of frames `oldest` to `count` - 1 */
    Still current;
    Journeys journeys;
    Still stills[STILLS_KEPT];
    Expanse *expanses; /* for all of those, in a match that has a horde or a land */
};

Reel *reel_create(FrameSource source) {
    Reel *reel = calloc(1, sizeof *reel);
    if (reel != NULL) {
        reel->source = source;
    }
    return reel;
}

void reel_destroy(Reel *reel) {
    if (reel != NULL) {
        measures_destroy(reel->measures);
        free(reel->expanses);
        free(reel);
    }
}

static bool share_out_expanses(Reel *reel) {
    const Truth *truth = reel->measures->truth;
    const bool is_wild = truth->wilds.horde != NULL || truth->wilds.land != NULL;
    const NodeSet screens = is_wild ? run_players(&truth->info) | NODE(TRUTH_SCREEN) : 0;
    free(reel->expanses);
    reel->expanses =
        is_wild ? calloc((STILLS_KEPT + 1) * (size_t)__builtin_popcount(screens), sizeof(Expanse))
                : NULL;
    Expanse *next = reel->expanses;
    for (size_t i = 0; i <= STILLS_KEPT; i++) {
        Still *still = i < STILLS_KEPT ? &reel->stills[i] : &reel->current;
        for (NodeId node = 0; node < MAX_NODES; node++) {
            still->expanses[node] = next != NULL && nodes_have(screens, node) ? next++ : NULL;
        }
    }
    return !is_wild || reel->expanses != NULL;
}

static bool start_again(Reel *reel) {
    reel_forget(reel, -1);
    reel->problem = (Problem){""};
    reel->has_ended = false;
    reel->oldest = 0;
    reel->count = 0;
    memset(&reel->current, 0, sizeof reel->current);
    memset(&reel->journeys, 0, sizeof reel->journeys);
    const RunInfo *info = reel->source.rewind(reel->source.context, &reel->problem);
    reel->measures = info != NULL ? measures_create(info) : NULL;
    if (reel->measures != NULL && !share_out_expanses(reel)) {
        reel_forget(reel, -1);
    }
    reel->has_ended = reel->measures == NULL;
    return reel->measures != NULL || (info != NULL && problem_set(&reel->problem, "out of memory"));
}

static void keep_still(Reel *reel) {
    Still *still = &reel->stills[(reel->count - 1) % STILLS_KEPT];
    still_develop(still, &reel->current, reel->measures);
    still->shots_lost = reel->journeys.shots_lost;
    reel->oldest = int_clamp(reel->oldest, reel->count - STILLS_KEPT, reel->count - 1);
}

static void wind_on(Reel *reel, int64_t wanted) {
    const Frame *frame = reel->source.next(reel->source.context, &reel->problem);
    if (frame == NULL) {
        reel->has_ended = true;
        if (reel->count > 0) {
            keep_still(reel);
        }
        return;
    }
    measures_observe(reel->measures, frame);
    still_follow(&reel->current, reel->measures->truth, frame);
    journeys_observe(&reel->journeys, reel_info(reel), frame);
    reel->count++;
    if (reel->count + STILLS_BEFORE_A_LEAP > wanted) {
        keep_still(reel);
    } else {
        reel->oldest = reel->count;
    }
}

const Still *reel_seek(Reel *reel, Micros at_us) {
    const bool is_stale =
        reel->measures == NULL ? !reel->has_ended : at_us / reel_info(reel)->step_us < reel->oldest;
    if ((is_stale && !start_again(reel)) || reel->measures == NULL) {
        return NULL;
    }
    const int64_t wanted = int_max(at_us, 0) / reel_info(reel)->step_us;
    while (reel->count <= wanted && !reel->has_ended) {
        wind_on(reel, wanted);
    }
    return reel->count > 0 ? &reel->stills[int_min(wanted, reel->count - 1) % STILLS_KEPT] : NULL;
}

void reel_forget(Reel *reel, Micros after_us) {
    if (after_us < 0 || reel->current.now_us > after_us) {
        measures_destroy(reel->measures);
        reel->measures = NULL;
        reel->has_ended = false;
    }
}

const RunInfo *reel_info(const Reel *reel) {
    return &reel->measures->truth->info;
}

const Journeys *reel_journeys(const Reel *reel) {
    return &reel->journeys;
}

const char *reel_problem(const Reel *reel) {
    return reel->problem.text;
}
