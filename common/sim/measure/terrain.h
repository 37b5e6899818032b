/* How soon each joiner has the terrain, and whether it is the server's. */
#ifndef SIM_MEASURE_TERRAIN_H
#define SIM_MEASURE_TERRAIN_H

#include "sim/measure/tally.h"
#include "sim/truth.h"

/* A chunk that has changed more lately than this may differ: its edit can still be on the way. */
enum { EDIT_GRACE_TICKS = 2 * TICKS_PER_SECOND };

typedef enum {
    MILESTONE_PLAYING, /* its own tank is drawn, and it has the terrain nearby */
    MILESTONE_WHOLE,   /* it has every chunk */
    MILESTONE_COUNT,
} Milestone;

typedef struct {
    Micros started_us;
    Micros took_us[MILESTONE_COUNT]; /* 0 until it gets there */
    DigestTable digest_table;
} Joiner;

typedef struct {
    NodeSet joiners;        /* who are still running */
    Joiner of[MAX_PLAYERS]; /* by node */
} TerrainMeter;

void terrain_meter_observe(TerrainMeter *meter, const Truth *truth, const Frame *frame);

/* It is not known until every joiner has got there. */
Figure terrain_meter_slowest_ms(const TerrainMeter *meter, Milestone milestone);

/* Whether the joiner has this chunk, and it is not the server's nor excused. */
bool terrain_meter_differs(const Joiner *joiner, const Truth *truth, uint16_t chunk);

/* Those that differ or are missing, for all the joiners together. */
int64_t terrain_meter_count_wrong(const TerrainMeter *meter, const Truth *truth);

#endif
