/* Asks the other end something again and again, and notices when it stops answering.
 * It counts questions, not seconds, so a stall at this end is never taken for one at that. */
#ifndef NET_REAL_PULSE_H
#define NET_REAL_PULSE_H

#include "base/micros.h"

#include <stdbool.h>

#define PULSE_US (500 * MILLISECOND)
enum { PULSES_UNANSWERED = 10 };

/* All zeros asks at once. */
typedef struct {
    Micros next_us;
    uint32_t unanswered;
} Pulse;

/* Whether it is time to ask. */
static inline bool pulse_is_due(Pulse *pulse, Micros now_us) {
    if (now_us < pulse->next_us) {
        return false;
    }
    pulse->next_us = now_us + PULSE_US;
    pulse->unanswered++;
    return true;
}

static inline bool pulse_has_stopped(const Pulse *pulse) {
    return pulse->unanswered > PULSES_UNANSWERED;
}

#endif
