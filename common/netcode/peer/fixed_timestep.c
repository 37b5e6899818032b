#include "netcode/peer/fixed_timestep.h"

#include "base/integers.h"
#include "netcode/peer/peer.h"

FixedTimestep fixed_timestep_start(Micros now_us) {
    /* Half a tick early, so that frames which come 60 times a second fall between the ticks, where
     * a little drift does not give one frame two ticks and the next none. */
    return (FixedTimestep){now_us - TICK_US / 2};
}

uint32_t fixed_timestep_due(FixedTimestep *fixed_timestep, Micros now_us) {
    if (now_us < fixed_timestep->next_us) {
        return 0;
    }
    const int64_t due = (now_us - fixed_timestep->next_us) / TICK_US + 1;
    fixed_timestep->next_us += due * TICK_US;
    return (uint32_t)int_min(due, MAX_TICKS_PER_STEP);
}

Command fixed_timestep_keys(Command *tap, Command keys, uint32_t due) {
    const Command chosen = tap->fire && !keys.fire ? *tap : keys;
    *tap = due == 0 ? chosen : (Command){0};
    return chosen;
}
