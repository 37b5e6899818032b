/* What a pane can show on top of a player's picture, to explain it. */
#ifndef UI_INSPECTOR_OVERLAYS_H
#define UI_INSPECTOR_OVERLAYS_H

#include "ui/draw/camera.h"
#include "ui/playback/frame_state.h"

/* A set of overlays is these, joined with |. */
enum {
    OVERLAY_GHOST = 1 << 0,    /* where each tank really is */
    OVERLAY_BUFFER = 1 << 1,   /* the snapshots that other tanks are drawn from */
    OVERLAY_PATH = 1 << 2,     /* from the last snapshot to where a thing has been extrapolated */
    OVERLAY_INPUTS = 1 << 3,   /* the commands that are replayed after each snapshot */
    OVERLAY_REWIND = 1 << 4,   /* the hit boxes that a shot met, as seen and as judged */
    OVERLAY_PRIORITY = 1 << 5, /* each creature's priority, and the time between its updates */
};

void overlays_draw(Canvas *canvas, Camera camera, const FrameState *frame_state, NodeId node,
                   uint32_t overlays);

#endif
