/* The guest's side of knocking. It knocks for as long as it stays, and so learns if the hub goes.
 */
#ifndef SIM_LIVE_VISIT_H
#define SIM_LIVE_VISIT_H

#include "net/real/line.h"
#include "net/real/pulse.h"
#include "sim/live/knock.h"

typedef struct {
    Knock knock;
    Pulse pulse;
    Endpoint hub; /* where answers come from: a machine with two addresses may use the other */
    RunInfo info;
    NodeId node;
} Visit;

/* Knocks for up to 5 s. `stage` may be ANY_STAGE. */
bool visit_begin(Visit *visit, Line *line, uint8_t stage, Problem *problem);

/* Knocks if it is time to. Returns false if the hub has stopped answering. */
bool visit_tend(Visit *visit, Line *line, Problem *problem);

/* Is shown each datagram that comes. Returns whether it is a packet from the hub. */
bool visit_hear(Visit *visit, const Datagram *datagram);

#endif
