/* Lab 4: draw the world a little in the past, between two snapshots that have both come.
 *
 * The glue gives every snapshot to playout_observe, and each entity in it to that entity's Track.
 * Snapshots can be lost, come twice, and come out of order. In each frame it asks playout_advance
 * which moment to draw, and then asks each track what its entity looked like at that moment. */
#ifndef NETCODE_INTERPOLATION_H
#define NETCODE_INTERPOLATION_H

#include "game/pose.h"
#include "game/projectile.h"
#include "game/tick.h"

/* The pose that lies `part` / `whole` of the way from one to the other, to within a unit and a
 * step. Positions go in a straight line, and angles turn the short way round. `whole` is from 1 to
 * 2^40, and `part` from 0 to `whole`. Labs 5, 6 and 8 use this too. */
Pose pose_blend(Pose from, Pose to, int64_t part, int64_t whole);

/* What one snapshot says about one entity. */
typedef struct {
    Tick tick;    /* never 0 */
    bool exists;  /* if false, the rest means nothing */
    uint8_t life; /* changes when a tank respawns, or another projectile takes the slot */
    Pose pose;
    union {
        Tank tank;
        Projectile projectile;
    } state; /* everything about it; a track only carries this along */
} Sample;

/* An entity at one moment. */
typedef struct {
    Pose pose;
    Sample from;   /* the newest sample at or before that moment */
    Tick to;       /* the tick of the sample that `pose` is on its way to, or else from.tick */
    bool underrun; /* the track has no sample at all after that moment */
} Blend;

/* A track must remember at least this many samples: those with the highest ticks. */
enum { TRACK_SAMPLES = 32 };

/* The recent samples of one entity. */
typedef struct Track Track;

/* Returns NULL if memory runs out. */
Track *track_create(void);
void track_destroy(Track *track);

/* Keeps a copy. A second sample for the same tick changes nothing. */
void track_add(Track *track, const Sample *sample);

/* Finds the entity at `when`, which can be any moment, a negative one too.
 *
 * Returns false if there is no sample at or before `when`, or the newest of them does not exist.
 * If the next sample after `when` exists and has the same life, the pose is the blend of the two,
 * however far apart they are. Otherwise the entity stays as `from` has it. */
bool track_blend(const Track *track, GameTime when, Blend *blend);

/* A clock that is further than this from where it should be may jump forward, or stand still. */
#define PLAYOUT_RESET_US (250 * MILLISECOND)

/* Decides which moment of the game is on the screen. */
typedef struct Playout Playout;

/* `interval_us` is the time between two snapshots. Returns NULL if memory runs out. */
Playout *playout_create(Micros interval_us);
void playout_destroy(Playout *playout);

/* A snapshot of the moment `sent` came at `arrived_us`, by this peer's clock. */
void playout_observe(Playout *playout, GameTime sent, Micros arrived_us);

/* The moment to draw in the frame at `now_us`. It is first called after the first snapshot.
 *
 * - It never goes back.
 * - It runs at 75% to 125% of the speed of `now_us`, unless it is PLAYOUT_RESET_US out.
 * - It keeps running when snapshots stop coming. Lab 5 counts on that.
 * - It stays far enough behind the snapshots to bridge one that is lost, and no further than 3.5
 *   intervals plus the jitter. It has 2 s to get there at the start, and 4 s after any change.
 *   That is measured from when a snapshot comes on average, and the jitter is the most that one
 *   comes before or after that.
 *
 * This holds from 20 to 240 frames a second, with 1 to 12 ticks between snapshots, and on a server
 * that has been up for a year. */
GameTime playout_advance(Playout *playout, Micros now_us);

#endif
