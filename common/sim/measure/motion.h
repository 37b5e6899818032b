/* How other players' tanks look: how old, how far from the truth, and how smooth. */
#ifndef SIM_MEASURE_MOTION_H
#define SIM_MEASURE_MOTION_H

#include "sim/measure/tally.h"
#include "sim/truth.h"

typedef struct {
    bool shown;
    Micros at_us;
    Vec position;
    uint8_t spawns;
} LastDrawn;

typedef struct {
    Durations age;
    Durations age_of[MAX_PLAYERS]; /* by the node that is looking */
    int64_t error_sum, error_count;
    Share frozen;
    LastDrawn last[MAX_PLAYERS][MAX_PLAYERS]; /* by node, then by tank */
} MotionMeter;

void motion_observe(MotionMeter *meter, const Truth *truth, const Frame *frame);

/* Adds one frame of one screen to `frozen`, and updates what that screen has `drawn`. Returns
 * the tanks that were frozen. */
PlayerSet motion_count_frozen(Share *frozen, LastDrawn drawn[MAX_PLAYERS], const Truth *truth,
                              const View *view, Micros now_us);

/* A tank at one moment, which may lie between two ticks. */
typedef struct {
    const Tank *tank; /* at the tick before */
    Vec position;
    Vec motion;   /* over the tick that led up to that moment; zero across a respawn */
    Micros at_us; /* when the game got to that moment */
} TruePose;

/* Returns false if there was no such tank then, or the moment is not known. */
bool motion_true_pose(const Truth *truth, PlayerId player, GameTime when, TruePose *pose);

#endif
