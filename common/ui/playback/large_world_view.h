/* What one screen shows of the horde and terrain. It is big, so only a large-map match has any. */
#ifndef UI_PLAYBACK_LARGE_WORLD_VIEW_H
#define UI_PLAYBACK_LARGE_WORLD_VIEW_H

#include "netcode/relevance.h"
#include "sim/truth.h"

typedef struct {
    DigestTable digest_table;
    SeenHorde horde;
    /* For each creature in that list, where it really was at that moment. */
    Vec places[MAX_CREATURES];
    /* By number. The truth's screen has them, and they are for the player in seat 0. */
    PriorityDebug priority_debugs[MAX_CREATURES];
} LargeWorldView;

/* Brings a player's up to a step of theirs. */
void large_world_view_follow_player(LargeWorldView *large_world_view, const Truth *truth,
                                    const PeerOutput *output);

/* The truth's has the creatures that are near any tank. */
void large_world_view_follow_truth(LargeWorldView *large_world_view, const Truth *truth,
                                   const Frame *frame);

/* It copies only what the stage uses. */
void large_world_view_copy(LargeWorldView *copy, const LargeWorldView *large_world_view,
                           uint8_t stage);

#endif
