/* The hub's side of knocking. It gives each machine that proves its address a node's number, and
 * keeps everyone else from lab code. It has no socket or clock. */
#ifndef SIM_LIVE_DOOR_H
#define SIM_LIVE_DOOR_H

#include "net/real/allowance.h"
#include "net/real/secret.h"
#include "netcode/protocol.h"
#include "sim/live/knock.h"

/* Longer than a server holds a seat, so that the address of a guest who falls silent never changes
 * hands while it has one. */
#define DOOR_IDLE_US (TIMEOUT_US + SECOND)

/* From one guest: packets a second, and packets at once. */
enum { DOOR_RATE = 1000, DOOR_BURST = 100 };

typedef struct {
    bool is_taken, has_left;
    uint64_t id; /* no two guests of one door ever have the same */
    Endpoint endpoint;
    uint32_t nonce;
    uint8_t revision;
    Micros heard_us;
    Allowance packets;
} DoorGuest;

typedef struct {
    RunInfo info;
    Secret secret;      /* for cookies */
    Secret pair_secret; /* see directory.h */
    uint64_t last_id;
    DoorGuest guests[MAX_PLAYERS]; /* by node */
} Door;

Door door_make(const RunInfo *info);

/* If `datagram` is a knock, replaces it with the answer and returns true. */
bool door_answer(Door *door, Datagram *datagram, Micros now_us);

/* As door_answer, for a sender that needs a join code and has not shown it. The answer says so, and
 * nothing about the match. */
bool door_refuse(Datagram *datagram);

/* If `datagram` is a valid leave, frees any place that its sender has and returns true. */
bool door_take_leave(Door *door, const Datagram *datagram, Micros now_us);

/* Makes the answer that tells a guest that the hub has left. Returns false if there is no such
 * guest. */
bool door_write_hub_left(const Door *door, NodeId node, Micros now_us, Datagram *datagram);

/* The guest who has just sent a packet from here. NO_NODE is a stranger, or a guest who floods. */
NodeId door_pass(Door *door, Endpoint from, Micros now_us);

/* Finds where a guest is. Returns false if there is none with that number. */
bool door_locate(const Door *door, NodeId node, Micros now_us, Endpoint *endpoint);

#endif
