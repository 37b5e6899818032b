/* For lab 7's experiment: sends a snapshot down the reliable stream, as TCP would.
 *
 * It is cut into messages of the kind MESSAGE_PIECE. Each byte of their text carries seven bits,
 * below a set top bit, since a text cannot hold a zero. `other` is 1 in a snapshot's last piece. */
#ifndef NETCODE_GLUE_TUNNEL_H
#define NETCODE_GLUE_TUNNEL_H

#include "netcode/glue/channel.h"

void tunnel_post(Channel *channel, const World *world, CommandReceipt receipt);

/* The receiving end. All zeros is empty. */
typedef struct {
    uint8_t bytes[PAYLOAD_MAX_BYTES];
    size_t position; /* in bits */
    Tick tick;
} Tunnel;

/* Takes the next piece. Returns true if it completes a snapshot. */
bool tunnel_take(Tunnel *tunnel, const Message *piece, Snapshot *snapshot);

#endif
