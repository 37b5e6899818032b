/* The scripts that tanks follow in the lecture. */
#ifndef UI_DEMO_PARTS_H
#define UI_DEMO_PARTS_H

#include "sim/script.h"

/* Drives from one end of its lane to the other, and back. */
Command part_shuttle(const Cue *cue);

/* Stands, drives, stands and reverses, so that each start and stop can be watched for. */
Command part_stop_and_go(const Cue *cue);

/* The same, with one tap of the trigger at each stop. */
Command part_stop_and_shoot(const Cue *cue);

/* Changes direction every moment or so, and throws grenades at a wall. */
Command part_zigzag(const Cue *cue);

/* Drives into the nearest enemy, backs off, and does it again. */
Command part_ram(const Cue *cue);

/* Drives to the middle of the map whenever it is not there. */
Command part_hold_ground(const Cue *cue);

/* These stand still, and fire the railgun at the enemy on their screen: as it crosses the middle
 * of the map, or just as it is about to reach cover. */
Command part_sniper(const Cue *cue);
Command part_late_sniper(const Cue *cue);

/* Fires the railgun straight ahead, at nothing, once the enemy is behind cover. */
Command part_blind_sniper(const Cue *cue);

/* For the wilds: drives in a wide circle, and sweeps it with each weapon in turn. */
Command part_hunt(const Cue *cue);

#endif
