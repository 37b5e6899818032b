/* Things that happened during a tick. They are not state: the rules never read them. */
#ifndef GAME_EVENT_H
#define GAME_EVENT_H

#include "game/geometry.h"
#include "game/player.h"

typedef enum {
    EVENT_SHOT,    /* `player` fired the weapon `other` */
    EVENT_BLAST,   /* a projectile of `player`, of the kind `other`, ended */
    EVENT_HIT,     /* `player` hurt `other` */
    EVENT_KILL,    /* `player` destroyed `other` */
    EVENT_PICKUP,  /* `player` took pick-up number `other` */
    EVENT_VICTORY, /* the player or team `other` won the round */
} EventKind;

typedef struct {
    EventKind kind;
    PlayerId player;
    uint8_t other;
    Vec at;
} Event;

enum { MAX_EVENTS = 128 };

typedef struct {
    uint32_t count;
    Event list[MAX_EVENTS];
} Events;

/* Events past MAX_EVENTS in one tick are left out. */
static inline void events_add(Events *events, Event event) {
    if (events->count < MAX_EVENTS) {
        events->list[events->count++] = event;
    }
}

/* Whether it is only a flash or a bang, and not a game event that a player relies on. */
static inline bool event_is_cosmetic(const Event *event) {
    return event->kind == EVENT_SHOT || event->kind == EVENT_BLAST || event->kind == EVENT_HIT;
}

#endif
