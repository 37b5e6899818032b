#include "app/session/peer_links.h"

#include "net/udp/key_exchange.h"

enum { CHALLENGE_BYTES = 1 + 8 };

/* 0.x.x.x means this machine, and from 224.0.0.0 up is multicast or broadcast. */
static bool is_allowed(const PeerLinks *links, Endpoint endpoint) {
    const uint32_t first_byte = endpoint.host >> 24;
    return endpoint.port != 0 && first_byte != 0 && first_byte < 224 &&
           (links->host_is_loopback || !host_is_loopback(endpoint.host));
}

/* The counter carries on, so that it cannot repeat if the host lists an earlier secret again. */
static void restart_link(PeerLink *link, const PeerListEntry *entry, CipherSide side) {
    const uint64_t sent = link->cipher.sent;
    link->entry = *entry;
    link->cipher = cipher_make(&entry->secret, side);
    link->cipher.sent = sent;
    link->challenge = secret_random();
    link->open_until_us = 0;
}

void peer_links_update(PeerLinks *links, const PeerList *peer_list) {
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        const PeerListEntry *entry = &peer_list->entries[node];
        PeerLink *link = &links->links[node];
        link->is_listed = node != links->self && is_allowed(links, entry->endpoint);
        if (link->is_listed && (!endpoint_equal(link->entry.endpoint, entry->endpoint) ||
                                !key_equal(&link->entry.secret, &entry->secret))) {
            restart_link(link, entry, links->self < node ? CIPHER_CLIENT : CIPHER_SERVER);
        }
    }
}

static void write_message(PeerLink *link, uint8_t type, uint64_t number, Datagram *datagram) {
    BitWriter writer = bits_writer(datagram->bytes, sizeof datagram->bytes);
    bits_write(&writer, type, TYPE_BITS);
    bits_write_i64(&writer, (int64_t)number);
    datagram->size = bits_size(&writer);
    datagram->other = link->entry.endpoint;
    cipher_encrypt(&link->cipher, datagram);
}

bool peer_links_challenge(PeerLinks *links, NodeId node, Micros now_us, Datagram *challenge) {
    PeerLink *link = &links->links[node];
    if (!link->is_listed || now_us < link->next_challenge_us ||
        !token_bucket_spend(&link->challenges, SLOW_CHALLENGE_US,
                            CHALLENGE_BURST * SLOW_CHALLENGE_US, now_us)) {
        return false;
    }
    link->next_challenge_us = now_us + CHALLENGE_INTERVAL_US;
    write_message(link, LIVE_CHALLENGE, link->challenge, challenge);
    return true;
}

bool peer_links_protect(PeerLinks *links, NodeId to, Micros now_us, Datagram *datagram) {
    if (to >= MAX_PLAYERS) {
        return false;
    }
    PeerLink *link = &links->links[to];
    if (!link->is_listed || now_us >= link->open_until_us) {
        return false;
    }
    datagram->other = link->entry.endpoint;
    cipher_encrypt(&link->cipher, datagram);
    return true;
}

/* A host has the pair's secret and may forge the address, so it could draw responses to a third
 * party. Each is no larger than the challenge that it had to send. */
static PeerInputKind take_message(PeerLink *link, Datagram *datagram, Micros now_us) {
    const uint8_t type = datagram->bytes[0];
    if (type == PACKET_MOTION) {
        return PEER_INPUT_MOTION;
    }
    if (datagram->size != CHALLENGE_BYTES) {
        return PEER_INPUT_DROPPED;
    }
    BitReader reader = bits_reader(datagram->bytes + 1, CHALLENGE_BYTES - 1);
    const uint64_t number = (uint64_t)bits_read_i64(&reader);
    if (type == LIVE_CHALLENGE) {
        write_message(link, LIVE_RESPONSE, number, datagram);
        return PEER_INPUT_ANSWERED;
    }
    if (type == LIVE_RESPONSE && number == link->challenge) {
        link->open_until_us = now_us + LINK_TIMEOUT_US;
        link->challenge = secret_random();
        link->challenges = (TokenBucket){0};
    }
    return PEER_INPUT_DROPPED;
}

PeerInputKind peer_links_receive(PeerLinks *links, Datagram *datagram, Micros now_us,
                                 NodeId *from) {
    const Micros cost_us = SECOND / DIRECT_RATE;
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        PeerLink *link = &links->links[node];
        if (link->is_listed && endpoint_equal(link->entry.endpoint, datagram->other) &&
            cipher_decrypt(&link->cipher, datagram)) {
            *from = node;
            return token_bucket_spend(&link->packets, cost_us, DIRECT_BURST * cost_us, now_us)
                       ? take_message(link, datagram, now_us)
                       : PEER_INPUT_DROPPED;
        }
    }
    return PEER_INPUT_DROPPED;
}
