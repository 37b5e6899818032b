/* Events that are only for show, such as flashes and bangs. */
#ifndef NETCODE_COSMETIC_EVENTS_H
#define NETCODE_COSMETIC_EVENTS_H

#include "game/event.h"
#include "game/tick.h"

/* An event, and the tick that caused it. */
typedef struct {
    Tick tick;
    Event event;
} CosmeticEvent;

typedef struct {
    uint8_t count;
    CosmeticEvent list[MAX_EVENTS];
} CosmeticEvents;

/* Events past MAX_EVENTS in one step are left out. */
void cosmetic_events_add(CosmeticEvents *cosmetic_events, Tick tick, Event event);

#endif
