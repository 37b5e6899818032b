/* All that can be drawn of one frame of a match. */
#ifndef UI_REEL_STILL_H
#define UI_REEL_STILL_H

#include "game/pose.h"
#include "sim/measure/measures.h"
#include "ui/draw/effects.h"
#include "ui/reel/backstage.h"
#include "ui/reel/expanse.h"

/* A dedicated server has no screen, so its place holds the truth, at every stage. */
enum { TRUTH_SCREEN = SERVER_NODE };

typedef struct {
    View view;
    Effects effects;
    bool is_running;
    Command keys;
    Readout readout;
    Backstage backstage;
    Figure input_delay_ms;
} Screen;

/* The last railgun shot that a server judged. */
typedef struct {
    Micros at_us; /* 0 if there has been none */
    PlayerId shooter, victim;
    Micros rewound_us; /* to the moment that the shooter claimed, within the cap */
    PlayerSet boxed;
    Pose boxes[MAX_PLAYERS]; /* the other tanks, as they were then */
} Verdict;

typedef struct {
    Micros now_us;
    Screen screens[MAX_NODES]; /* only those of the match's players, and the truth, mean anything */
    Expanse *expanses[MAX_NODES]; /* for the same screens; the reel owns them, and may have none */
    Verdict verdict;
    Figure measures[MEASURE_COUNT];
    int64_t disputed_shots, hits_behind_cover, shots_lost;
} Still;

/* Brings the pictures up to a frame, which the truth has been shown. It starts as zeros. */
void still_follow(Still *still, const Truth *truth, const Frame *frame);

/* Makes `copy` of a still, with the measures as they are now. */
void still_develop(Still *copy, const Still *still, const Measures *measures);

#endif
