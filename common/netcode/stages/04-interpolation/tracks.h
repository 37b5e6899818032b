/* Lab 4 at work: a playout clock, and a track for each tank. Both remote views use this. */
#ifndef NETCODE_STAGES_04_INTERPOLATION_TRACKS_H
#define NETCODE_STAGES_04_INTERPOLATION_TRACKS_H

#include "netcode/interpolation.h"
#include "netcode/peer/peer.h"

typedef struct {
    Playout *playout;
    Micros view_ahead_us;
    Track *tanks[MAX_PLAYERS];
    PlayerSet seen; /* those who have been in any snapshot; the other tracks are left alone */
} Tracks;

/* Returns false if memory runs out. It must be closed either way. */
bool tracks_open(Tracks *tracks, const MatchConfig *match);
void tracks_close(Tracks *tracks);

void tracks_observe(Tracks *tracks, const World *world, Micros arrived_us);

/* Replaces the tanks of `view`, leaves the blend of each in `blends`, and says what was drawn. */
ViewTime tracks_draw(Tracks *tracks, Micros now_us, View *view, Blend blends[MAX_PLAYERS]);

/* The moment that a blend depicts. An entity that is not on its way anywhere is still at its
 * sample. */
GameTime blend_moment(const Blend *blend, GameTime when);

#endif
