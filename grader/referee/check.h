/* A check is a scenario, and the judges that it must satisfy. Each lab's are in lab_N.c. */
#ifndef GRADER_REFEREE_CHECK_H
#define GRADER_REFEREE_CHECK_H

#include "grader/course/labs.h"
#include "grader/referee/review.h"

/* Returns whether the match passes. If not, it has worded a finding. */
typedef bool (*Judge)(Review *review);

/* The start of a scenario in the open, where nobody runs out of ammunition. */
#define RANGE(count, seconds)                                                                      \
    .players = (count), .duration_us = (seconds)*SECOND, .rules = {MAP_RANGE, .endless_ammo = true}

/* Two good links. No check plays on a preset but `perfect`, since a long tail would let chance
 * decide a mark. */
#define NEXT_DOOR "delay 1ms 0.5ms in-order"
#define NEAR "delay 7ms 1ms in-order"

enum { MAX_JUDGES = 4, MAX_CHECKS = 15, LAB_POINTS = 100 };

typedef struct {
    const char *id;
    const char *name;
    uint8_t points;
    const char *needs; /* the id of an earlier check, without which this one is skipped */
    ModuleId module;   /* the one that it gives points for */
    uint8_t part;      /* of the handout, or 0 */

    Scenario scenario; /* the stage is filled in */
    bool sanitized;

    /* The scenario is played this many times, or once if 0. `vary` may change it before each. */
    uint8_t rounds;
    void (*vary)(Scenario *scenario, uint8_t round, Random *random);

    /* Before any judge, the truth must have found no violation. This replaces the usual cause. */
    const char *violation_cause;
    Judge judges[MAX_JUDGES];
} Check;

/* Where in a check's matches something happened. */
typedef struct {
    uint8_t round;
    Micros at_us;
    NodeId node;     /* or NO_NODE */
    PlayerId player; /* the tank that it is about, or NO_PLAYER */
} FailureLocation;

typedef struct Checks {
    const Check *list;
    size_t count;
} Checks;

#define ROW(number, ...) extern const Checks lab_##number##_checks;
STAGE_LIST(ROW)
#undef ROW

Checks checks_of_lab(uint8_t lab);

/* Finds a lab's check by its id or its name, or returns NULL. */
const Check *check_find(uint8_t lab, const char *id_or_name);

#endif
