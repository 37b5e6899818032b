/* Aims at the very edge of a hull, where a small error in a rewind changes the verdict. */
#ifndef GRADER_LABS_08_LAG_COMPENSATION_GRAZING_AIM_H
#define GRADER_LABS_08_LAG_COMPENSATION_GRAZING_AIM_H

#include "game/tank.h"

/* Swings out from the target's centre to one edge. Bit 0 of `choice` picks the side. The beam just
 * hits, or just misses if bit 1 is set. */
Angle aim_to_graze(Vec from, const Tank *target, uint32_t choice);

#endif
