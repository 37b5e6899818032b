/* The scenes, in the order of the lecture. Each starts with a fault showing, and has one switch
 * that changes it. */
#ifndef UI_DEMO_SCENES_H
#define UI_DEMO_SCENES_H

#include "sim/script.h"
#include "ui/demo/faults.h"
#include "ui/demo/settings.h"
#include "ui/theatre/meters.h"

typedef struct {
    const char *name, *title;
    uint8_t lab;

    Settings settings;
    SwitchId cure;
    Script blue, orange;
    bool has_far_player; /* Green joins, and the sliders are for Green's links alone */
    bool clients_cheat;
    bool chats;

    NodeId panes[2];
    uint8_t compared;      /* the pane that a comparison shows */
    bool needs_both_panes; /* so the lecture shows the cure in place of the fault, not beside it */
    uint32_t overlays;
    MeterId meters[METERS]; /* the cure changes the first */

    FaultSpotter fault;
    Micros linger_us; /* the lecture stops this long after the fault is spotted */
    const char *watch, *question, *answer;
} Scene;

enum { SCENE_COUNT = 14 };

extern const Scene scenes[SCENE_COUNT];

/* Returns NULL if there is none of that name. */
const Scene *scene_find(const char *name);

#endif
