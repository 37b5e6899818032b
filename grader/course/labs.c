#include "grader/course/labs.h"

#include "base/decimal.h"
#include "base/integers.h"

#include <string.h>

/* From 3 to 8, a stage runs every module up to its own, except lockstep. */
#define UP_TO(last) ((2 * MODULE(last) - 1) & ~MODULE(MODULE_LOCKSTEP))

#define STAGE_8 UP_TO(MODULE_COMPENSATION)

static const Module modules[MODULE_COUNT] = {
    [MODULE_PING] = {"ping", 0, 0},
    [MODULE_BROADCAST] = {"broadcast", 1, 0},
    [MODULE_LOCKSTEP] = {"lockstep", 2, 0},
    [MODULE_CONNECTION] = {"connection", 3, 0},
    [MODULE_AUTHORITY] = {"authority", 3, MODULE(MODULE_BROADCAST)},
    [MODULE_INTERPOLATION] = {"interpolation", 4, UP_TO(MODULE_AUTHORITY) & ~MODULE(MODULE_PING)},
    [MODULE_EXTRAPOLATION] = {"extrapolation", 5, UP_TO(MODULE_INTERPOLATION)},
    [MODULE_PREDICTION] = {"prediction", 6, UP_TO(MODULE_EXTRAPOLATION)},
    [MODULE_RELIABILITY] = {"reliability", 7, UP_TO(MODULE_PREDICTION)},
    [MODULE_COMPENSATION] = {"compensation", 8, UP_TO(MODULE_RELIABILITY)},
    [MODULE_DELTA] = {"delta", 9, STAGE_8},
    [MODULE_RELEVANCE] = {"relevance", 9, STAGE_8 | MODULE(MODULE_DELTA)},
    [MODULE_TRANSFER] = {"transfer", 10, STAGE_8},
    [MODULE_MESH] = {"mesh", 11, STAGE_8},
    [MODULE_ROLLBACK] = {"rollback", 12, MODULE(MODULE_LOCKSTEP)},
};

static const Lab course[LAB_COUNT] = {
    {"warmup", "00-warmup", MODULE(MODULE_PING), MEASURE_ROUND_TRIP,
     "There is no game yet: two peers measure how far apart they are."},
    {"broadcast", "01-broadcast", MODULE(MODULE_BROADCAST), MEASURE_VIEW_AGE,
     "You see the other tanks, but each peer has a world of its own."},
    {"lockstep", "02-lockstep", MODULE(MODULE_LOCKSTEP), MEASURE_DESYNCS,
     "All play the same game, but it waits for the slowest packet."},
    {"client-server", "03-client-server", UP_TO(MODULE_AUTHORITY), MEASURE_GAME_SPEED,
     "Nobody waits for anyone else, but motion stutters."},
    {"interpolation", "04-interpolation", UP_TO(MODULE_INTERPOLATION), MEASURE_FROZEN_FRAMES,
     "Motion is smooth, but a shell has hit you before it is drawn near you."},
    {"extrapolation", "05-extrapolation", UP_TO(MODULE_EXTRAPOLATION), MEASURE_SHELL_ERROR,
     "Shells are drawn where they are, but your keys take a round trip."},
    {"prediction", "06-prediction", UP_TO(MODULE_PREDICTION), MEASURE_INPUT_DELAY,
     "Your tank answers at once, but commands and events get lost."},
    {"packet-loss", "07-packet-loss", UP_TO(MODULE_RELIABILITY), MEASURE_EVENTS_LOST,
     "Nothing is lost, but a shot that hits on your screen misses."},
    {"lag-compensation", "08-lag-compensation", UP_TO(MODULE_COMPENSATION), MEASURE_HIT_AGREEMENT,
     "What you see is what you hit. The game feels local."},
    {"bandwidth", "09-bandwidth", STAGE_8 | MODULE(MODULE_DELTA) | MODULE(MODULE_RELEVANCE),
     MEASURE_CLIENT_DOWN, "Only changes are sent, which leaves room for a horde."},
    {"big-worlds", "10-big-worlds", STAGE_8 | MODULE(MODULE_TRANSFER), MEASURE_JOIN_TIME,
     "You play in a world of 3 MB long before all of it has come."},
    {"mesh", "11-mesh", STAGE_8 | MODULE(MODULE_MESH), MEASURE_OTHERS_DELAY,
     "Motion takes the short way, and the server still decides."},
    {"rollback", "12-rollback", MODULE(MODULE_LOCKSTEP) | MODULE(MODULE_ROLLBACK),
     MEASURE_INPUT_DELAY, "Lockstep guesses instead of waiting, and corrects its mistakes."},
};

const Lab *lab_get(uint8_t lab) {
    return &course[lab];
}

const Module *module_get(ModuleId module) {
    return &modules[module];
}

ModuleSet lab_modules(uint8_t lab) {
    ModuleSet set = 0;
    for (ModuleId module = 0; module < MODULE_COUNT; module++) {
        set |= modules[module].lab == lab ? MODULE(module) : 0;
    }
    return set;
}

/* Returns LAB_COUNT if there is none. */
static uint8_t lab_named(const char *word, size_t length) {
    int64_t number = 0;
    if (strspn(word, "0123456789") == length && decimal_read(word, 1, &number) == word + length) {
        return (uint8_t)int_min(number, LAB_COUNT);
    }
    for (uint8_t lab = 0; lab < LAB_COUNT; lab++) {
        const char *const names[] = {course[lab].name, course[lab].folder};
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (strlen(names[i]) == length && memcmp(word, names[i], length) == 0) {
                return lab;
            }
        }
    }
    return LAB_COUNT;
}

LabSet labs_named(const char *word) {
    const uint8_t only = lab_named(word, strlen(word));
    if (only < LAB_COUNT) {
        return LAB(only);
    }
    const size_t dash = strcspn(word, "-");
    const uint8_t first = lab_named(word, dash);
    const uint8_t last =
        word[dash] == '-' ? lab_named(word + dash + 1, strlen(word + dash + 1)) : LAB_COUNT;
    return first <= last && last < LAB_COUNT ? 2 * LAB(last) - LAB(first) : 0;
}
