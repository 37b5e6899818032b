/* Lab 6: move the player's own tank at once, by the server's rules, and correct it when the server
 * disagrees. To be right, the client has to run ahead of the server.
 *
 * Each step, the glue does this:
 *
 *     for each snapshot that came and is the newest yet:
 *         prediction_reconcile(prediction, &snapshot.world, self);
 *         input_clock_observe(clock, snapshot.acknowledgement);
 *     when = input_clock_advance(clock, now_us, extra_us);
 *     for each tick up to tick_at(when) + 1 that has no command yet:
 *         prediction_advance(prediction, the keys that are down now);
 *         input_clock_sent(clock, tick, now_us);
 *     draw prediction_tank at the pose that prediction_draw gives, and the prediction_shots.
 *
 * It gives no tick two commands, so if the clock goes back, the tank waits for it. If the clock
 * leaps ahead, the ticks between are predicted with the last keys held, and are not sent. The
 * prediction is always kept from 1 to PREDICTION_TICKS ticks ahead of the newest snapshot.
 *
 * The first snapshot can be of any tick: the server may have been up for days. */
#ifndef NETCODE_PREDICTION_H
#define NETCODE_PREDICTION_H

#include "game/match.h"
#include "netcode/authority.h"
#include "netcode/interpolation.h"

enum {
    PREDICTION_TICKS = COMMAND_HORIZON,
    /* An error larger than this is not hidden: the tank jumps to where it belongs. */
    PREDICTION_SNAP_DISTANCE = 3 * TILE,
    /* More than any gun can fire in PREDICTION_TICKS. */
    MAX_PREDICTED_SHOTS = 8,
};

/* A smaller error must have faded this long, in game time, after the snapshot that showed it, at
 * any frame rate. */
#define PREDICTION_SMOOTHING_US (500 * MILLISECOND)

typedef struct Prediction Prediction;

/* Returns NULL if memory runs out. The first call after this is to prediction_reconcile. */
Prediction *prediction_create(void);
void prediction_destroy(Prediction *prediction);

/* Predicts the tick after the newest one, which is that of the last command or of the last
 * snapshot, whichever is later. A tank that is alive in a match that is live does weapon_work and
 * then tank_drive, with the match and the terrain of the last snapshot. Any other stays as it is.
 * Nothing else is predicted: not bumps, hits, pick-ups or respawns. */
void prediction_advance(Prediction *prediction, Command command);

/* Starts again from the tank of `self` in `world`, and predicts every later tick that has a command
 * once more. Each world has a later tick than the one before, and has that tank. */
void prediction_reconcile(Prediction *prediction, const World *world, PlayerId self);

/* The tank at the newest tick, with no error hidden. */
Tank prediction_tank(const Prediction *prediction);

/* Finds the pose to draw at `when`, which lies between the newest tick and the one before, and
 * never goes back. It is the blend of those two predictions, plus any error that is being hidden.
 * Returns true. The starter returns false, and has the tank drawn from the snapshots instead.
 *
 * When a snapshot moves the prediction, position and hull go over bit by bit: no frame of a
 * thirtieth of a second or less closes more than half of the gap that it opened. But if the gap is
 * over PREDICTION_SNAP_DISTANCE, or the tank has respawned, it closes at once. You may count what
 * is left of earlier gaps towards that distance, or not. A snapshot that is beyond the newest tick
 * may be treated either way. */
bool prediction_draw(Prediction *prediction, GameTime when, Pose *pose);

/* A shell or grenade as projectile_launch gives it, from the tank as weapon_work left it. */
typedef struct {
    Tick tick; /* the one before that of its command: it first flies in the next */
    Projectile projectile;
} PredictedShot;

/* Lists the projectiles that the prediction fires after the newest snapshot, and returns how many.
 * The glue draws them beside those of that snapshot, so no shot may be in both. */
uint8_t prediction_shots(const Prediction *prediction, PredictedShot shots[MAX_PREDICTED_SHOTS]);

/* Decides how far ahead of the server the client runs. */
typedef struct InputClock InputClock;

/* The first snapshot, of the moment `sent`, came at `arrived_us`. `round_trip_us` is a first guess.
 * Returns NULL if memory runs out. */
InputClock *input_clock_create(GameTime sent, Micros arrived_us, Micros round_trip_us);
void input_clock_destroy(InputClock *clock);

/* The command for `tick` leaves now. Ticks rise, and some may be left out. */
void input_clock_sent(InputClock *clock, Tick tick, Micros now_us);

/* The server says how early a command came. The same input ack can come many times. It may name a
 * tick that was never sent, such as 0, or one from long ago: remember 2 * PREDICTION_TICKS. */
void input_clock_observe(InputClock *clock, InputAck acknowledgement);

/* The moment that the client has got to. The command for tick T leaves once this reaches T - 1.
 *
 * Commands should reach the server in time, and on average no more than 3 ticks plus the jitter
 * early. The clock has 2 s to get there at the start, and 4 s after any change. In between changes
 * it runs at 75% to 125% of the speed of `now_us`, since the player sees it as their tank's speed.
 * After one it may jump either way, and must if it is seconds out. The end of a pause or of a
 * blackout counts as a change. All this holds at any frame rate from 20 to 240 a second.
 *
 * Run `extra_us` further ahead than that. It is 0 until lab 7, and changes from time to time. */
GameTime input_clock_advance(InputClock *clock, Micros now_us, Micros extra_us);

#endif
