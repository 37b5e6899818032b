/* The versions of the game. Stage N is the first that runs lab N. */
#ifndef NETCODE_STAGE_H
#define NETCODE_STAGE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    STAGE_PING,
    STAGE_BROADCAST,
    STAGE_LOCKSTEP,
    STAGE_CLIENT_SERVER,
    STAGE_INTERPOLATION,
    STAGE_EXTRAPOLATION,
    STAGE_PREDICTION,
    STAGE_PACKET_LOSS,
    STAGE_LAG_COMPENSATION,
    /* The electives. None of them runs another. */
    STAGE_BANDWIDTH,
    STAGE_BIG_WORLDS,
    STAGE_MESH,
    STAGE_ROLLBACK,
    STAGE_COUNT
};

enum { LAST_CORE_STAGE = STAGE_LAG_COMPENSATION };

/* The core stage that an elective is added to. A core stage is its own. */
static inline uint8_t stage_base(uint8_t stage) {
    if (stage == STAGE_ROLLBACK) {
        return STAGE_LOCKSTEP;
    }
    return stage > LAST_CORE_STAGE ? LAST_CORE_STAGE : stage;
}

static inline bool stage_has_server(uint8_t stage) {
    return stage_base(stage) >= STAGE_CLIENT_SERVER;
}

#endif
