#include "app/session/peer_list.h"

#include <sodium.h>

enum { HOST_BITS = 32, PORT_BITS = 16 };

/* It is the same for both guests, and changes when either place gets a new guest. */
static Key pair_secret(const HandshakeServer *handshake_server, NodeId a, NodeId b) {
    const NodeId low = a < b ? a : b;
    const NodeId high = a < b ? b : a;
    const uint64_t words[] = {handshake_server->guests[low].id, handshake_server->guests[high].id};
    Key secret;
    crypto_generichash(secret.bytes, KEY_BYTES, (const uint8_t *)words, sizeof words,
                       handshake_server->pair_secret.key, sizeof handshake_server->pair_secret.key);
    return secret;
}

static bool may_reach(Endpoint a, Endpoint b) {
    return a.host != 0 && b.host != 0 && host_is_loopback(a.host) == host_is_loopback(b.host);
}

PeerList peer_list_make(const HandshakeServer *handshake_server, NodeId guest, Micros now_us) {
    PeerList peer_list = {0};
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        Endpoint other;
        if (node != guest && handshake_server_locate(handshake_server, node, now_us, &other) &&
            may_reach(handshake_server->guests[guest].endpoint, other)) {
            peer_list.entries[node] =
                (PeerListEntry){other, pair_secret(handshake_server, guest, node)};
        }
    }
    return peer_list;
}

void peer_list_write(const PeerList *peer_list, uint32_t nonce, Datagram *datagram) {
    BitWriter writer = bits_writer(datagram->bytes, sizeof datagram->bytes);
    bits_write(&writer, LIVE_PEER_LIST, TYPE_BITS);
    bits_write(&writer, nonce, NONCE_BITS);
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        const PeerListEntry *entry = &peer_list->entries[node];
        bits_write(&writer, entry->endpoint.port, PORT_BITS);
        if (entry->endpoint.port != 0) {
            bits_write(&writer, entry->endpoint.host, HOST_BITS);
            bits_write_bytes(&writer, entry->secret.bytes, KEY_BYTES);
        }
    }
    datagram->size = bits_size(&writer);
}

bool peer_list_read(PeerList *peer_list, const Datagram *datagram, uint32_t nonce) {
    BitReader reader = bits_reader(datagram->bytes, datagram->size);
    if (bits_read(&reader, TYPE_BITS) != LIVE_PEER_LIST ||
        bits_read(&reader, NONCE_BITS) != nonce) {
        return false;
    }
    *peer_list = (PeerList){0};
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        PeerListEntry *entry = &peer_list->entries[node];
        entry->endpoint.port = (uint16_t)bits_read(&reader, PORT_BITS);
        if (entry->endpoint.port != 0) {
            entry->endpoint.host = bits_read(&reader, HOST_BITS);
            bits_read_bytes(&reader, entry->secret.bytes, KEY_BYTES);
        }
    }
    return bits_finished(&reader);
}
