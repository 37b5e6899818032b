/* The switches and sliders, as they are drawn and worked. */
#ifndef UI_DEMO_CONTROL_PANEL_H
#define UI_DEMO_CONTROL_PANEL_H

#include "ui/demo/scenes.h"

/* All zeros is untouched. */
typedef struct {
    bool is_dragging;
    SliderId dragged;
} ControlPanel;

/* Changes `settings` as the event asks. Returns the switch that it toggled, or SWITCH_COUNT. */
SwitchId control_panel_handle(ControlPanel *control_panel, const SDL_Event *event,
                              const Scene *scene, Settings *settings);

/* The switch that is `subject` is picked out. */
void control_panel_draw(Canvas *canvas, const Scene *scene, Settings settings, SwitchId subject);

#endif
