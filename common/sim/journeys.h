/* Each packet's way from one node to another, for the timeline. A frame says only that a packet
 * left, or that one came, so the two are matched up by their bytes. */
#ifndef SIM_JOURNEYS_H
#define SIM_JOURNEYS_H

#include "base/hash.h"
#include "sim/frame.h"

typedef struct {
    Hash bytes;
    Micros sent_us;
    Micros takes_us; /* until it has come, a guess: as long as the last one on its link took */
    NodeId from, to;
    bool is_lost, has_come;
    bool is_resend; /* it carries a message that an earlier packet did */
    bool has_shot;  /* it carries a command that fires */
} Journey;

enum { JOURNEYS_KEPT = 1 << 16 };

typedef struct {
    Micros takes_us;
    bool has_sent_message;
    uint16_t newest_message;
} JourneyLink;

/* All zeros has none. */
typedef struct {
    uint64_t count;
    Journey ring[JOURNEYS_KEPT]; /* in order of sending */
    JourneyLink links[MAX_NODES][MAX_NODES];
    int64_t shots_lost;
} Journeys;

void journeys_observe(Journeys *journeys, const RunInfo *info, const Frame *frame);

/* The one that was sent `back` before the newest, or NULL. */
const Journey *journeys_back(const Journeys *journeys, uint64_t back);

#endif
