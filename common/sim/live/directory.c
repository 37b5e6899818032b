#include "sim/live/directory.h"

#include "sim/live/knock.h"

enum { HOST_BITS = 32, PORT_BITS = 16 };

/* From one guest: packets a second, and packets at once. An honest one sends at most 60 a second.
 */
enum { DIRECT_RATE = 120, DIRECT_BURST = 12 };

void directory_write(const Door *door, NodeId guest, Micros now_us, Datagram *datagram) {
    BitWriter writer = bits_writer(datagram->bytes, sizeof datagram->bytes);
    datagram->other = door->guests[guest].endpoint;
    bits_write(&writer, LIVE_DIRECTORY, TYPE_BITS);
    bits_write(&writer, door->guests[guest].nonce, NONCE_BITS);
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        Endpoint other = {0};
        const bool is_listed =
            node != guest && door_locate(door, node, now_us, &other) && other.host != 0 &&
            (!host_is_loopback(other.host) || host_is_loopback(datagram->other.host));
        bits_write(&writer, is_listed ? other.host : 0, HOST_BITS);
        bits_write(&writer, is_listed ? other.port : 0, PORT_BITS);
    }
    datagram->size = bits_size(&writer);
}

bool directory_read(Directory *directory, const Datagram *datagram, uint32_t nonce) {
    BitReader reader = bits_reader(datagram->bytes, datagram->size);
    if (bits_read(&reader, TYPE_BITS) != LIVE_DIRECTORY ||
        bits_read(&reader, NONCE_BITS) != nonce) {
        return false;
    }
    Directory read = *directory;
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        read.entries[node].endpoint.host = bits_read(&reader, HOST_BITS);
        read.entries[node].endpoint.port = (uint16_t)bits_read(&reader, PORT_BITS);
    }
    if (bits_finished(&reader)) {
        *directory = read;
    }
    return bits_finished(&reader);
}

NodeId directory_pass(Directory *directory, const Datagram *datagram, Micros now_us) {
    const Micros cost_us = SECOND / DIRECT_RATE;
    for (NodeId node = 0;
         node < MAX_PLAYERS && datagram->size > 0 && datagram->bytes[0] == PACKET_MOTION; node++) {
        DirectoryEntry *entry = &directory->entries[node];
        if (entry->endpoint.port != 0 && endpoint_equal(entry->endpoint, datagram->other)) {
            return allowance_spend(&entry->packets, cost_us, DIRECT_BURST * cost_us, now_us)
                       ? node
                       : NO_NODE;
        }
    }
    return NO_NODE;
}
