/* A simulated network in virtual time. Every node has a link to every other, and each link has its
 * own random stream, so traffic on one never changes what happens on another. */
#ifndef NET_SIMULATED_NETWORK_H
#define NET_SIMULATED_NETWORK_H

#include "net/simulated/arrival.h"
#include "net/simulated/layout.h"
#include "net/simulated/packet_faults.h"

/* A packet that fails its checksum is lost, as far as anyone who reads a socket can tell. */
typedef enum { SEND_DELIVERED, SEND_DUPLICATED, SEND_LOST, SEND_QUEUE_FULL } SendResult;

typedef struct Network Network;

/* Keeps a copy of the layout, but not of the recordings that it points to. Returns NULL if memory
 * runs out. */
Network *network_create(const Layout *layout, uint64_t seed);
void network_destroy(Network *network);

/* Records into `faults`, or replays them. They must outlive the network. NULL does neither. */
void network_use_faults(Network *network, PacketFaults *faults);

/* `now_us` is not negative, and never goes back. `size` is at most PACKET_MAX_BYTES. */
SendResult network_send(Network *network, NodeId from, NodeId to, const uint8_t *bytes, size_t size,
                        Micros now_us);

/* Takes the earliest packet that has arrived by `now_us`; packets that arrive at the same moment
 * come in the order in which they were sent. Returns NULL if there is none.
 * What it points to lasts until the next call on this network. */
const Arrival *network_receive(Network *network, Micros now_us);

#endif
