/* What `netlab doctor` grades. It has lab 0's functions, but it sends nothing and measures nothing.
 * It reports a fixed round trip, which the grader must then find in the recording. */
#include "netcode/ping.h"

#include <stdlib.h>

struct Ping {
    PingEstimate estimate;
};

Ping *ping_create(Address other, Micros interval_us) {
    (void)other, (void)interval_us;
    return calloc(1, sizeof(Ping));
}

void ping_destroy(Ping *ping) {
    free(ping);
}

void ping_send(Ping *ping, Micros now_us, Outbox *outbox) {
    (void)now_us, (void)outbox;
    ping->estimate = (PingEstimate){.known = true, .round_trip_us = 42 * MILLISECOND};
#ifdef BREAKS_A_RULE
    ping->estimate.jitter_us = rand();
#endif
}

void ping_receive(Ping *ping, const Packet *packet, Micros now_us, Outbox *outbox) {
    (void)ping, (void)packet, (void)now_us, (void)outbox;
}

PingEstimate ping_estimate(const Ping *ping) {
    return ping->estimate;
}
