/* Lab 8: the server judges a railgun shot against what its shooter saw, within reason.
 *
 * The glue calls history_record after each tick. When the authority asks for a verdict, before it
 * plays the next tick, the glue calls history_clamp_view_time and gives the answer to
 * history_trace. "The present" below is the moment of the last tick recorded. */
#ifndef NETCODE_COMPENSATION_H
#define NETCODE_COMPENSATION_H

#include "game/weapon.h"
#include "netcode/formats.h"
#include "netcode/interpolation.h"

enum {
    /* A history must remember this many ticks: enough for the longest rewind, and the longest path.
     */
    HISTORY_TICKS = 128,
    /* The two ends of a path are at most this many snapshot intervals apart. */
    MAX_PATH_INTERVALS = 4,
};

/* For jitter, frames, and the copies of a command that were lost before one got through. */
#define VIEW_TIME_TOLERANCE_US (100 * MILLISECOND)

typedef struct {
    Micros interval_us;   /* between two snapshots: at most 200 ms */
    Micros max_rewind_us; /* the cap: at most a second */
} HistoryConfig;

/* Where each tank was in the last two seconds. */
typedef struct History History;

/* Returns NULL if memory runs out. `config` does not outlive the call. */
History *history_create(const HistoryConfig *config);
void history_destroy(History *history);

/* Each world is one tick after the last, from any tick: the server may have been up for days. No
 * tank counts as alive before the first. */
void history_record(History *history, const World *world);

/* What the server knows of a shot, without taking the client's word. */
typedef struct {
    GameTime arrived;     /* the present, when its command first came */
    Micros round_trip_us; /* to that client, by the server's own pings; 0 until they tell */
} ShotTiming;

/* Decides what the shooter may have seen. A claim comes from a stranger: its ticks can be anything,
 * and its moment anything from 0 to 2^50.
 *
 * The earliest valid moment is the latest of these three:
 * - arrived - round trip - 3.5 intervals - VIEW_TIME_TOLERANCE_US;
 * - the present - max_rewind_us;
 * - tick 1.
 *
 * A claim is returned as it is if its moment is from that earliest one to the present, and its path
 * makes sense: 1 <= from < to, the moment is from one to the other, `to` is not after the present,
 * and they are at most MAX_PATH_INTERVALS apart.
 *
 * Any other is clamped, never refused. Its moment becomes the nearest valid one, and its
 * path runs from tick_at of that moment to the next tick. At the present, both ends are the
 * present. */
ViewTime history_clamp_view_time(const History *history, ViewTime claim, ShotTiming timing);

/* Whom the beam hits, as railgun_trace says it, with the other tanks where `view_time` has them:
 * each is the pose_blend of its poses at the two ends of the path. `view_time` is from
 * history_clamp_view_time, and `world` is the present.
 *
 * The shooter and the terrain stay in the present. A tank is not there to be hit unless it is alive
 * now, and was alive in this same life at the start of the path. A new life changes `spawns`, which
 * wraps, and a new round begins one without a death. */
PlayerId history_trace(const History *history, const World *world, PlayerId shooter, Angle aim,
                       ViewTime view_time);

#endif
