/* The view that demos and replays share: panes, the timeline and the meters, and control of time.
 * It leaves INSPECTOR_FOOT for its owner to fill. */
#ifndef UI_INSPECTOR_INSPECTOR_H
#define UI_INSPECTOR_INSPECTOR_H

#include "ui/draw/camera.h"
#include "ui/draw/text.h"
#include "ui/inspector/meters.h"
#include "ui/playback/replay_buffer.h"

#define INSPECTOR_FOOT ((Area){15, 622, 1250, 92})

typedef struct {
    ReplayBuffer *replay_buffer;
    /* With a second replay buffer, one pane of each is shown, under these labels. */
    ReplayBuffer *comparison;
    uint8_t compared; /* which of the two panes */
    char labels[2][48];

    NodeId panes[2]; /* a player's node, or TRUTH_SCREEN */
    bool shows_three;
    uint32_t overlays;
    PlayerId marked;
    MeterId meters[METERS];

    Micros first_us, last_us, now_us;
    Micros marked_us; /* a moment to flag on the bar, or 0 */
    bool is_paused;
    uint8_t slowness; /* each one halves the speed */
    bool is_scrubbing, shows_keys;
} Inspector;

void inspector_handle(Inspector *inspector, const SDL_Event *event);

/* It stops at the last moment. */
void inspector_advance(Inspector *inspector, Micros elapsed_us);

void inspector_draw(Inspector *inspector, Canvas *canvas, const char *title, const char *detail);

/* If the keys have been asked for, covers the canvas with these and the inspector's own. */
void inspector_draw_keys(const Inspector *inspector, Canvas *canvas, const KeyHelp *owners);

/* Finds where a tank is drawn, in the pane under `mouse` or else the first. */
bool inspector_find_tank(Inspector *inspector, PlayerId player, Point mouse, Point *place);

#endif
