/* One playing of a scene with one set of settings.
 *
 * No technique has to be swapped in the middle of a match. When a setting changes, the match is
 * played again from its start, with the same seed and keys, up to the same moment. That takes less
 * than a blink, and the meters then show the new setting alone. */
#ifndef UI_DEMO_SCENE_RUN_H
#define UI_DEMO_SCENE_RUN_H

#include "sim/run.h"
#include "ui/demo/scenes.h"
#include "ui/playback/replay_buffer.h"

/* Before this everyone is joining, and nothing is shown. */
enum {
    SCENE_FIRST_TICK = 4 * TICKS_PER_SECOND,
    SCENE_TICKS = SCENE_FIRST_TICK + 60 * TICKS_PER_SECOND
};

/* The keys of a person who drives Blue in place of its script. */
typedef struct {
    bool is_driven[SCENE_TICKS + 1];
    Command keys[SCENE_TICKS + 1];
} InputRecording;

/* Set the first four members, and leave the rest as zeros. It must not be moved once open. */
typedef struct {
    HostMaker maker;
    uint64_t seed;
    const InputRecording *input_recording;
    FILE *recording; /* may be NULL; with one, the match must be played only once */

    ReplayBuffer *replay_buffer;
    const Scene *scene;
    Settings settings;
    Problem failure; /* the last fault of lab code, in any scene; or "" */

    char network[NETWORK_NAME_BYTES], bottleneck[2 * NETWORK_NAME_BYTES];
    Scenario scenario;
    RunInfo info;
    RunPlan plan;
    Fault fault;
    Run *run;
    Micros next_us;
} SceneRun;

/* Returns false if memory runs out. It must be set before its replay buffer is read. */
bool scene_run_open(SceneRun *scene_run);
void scene_run_close(SceneRun *scene_run);

void scene_run_set(SceneRun *scene_run, const Scene *scene, Settings settings);

/* Finds the first moment, after a few seconds of watching, at which the scene's fault is plain to
 * see. Returns false if there is none in the first half a minute. */
bool scene_run_find_fault(SceneRun *scene_run, Micros *at_us);

#endif
