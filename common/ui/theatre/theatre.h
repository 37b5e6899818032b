/* The view that demos and replays share: panes, the timeline and the meters, and control of time.
 * It leaves THEATRE_FOOT for its owner to fill. */
#ifndef UI_THEATRE_THEATRE_H
#define UI_THEATRE_THEATRE_H

#include "ui/draw/camera.h"
#include "ui/draw/lettering.h"
#include "ui/reel/reel.h"
#include "ui/theatre/meters.h"

#define THEATRE_FOOT ((Area){15, 622, 1250, 92})

typedef struct {
    Reel *reel;
    /* With a second reel, one pane of each is shown, under these labels. */
    Reel *rival;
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
} Theatre;

void theatre_handle(Theatre *theatre, const SDL_Event *event);

/* It stops at the last moment. */
void theatre_advance(Theatre *theatre, Micros elapsed_us);

void theatre_draw(Theatre *theatre, Canvas *canvas, const char *title, const char *detail);

/* If the keys have been asked for, covers the canvas with these and the theatre's own. */
void theatre_draw_keys(const Theatre *theatre, Canvas *canvas, const KeyHelp *owners);

/* Finds where a tank is drawn, in the pane under `mouse` or else the first. */
bool theatre_find_tank(Theatre *theatre, PlayerId player, Point mouse, Point *place);

#endif
