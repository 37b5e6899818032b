/* The moments at which a lecture stops to ask the room. Each says whether its fault can be seen in
 * `frame_state`, which follows `before`. */
#ifndef UI_DEMO_FAULTS_H
#define UI_DEMO_FAULTS_H

#include "ui/playback/frame_state.h"

/* The players' nodes. */
enum { BLUE, ORANGE, GREEN };

typedef bool (*FaultSpotter)(const FrameState *before, const FrameState *frame_state);

bool fault_shot_is_disputed(const FrameState *before, const FrameState *frame_state);
bool fault_hit_behind_cover(const FrameState *before, const FrameState *frame_state);
bool fault_shot_is_lost(const FrameState *before, const FrameState *frame_state);
bool fault_blue_waits(const FrameState *before, const FrameState *frame_state);
bool fault_screens_have_parted(const FrameState *before, const FrameState *frame_state);
bool fault_only_blue_moves(const FrameState *before, const FrameState *frame_state);
bool fault_keys_do_nothing(const FrameState *before, const FrameState *frame_state);
bool fault_snapshot_is_missed(const FrameState *before, const FrameState *frame_state);
bool fault_grenade_lags(const FrameState *before, const FrameState *frame_state);
bool fault_guess_overshoots(const FrameState *before, const FrameState *frame_state);
bool fault_blue_is_inside_orange(const FrameState *before, const FrameState *frame_state);
bool fault_picture_stalls(const FrameState *before, const FrameState *frame_state);

bool fault_horde_is_astray(const FrameState *before, const FrameState *frame_state);
bool fault_orange_has_no_ground(const FrameState *before, const FrameState *frame_state);
bool fault_orange_is_seen_late(const FrameState *before, const FrameState *frame_state);
bool fault_blue_has_just_pressed(const FrameState *before, const FrameState *frame_state);

#endif
