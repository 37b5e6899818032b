/* Lab 1: naive state broadcast. The handout is labs/01-broadcast/README.md, and the manual of these
 * functions is common/netcode/broadcast.h. */
#include "netcode/broadcast.h"

#include <stdlib.h>

struct Broadcast {
    BroadcastConfig config;
    /* TODO: Add what you need to remember. It starts as zeros. */
};

Broadcast *broadcast_create(const BroadcastConfig *config) {
    Broadcast *broadcast = calloc(1, sizeof *broadcast);
    if (broadcast != NULL) {
        broadcast->config = *config;
    }
    return broadcast;
}

void broadcast_destroy(Broadcast *broadcast) {
    free(broadcast);
}

void tank_write(BitWriter *writer, const Tank *tank) {
    /* TODO: Part 1: write each field, in the protocol's order and width. */
    (void)writer;
    (void)tank;
}

bool tank_read(BitReader *reader, Tank *tank) {
    /* TODO: Part 1: read each field, and refuse a tank that cannot exist. */
    (void)reader;
    (void)tank;
    return false;
}

bool sequence_is_newer(uint16_t a, uint16_t b) {
    /* TODO: Part 3: compare across the wrap. */
    (void)a;
    (void)b;
    return false;
}

void broadcast_send(Broadcast *broadcast, Tick tick, const Tank *tank, Outbox *outbox) {
    /* TODO: Part 2: send a STATE packet to every other player. */
    (void)broadcast;
    (void)tick;
    (void)tank;
    (void)outbox;
}

void broadcast_receive(Broadcast *broadcast, const Inbox *inbox, Micros now_us) {
    /* TODO: Part 2: keep what each sends. Part 3: only if newer. Part 4: forget the silent. */
    (void)broadcast;
    (void)inbox;
    (void)now_us;
}

bool broadcast_remote(const Broadcast *broadcast, PlayerId player, RemoteTank *remote) {
    /* TODO: Part 2: give the state that you kept. */
    (void)broadcast;
    (void)player;
    (void)remote;
    return false;
}
