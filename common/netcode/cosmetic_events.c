#include "netcode/cosmetic_events.h"

void cosmetic_events_add(CosmeticEvents *cosmetic_events, Tick tick, Event event) {
    if (cosmetic_events->count < MAX_EVENTS) {
        cosmetic_events->list[cosmetic_events->count++] = (CosmeticEvent){tick, event};
    }
}
