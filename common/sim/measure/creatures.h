/* How well each screen shows the horde. relevance.h says what "in place" and "right" mean. */
#ifndef SIM_MEASURE_CREATURES_H
#define SIM_MEASURE_CREATURES_H

#include "sim/measure/tally.h"
#include "sim/truth.h"

/* A screen is not measured for this long after its tank has appeared somewhere new. */
#define CREATURES_GRACE_US (1500 * MILLISECOND)

typedef enum {
    FLAW_NONE,
    FLAW_MISSING,
    FLAW_GHOST, /* it is on the screen, and is really off it */
    FLAW_ASTRAY,
    FLAW_TRAITS,
    FLAW_ACTION,
    FLAW_FRAME,
} CreatureFlaw;

/* One creature, on one screen. */
typedef struct {
    CreatureFlaw flaw;
    NodeId node;
    uint16_t id;
    Micros at_us, for_us;
    SeenCreature drawn, real;
    int32_t distance; /* from the player's tank to where it really is */
} DrawError;

typedef struct {
    bool has_tank;
    uint8_t life;
    Micros since_us;                /* of that life */
    Micros right_us[MAX_CREATURES]; /* when each was last right, or did not matter */
} HordeScreen;

typedef struct {
    HordeScreen screens[MAX_PLAYERS]; /* by node */
    int64_t frames, in_view;
    Share in_place;
    int64_t flaws[FLAW_FRAME + 1];
    DrawError worst; /* the one that lasted longest */

    /* Of the creatures in place that have been doing one thing for a while. */
    Share in_step;
    /* Corpses that came on to a screen which had shown them before. */
    int64_t corpses_revisited;
    bool has_lain[MAX_PLAYERS][MAX_CREATURES];
    bool was_drawn[MAX_PLAYERS][MAX_CREATURES];
    DrawError replay; /* the first corpse that was drawn further back in its death than it was */
} CreaturesMeter;

void creatures_observe(CreaturesMeter *meter, const Truth *truth, const Frame *frame);

#endif
