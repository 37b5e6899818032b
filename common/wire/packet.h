/* Packets, and the two boxes through which a peer receives and sends them. */
#ifndef WIRE_PACKET_H
#define WIRE_PACKET_H

#include "base/micros.h"
#include "wire/bits.h"

enum {
    PACKET_MAX_BYTES = 1200,    /* small enough to cross the Internet in one piece */
    PACKET_OVERHEAD_BYTES = 28, /* the UDP and IP headers, counted in every rate */
    MAILBOX_PACKETS = 256,
};

/* Names another peer. In labs 0 to 2 it is that peer's player number. From lab 3 on it can be any
 * number, like an IP address and port: compare it, but never use it as an index. */
typedef uint32_t Address;

typedef struct {
    Address address;   /* the sender of a packet that came in, or the receiver of one going out */
    Micros arrived_us; /* when it came in, by this peer's clock: at or before the current step */
    uint16_t size;
    uint8_t bytes[PACKET_MAX_BYTES];
} Packet;

typedef struct {
    uint16_t count;
    bool overflowed;
    Packet packets[MAILBOX_PACKETS];
} Mailbox;

/* Every packet that has come since the last step, oldest first. It is emptied after this step. */
typedef Mailbox Inbox;

/* The packets that will leave at the end of this step. */
typedef Mailbox Outbox;

/* A reader at the start of `packet`, which must outlive it. */
BitReader packet_reader(const Packet *packet);

/* Sends a copy of what `writer` holds, so the same writer can be sent to several peers.
 * Sends nothing, and marks the outbox as overflowed, if the writer has failed, the packet is over
 * PACKET_MAX_BYTES or the outbox is full. */
void outbox_send(Outbox *outbox, Address to, const BitWriter *writer);

/* Adds a copy of a packet, or marks the mailbox as overflowed if it is full. */
void mailbox_add(Mailbox *mailbox, Address address, Micros arrived_us, const uint8_t *bytes,
                 size_t size);

void mailbox_clear(Mailbox *mailbox);

#endif
