/* What chance did to each packet of a match. A network can record this, and can replay any part of
 * it in place of its own random choices. That is how a failing match is shrunk. */
#ifndef NET_SIMULATED_PACKET_FAULTS_H
#define NET_SIMULATED_PACKET_FAULTS_H

#include "net/simulated/link_scope.h"

#include <stddef.h>

typedef enum { PACKET_LOST, PACKET_JITTERED, PACKET_DUPLICATED } PacketFaultKind;

/* Names a packet in a way that survives small changes to the rest of the match. */
typedef struct {
    Micros sent_us;
    NodeId from, to;
    uint8_t type; /* its first byte */
    uint8_t nth;  /* of those that are the same in all of the above, from 0 */
} PacketId;

typedef struct {
    PacketId packet;
    PacketFaultKind kind;
    Micros jitter_us; /* of the packet or its duplicate, as link_draw_jitter gives it */
} PacketFault;

/* All zeros is an empty list that records. */
typedef struct {
    PacketFault *list; /* in the order of `sent_us` */
    size_t count, capacity;
    bool is_replayed;   /* a packet that is not listed then takes its link's mean delay */
    bool is_incomplete; /* memory ran out */
} PacketFaults;

void packet_faults_add(PacketFaults *faults, PacketFault fault);

/* Returns NULL if there is none. */
const PacketFault *packet_faults_find(const PacketFaults *faults, PacketId packet,
                                      PacketFaultKind kind);

void packet_faults_free(PacketFaults *faults);

#endif
