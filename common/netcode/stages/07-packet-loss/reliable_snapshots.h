/* For lab 7's experiment: sends a snapshot down the reliable stream, as TCP would.
 *
 * It is cut into messages of the kind MESSAGE_PIECE. Each byte of their text carries seven bits,
 * below a set top bit, since a text cannot hold a zero. `other` is 1 in a snapshot's last piece. */
#ifndef NETCODE_STAGES_07_PACKET_LOSS_RELIABLE_SNAPSHOTS_H
#define NETCODE_STAGES_07_PACKET_LOSS_RELIABLE_SNAPSHOTS_H

#include "netcode/peer/channel.h"

void reliable_snapshots_send(Channel *channel, const World *world, InputAck acknowledgement);

/* The receiving end. All zeros is empty. */
typedef struct {
    uint8_t bytes[PAYLOAD_MAX_BYTES];
    size_t position; /* in bits */
    Tick tick;
} ReliableSnapshots;

/* Takes the next piece. Returns true if it completes a snapshot. */
bool reliable_snapshots_receive(ReliableSnapshots *reliable_snapshots, const Message *piece,
                                Snapshot *snapshot);

#endif
