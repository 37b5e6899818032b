#include "grader/referee/scripted_peer.h"

void scripted_peer_send_overlong(Outbox *outbox, Address to, Dissected *packet) {
    uint8_t bytes[PACKET_MAX_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    dissect_write(&writer, packet);
    bits_write(&writer, 0, 8);
    outbox_send(outbox, to, &writer);
}
