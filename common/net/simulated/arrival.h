/* A packet as it comes out of the simulated network. */
#ifndef NET_SIMULATED_ARRIVAL_H
#define NET_SIMULATED_ARRIVAL_H

#include "net/simulated/link_scope.h"
#include "wire/packet.h"

typedef struct {
    NodeId from, to;
    Micros at_us;
    bool is_corrupt; /* it takes up room on the link, and is never received */
    uint16_t size;
    uint8_t bytes[PACKET_MAX_BYTES];
} Arrival;

#endif
