/* The guest's side of knocking. It knocks for as long as it stays, and so learns if the hub goes.
 */
#ifndef SIM_LIVE_VISIT_H
#define SIM_LIVE_VISIT_H

#include "net/real/cipher.h"
#include "net/real/join_code.h"
#include "net/real/line.h"
#include "net/real/pulse.h"
#include "sim/live/knock.h"

typedef struct {
    Knock knock;
    Pulse pulse;
    Endpoint hub;      /* where answers come from: a machine with two addresses may use the other */
    bool is_encrypted; /* it joined with a code, and takes nothing plain */
    Cipher cipher;
    Micros ends_us; /* 0 until the hub says that it has left */
    RunInfo info;
    NodeId node;
} Visit;

/* Exchanges keys if `code` is set, and then knocks; each for up to 5 s. `stage` may be ANY_STAGE.
 */
bool visit_begin(Visit *visit, Line *line, const JoinCode *code, uint8_t stage, Problem *problem);

/* Tells the hub that this guest has left, so that its place is free at once. */
void visit_end(Visit *visit, Line *line);

/* Knocks if it is time to. Returns false if the hub has left, or has stopped answering. */
bool visit_tend(Visit *visit, Line *line, Problem *problem);

/* Addresses a datagram to the hub, encrypts it if there are keys, and sends it. */
void visit_send(Visit *visit, Line *line, Datagram *datagram);

/* Is shown each datagram that comes. Returns whether it is from the hub, and then leaves it plain.
 */
bool visit_hear(Visit *visit, Datagram *datagram);

#endif
