#include "sim/live/directory.h"

#include <sodium.h>

enum { HOST_BITS = 32, PORT_BITS = 16 };

/* It is the same for both guests, and changes when either place gets a new guest. */
static Key pair_secret(const Door *door, NodeId a, NodeId b) {
    const NodeId low = a < b ? a : b;
    const NodeId high = a < b ? b : a;
    const uint64_t words[] = {door->guests[low].id, door->guests[high].id};
    Key secret;
    crypto_generichash(secret.bytes, KEY_BYTES, (const uint8_t *)words, sizeof words,
                       door->pair_secret.key, sizeof door->pair_secret.key);
    return secret;
}

static bool may_reach(Endpoint a, Endpoint b) {
    return a.host != 0 && b.host != 0 && host_is_loopback(a.host) == host_is_loopback(b.host);
}

Directory directory_make(const Door *door, NodeId guest, Micros now_us) {
    Directory directory = {0};
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        Endpoint other;
        if (node != guest && door_locate(door, node, now_us, &other) &&
            may_reach(door->guests[guest].endpoint, other)) {
            directory.entries[node] = (DirectoryEntry){other, pair_secret(door, guest, node)};
        }
    }
    return directory;
}

void directory_write(const Directory *directory, uint32_t nonce, Datagram *datagram) {
    BitWriter writer = bits_writer(datagram->bytes, sizeof datagram->bytes);
    bits_write(&writer, LIVE_DIRECTORY, TYPE_BITS);
    bits_write(&writer, nonce, NONCE_BITS);
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        const DirectoryEntry *entry = &directory->entries[node];
        bits_write(&writer, entry->endpoint.port, PORT_BITS);
        if (entry->endpoint.port != 0) {
            bits_write(&writer, entry->endpoint.host, HOST_BITS);
            bits_write_bytes(&writer, entry->secret.bytes, KEY_BYTES);
        }
    }
    datagram->size = bits_size(&writer);
}

bool directory_read(Directory *directory, const Datagram *datagram, uint32_t nonce) {
    BitReader reader = bits_reader(datagram->bytes, datagram->size);
    if (bits_read(&reader, TYPE_BITS) != LIVE_DIRECTORY ||
        bits_read(&reader, NONCE_BITS) != nonce) {
        return false;
    }
    *directory = (Directory){0};
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        DirectoryEntry *entry = &directory->entries[node];
        entry->endpoint.port = (uint16_t)bits_read(&reader, PORT_BITS);
        if (entry->endpoint.port != 0) {
            entry->endpoint.host = bits_read(&reader, HOST_BITS);
            bits_read_bytes(&reader, entry->secret.bytes, KEY_BYTES);
        }
    }
    return bits_finished(&reader);
}
