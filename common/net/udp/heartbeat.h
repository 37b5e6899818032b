/* Asks the other end something again and again, and notices when it stops answering.
 * It counts questions, not seconds, so a stall at this end is never taken for one at that. */
#ifndef NET_UDP_HEARTBEAT_H
#define NET_UDP_HEARTBEAT_H

#include "base/micros.h"

#include <stdbool.h>

#define HEARTBEAT_US (500 * MILLISECOND)
enum { HEARTBEATS_UNANSWERED = 10 };

/* All zeros asks at once. */
typedef struct {
    Micros next_us;
    uint32_t unanswered;
} Heartbeat;

/* Whether it is time to ask. */
static inline bool heartbeat_is_due(Heartbeat *heartbeat, Micros now_us) {
    if (now_us < heartbeat->next_us) {
        return false;
    }
    heartbeat->next_us = now_us + HEARTBEAT_US;
    heartbeat->unanswered++;
    return true;
}

static inline bool heartbeat_has_stopped(const Heartbeat *heartbeat) {
    return heartbeat->unanswered > HEARTBEATS_UNANSWERED;
}

#endif
