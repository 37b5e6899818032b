/* The packets in flight, in order of arrival. */
#ifndef NET_FLIGHT_H
#define NET_FLIGHT_H

#include "net/network.h"

typedef struct {
    Micros at_us;
    uint64_t order;
    Arrival *arrival;
} FlightEntry;

/* A binary heap. The entries beyond `count` keep their packets' memory for the next to use, so
 * nothing is allocated once the traffic is steady. All zeros is empty. */
typedef struct {
    FlightEntry *entries;
    size_t count, capacity;
    uint64_t added;
} Flight;

/* Adds a packet for the caller to fill in. Returns NULL if memory runs out. */
Arrival *flight_add(Flight *flight, Micros at_us);

/* Removes the earliest packet if it is due, or returns NULL. It lasts until the next flight_add. */
const Arrival *flight_take(Flight *flight, Micros now_us);

void flight_free(Flight *flight);

#endif
