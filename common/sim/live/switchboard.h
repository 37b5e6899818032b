/* Makes a real network look like the simulator's: packets go from one node to another. A guest
 * talks to the hub, which passes on what is meant for someone else. Only at stage 11 do guests
 * talk to each other. */
#ifndef SIM_LIVE_SWITCHBOARD_H
#define SIM_LIVE_SWITCHBOARD_H

#include "net/real/join_code.h"
#include "net/real/line.h"
#include "sim/frame.h"
#include "sim/scenario.h"

typedef struct {
    LinePlan line;
    /* A hub plays this. A guest takes only its network, which is added to the real one. */
    const Scenario *scenario;
    uint8_t wanted_stage; /* a guest's; may be ANY_STAGE */
    uint64_t seed;
    JoinCode code; /* a guest may have none; a hub with none makes one up, unless it is open */
    bool is_open;  /* a hub's: anyone may join, with no code */
    FILE *log;     /* for warnings; may be NULL */
} SwitchboardPlan;

typedef struct Switchboard Switchboard;

/* A guest waits here to be let in. Returns NULL on failure. */
Switchboard *switchboard_open(const SwitchboardPlan *plan, Problem *problem);

/* Tells the hub, or every guest, that this end has left. */
void switchboard_close(Switchboard *board);

const RunInfo *switchboard_info(const Switchboard *board);
NodeId switchboard_self(const Switchboard *board);

/* As line_invitation, with the join code if there is one. */
const char *switchboard_invitation(const Switchboard *board);

/* The clock that the packets in an inbox are stamped by. It starts at 0. */
Micros switchboard_now_us(const Switchboard *board);

void switchboard_send(Switchboard *board, const Outbox *outbox);

/* Moves packets until `until_us`, or once if that has passed. Those for this node are added to
 * `inbox`. Returns false if the hub or the relay has gone. */
bool switchboard_work(Switchboard *board, Micros until_us, Inbox *inbox, Problem *problem);

#endif
