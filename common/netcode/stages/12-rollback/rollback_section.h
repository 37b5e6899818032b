/* The output that only stage 12 has. Its section is a CosmeticEvents. */
#ifndef NETCODE_STAGES_12_ROLLBACK_ROLLBACK_SECTION_H
#define NETCODE_STAGES_12_ROLLBACK_ROLLBACK_SECTION_H

#include "netcode/cosmetic_events.h"
#include "netcode/peer/peer.h"
#include "netcode/sync_status.h"

extern const SectionType rollback_output_type;

/* For hosts, which own the section. At any other stage it returns an empty one. */
const CosmeticEvents *rollback_output(const PeerOutput *output);

/* At stages 2 and 12, how many ticks at the start have the idle command for everyone. */
static inline uint8_t match_idle_ticks(const MatchConfig *match) {
    const bool rolls_back = stage_get(match->stage)->audit == AUDIT_ROLLBACK;
    return (uint8_t)(match->input_delay + (rolls_back ? ROLLBACK_WINDOW : 0));
}

#endif
