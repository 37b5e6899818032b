/* Lab 2 at work in stage 12: it carries commands between this peer and one other.
 *
 * Each pair of peers has a Lockstep of its own, so that the rest can go on when one player leaves.
 * Its input delay is stage 12's and the window together. So it runs as far behind the screen as a
 * confirmed world can be, and is called in just the order that lockstep.h promises. */
#ifndef NETCODE_STAGES_12_ROLLBACK_INPUT_LINK_H
#define NETCODE_STAGES_12_ROLLBACK_INPUT_LINK_H

#include "netcode/lockstep.h"

typedef struct {
    Lockstep *lockstep;
    PlayerId other;
    Tick heard; /* the newest of their commands that has been collected */
} InputLink;

/* Ticks 1 to `delay` are idle, and never collected. Returns false if memory runs out. */
bool pair_open(InputLink *pair, PlayerId other, uint8_t delay);

/* All zeros is closed. */
void pair_close(InputLink *pair);

/* `scratch` is room to work in. */
void pair_receive(InputLink *pair, const Inbox *inbox, Inbox *scratch, Micros now_us);

/* Takes their command for the tick after `heard`, and moves that on. */
bool pair_collect(InputLink *pair, Command *command);

/* Gives this peer's next command. `settled` is the confirmed world of `delay` ticks before it. */
void pair_submit(InputLink *pair, const World *settled, Command command);

void pair_send(InputLink *pair, Outbox *outbox);

#endif
