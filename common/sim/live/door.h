/* The hub's side of knocking. It gives each machine that proves its address a node's number, and
 * keeps everyone else from lab code. It has no socket or clock. */
#ifndef SIM_LIVE_DOOR_H
#define SIM_LIVE_DOOR_H

#include "net/real/allowance.h"
#include "net/real/secret.h"
#include "netcode/protocol.h"
#include "sim/live/knock.h"

/* Longer than a server holds a seat, so that an address never changes hands while it has one. */
#define DOOR_IDLE_US (TIMEOUT_US + SECOND)

/* From one guest: packets a second, and packets at once. */
enum { DOOR_RATE = 1000, DOOR_BURST = 100 };

typedef struct {
    bool is_taken;
    Endpoint endpoint;
    uint32_t nonce;
    Micros heard_us;
    Allowance packets;
} DoorGuest;

typedef struct {
    RunInfo info;
    Secret secret;
    DoorGuest guests[MAX_PLAYERS]; /* by node */
} Door;

Door door_make(const RunInfo *info);

/* If `datagram` is a knock, replaces it with the answer and returns true. */
bool door_answer(Door *door, Datagram *datagram, Micros now_us);

/* The guest who has just sent a packet from here. NO_NODE is a stranger, or a guest who floods. */
NodeId door_pass(Door *door, Endpoint from, Micros now_us);

/* Finds where a guest is. Returns false if there is none with that number. */
bool door_locate(const Door *door, NodeId node, Micros now_us, Endpoint *endpoint);

#endif
