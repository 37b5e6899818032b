/* The moments at which a lecture stops to ask the room. Each says whether its fault can be seen in
 * `still`, which follows `before`. */
#ifndef UI_DEMO_FAULTS_H
#define UI_DEMO_FAULTS_H

#include "ui/reel/still.h"

/* The players' nodes. */
enum { BLUE, ORANGE, GREEN };

typedef bool (*FaultSpotter)(const Still *before, const Still *still);

bool fault_shot_is_disputed(const Still *before, const Still *still);
bool fault_hit_behind_cover(const Still *before, const Still *still);
bool fault_shot_is_lost(const Still *before, const Still *still);
bool fault_blue_waits(const Still *before, const Still *still);
bool fault_screens_have_parted(const Still *before, const Still *still);
bool fault_only_blue_moves(const Still *before, const Still *still);
bool fault_keys_do_nothing(const Still *before, const Still *still);
bool fault_snapshot_is_missed(const Still *before, const Still *still);
bool fault_grenade_lags(const Still *before, const Still *still);
bool fault_guess_overshoots(const Still *before, const Still *still);
bool fault_blue_is_inside_orange(const Still *before, const Still *still);
bool fault_picture_stalls(const Still *before, const Still *still);

bool fault_horde_is_astray(const Still *before, const Still *still);
bool fault_orange_has_no_ground(const Still *before, const Still *still);
bool fault_orange_is_seen_late(const Still *before, const Still *still);
bool fault_blue_has_just_pressed(const Still *before, const Still *still);

#endif
