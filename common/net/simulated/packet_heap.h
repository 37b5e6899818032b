/* The packets in flight, in order of arrival. */
#ifndef NET_SIMULATED_PACKET_HEAP_H
#define NET_SIMULATED_PACKET_HEAP_H

#include "net/simulated/arrival.h"

typedef struct {
    Micros at_us;
    uint64_t order;
    Arrival *arrival;
} PacketHeapEntry;

/* A binary heap. The entries beyond `count` keep their packets' memory for the next to use, so
 * nothing is allocated once the traffic is steady. All zeros is empty. */
typedef struct {
    PacketHeapEntry *entries;
    size_t count, capacity;
    uint64_t added;
} PacketHeap;

/* Adds a packet for the caller to fill in. Returns NULL if memory runs out. */
Arrival *packet_heap_add(PacketHeap *heap, Micros at_us);

/* Removes the earliest packet if it is due, or returns NULL. It lasts until the next
 * packet_heap_add. */
const Arrival *packet_heap_take(PacketHeap *heap, Micros now_us);

void packet_heap_free(PacketHeap *heap);

#endif
