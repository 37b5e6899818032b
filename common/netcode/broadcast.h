/* Lab 1: every peer tells every other peer the state of its own tank.
 *
 * Each step, the glue calls broadcast_receive, then broadcast_send for each tick that it plays, and
 * draws what broadcast_remote gives it. Lab 3 puts tanks in its snapshots with tank_write and
 * tank_read. */
#ifndef NETCODE_BROADCAST_H
#define NETCODE_BROADCAST_H

#include "game/tank.h"
#include "game/tick.h"
#include "netcode/protocol.h"
#include "wire/packet.h"

/* Writes a tank, as "Tank" in docs/protocol.md. */
void tank_write(BitWriter *writer, const Tank *tank);

/* Reads a tank. Returns false if the bits run out, the health is over TANK_FULL_HEALTH or the
 * weapon does not exist. `tank` may then hold anything. */
bool tank_read(BitReader *reader, Tank *tank);

/* Whether `a` comes after `b`, by fewer than 32,768 steps of a counter that wraps from 65,535 to 0.
 * A number does not come after itself. */
bool sequence_is_newer(uint16_t a, uint16_t b);

typedef struct Broadcast Broadcast;

typedef struct {
    PlayerId self;
    uint8_t players;         /* they are numbered from 0, and a player's address is their number */
    uint16_t first_sequence; /* the sequence number of the first state sent */
} BroadcastConfig;

/* Another peer's tank, as that peer last told of it. */
typedef struct {
    Tick tick; /* by that peer's own count */
    Tank tank;
} RemoteTank;

/* Returns NULL if memory runs out. `config` does not outlive the call. */
Broadcast *broadcast_create(const BroadcastConfig *config);
void broadcast_destroy(Broadcast *broadcast);

/* Sends one STATE packet to every other player, heard from or not. The sequence number is the same
 * in each, and one more than in the call before. */
void broadcast_send(Broadcast *broadcast, Tick tick, const Tank *tank, Outbox *outbox);

/* Keeps each player's newest state, by sequence number. Forgets a player whose newest state came
 * TIMEOUT_US ago or more; whatever they send next is then new, since they may have restarted.
 * A packet that is not a valid STATE from another player changes nothing. */
void broadcast_receive(Broadcast *broadcast, const Inbox *inbox, Micros now_us);

/* Finds the newest state of `player`, who is below `players`.
 * Returns false if there is none: they are this peer, were never heard from, or are forgotten. */
bool broadcast_remote(const Broadcast *broadcast, PlayerId player, RemoteTank *remote);

#endif
