/* The labs of the course, and the files that students write for them. */
#ifndef GRADER_COURSE_LABS_H
#define GRADER_COURSE_LABS_H

#include "sim/measure/measures.h"

/* Lab N is graded at stage N. */
enum { LAB_COUNT = STAGE_COUNT };

/* Bit N is set if lab N is in the set. */
typedef uint32_t LabSet;
#define LAB(lab) (UINT32_C(1) << (lab))
enum { ALL_LABS = (1 << LAB_COUNT) - 1 };

static inline bool labs_have(LabSet labs, uint8_t lab) {
    return (labs & LAB(lab)) != 0;
}

typedef enum {
    MODULE_PING,
    MODULE_BROADCAST,
    MODULE_LOCKSTEP,
    MODULE_CONNECTION,
    MODULE_AUTHORITY,
    MODULE_INTERPOLATION,
    MODULE_EXTRAPOLATION,
    MODULE_PREDICTION,
    MODULE_RELIABILITY,
    MODULE_COMPENSATION,
    MODULE_DELTA,
    MODULE_RELEVANCE,
    MODULE_TRANSFER,
    MODULE_MESH,
    MODULE_ROLLBACK,
    MODULE_COUNT,
} ModuleId;

/* Bit N is set if module N is in the set. */
typedef uint32_t ModuleSet;
#define MODULE(module) (UINT32_C(1) << (module))
enum { CORE_MODULES = (2 << MODULE_COMPENSATION) - 1, ALL_MODULES = (1 << MODULE_COUNT) - 1 };

typedef struct {
    const char *name; /* its file is this with ".c" */
    uint8_t lab;
    ModuleSet relies_on; /* the earlier modules without which its checks cannot pass */
} Module;

typedef struct {
    const char *name;
    const char *folder;
    ModuleSet uses; /* every module that its stage runs */
    MeasureId fixes;
    const char *lesson; /* what the tour says of that stage */
} Lab;

const Lab *lab_get(uint8_t lab);
const Module *module_get(ModuleId module);

/* The modules that are written for one lab. */
ModuleSet lab_modules(uint8_t lab);

/* Reads a lab's number, name or folder, or a range such as "0-3". Anything else is no labs. */
LabSet labs_named(const char *word);

#endif
