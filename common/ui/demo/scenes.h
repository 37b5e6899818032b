/* The scenes, in the order of the lecture. Each starts with a fault showing, and has one switch
 * that changes it. */
#ifndef UI_DEMO_SCENES_H
#define UI_DEMO_SCENES_H

#include "sim/script.h"
#include "ui/demo/faults.h"
#include "ui/demo/settings.h"
#include "ui/inspector/meters.h"

/* How the lecture shows an answer. */
typedef enum {
    FIX_BESIDE,   /* the switch off and on, side by side */
    FIX_IN_PLACE, /* with the switch toggled, where the point takes both panes */
    FIX_PLAYS_ON, /* in slow motion, where the answer is what happens next */
} FixStaging;

typedef struct {
    const char *name, *title;
    uint8_t lab;

    Settings settings;
    SwitchId fix;
    Script blue, orange;
    bool has_far_player; /* Green joins, and the sliders are for Green's links alone */
    bool clients_cheat;
    bool chats;
    bool are_neighbours;    /* the sliders are for the server's links alone */
    const char *bottleneck; /* netem's words to add for the server's packets, or NULL */
    Micros orange_joins_us; /* or 0, to be there from the start */

    NodeId panes[2];
    uint8_t compared; /* the pane that a comparison shows */

    uint32_t overlays;
    MeterId meters[METERS]; /* the fix changes the first */

    FaultSpotter fault;
    Micros linger_us; /* the lecture stops this long after the fault is spotted */
    FixStaging staging;
    Micros fix_lag_us; /* its slide shows the fix this long after that */
    const char *watch, *question, *answer;
} Scene;

/* The electives' come last. */
enum { CORE_SCENES = 14, SCENE_COUNT = CORE_SCENES + 4 };

extern const Scene scenes[SCENE_COUNT];

/* Returns NULL if there is none of that name. */
const Scene *scene_find(const char *name);

#endif
