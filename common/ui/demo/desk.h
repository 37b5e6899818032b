/* The switches and sliders, as they are drawn and worked. */
#ifndef UI_DEMO_DESK_H
#define UI_DEMO_DESK_H

#include "ui/demo/scenes.h"

/* All zeros is untouched. */
typedef struct {
    bool is_dragging;
    SliderId dragged;
} Desk;

/* Changes `settings` as the event asks. Returns the switch that it toggled, or SWITCH_COUNT. */
SwitchId desk_handle(Desk *desk, const SDL_Event *event, const Scene *scene, Settings *settings);

/* The switch that is `subject` is picked out. */
void desk_draw(Canvas *canvas, const Scene *scene, Settings settings, SwitchId subject);

#endif
