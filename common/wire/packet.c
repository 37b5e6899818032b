#include "wire/packet.h"

#include <string.h>

BitReader packet_reader(const Packet *packet) {
    return bits_reader(packet->bytes, packet->size);
}

void outbox_send(Outbox *outbox, Address to, const BitWriter *writer) {
    if (writer->failed) {
        outbox->overflowed = true;
        return;
    }
    mailbox_add(outbox, to, 0, writer->bytes, bits_size(writer));
}

void mailbox_add(Mailbox *mailbox, Address address, Micros arrived_us, const uint8_t *bytes,
                 size_t size) {
    if (mailbox->count >= MAILBOX_PACKETS || size > PACKET_MAX_BYTES) {
        mailbox->overflowed = true;
        return;
    }
    Packet *packet = &mailbox->packets[mailbox->count++];
    packet->address = address;
    packet->arrived_us = arrived_us;
    packet->size = (uint16_t)size;
    memcpy(packet->bytes, bytes, size);
}

void mailbox_clear(Mailbox *mailbox) {
    mailbox->count = 0;
    mailbox->overflowed = false;
}
