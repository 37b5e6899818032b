/* The three packets of lab 10, ready-made. docs/protocol-electives.md gives their bits. */
#ifndef NETCODE_TRANSFER_PACKET_H
#define NETCODE_TRANSFER_PACKET_H

#include "netcode/save.h"
#include "wire/codec.h"
#include "wire/packet.h"

enum {
    FRAGMENT_BYTES = 1024,
    FRAGMENTS_A_BLOCK = CHUNK_BYTES / FRAGMENT_BYTES,
    FRAGMENT_COUNT = SAVE_BYTES / FRAGMENT_BYTES,
    /* What one costs the link, with all its headers. */
    FRAGMENT_WIRE_BYTES = FRAGMENT_BYTES + 7 + PACKET_OVERHEAD_BYTES,
};

/* A piece of the save. */
typedef struct {
    uint16_t index; /* below FRAGMENT_COUNT */
    uint8_t bytes[FRAGMENT_BYTES];
} Fragment;

enum { MAX_BATCHED_EDITS = 64 };

/* A stretch of the log of terrain edits. The first edit after the save was made is number 0. */
typedef struct {
    uint32_t first;
    uint8_t count;
    TerrainEdit list[MAX_BATCHED_EDITS];
} EditBatch;

enum { MAX_ACKED_FRAGMENTS = 128 };

/* What a client tells the server that it has. */
typedef struct {
    uint32_t edits; /* every one whose number is below this */
    uint8_t count;
    uint16_t fragments[MAX_ACKED_FRAGMENTS]; /* any that it has, in any order; each is below
                                                FRAGMENT_COUNT */
} TransferAck;

typedef struct {
    uint8_t type; /* PACKET_FRAGMENT, PACKET_TERRAIN_EDITS or PACKET_TRANSFER_ACK */
    uint32_t tag; /* the client's choice: it tells this transfer from an earlier one */
    union {
        Fragment fragment;
        EditBatch edits;
        TransferAck acknowledgement;
    };
} TransferPacket;

/* Writes or reads what follows the type, which must be set. Fails on a number that is out of range.
 */
void transfer_packet_code(Codec codec, TransferPacket *transfer_packet);

void transfer_packet_send(Outbox *outbox, Address to, TransferPacket *transfer_packet);

/* Returns false if the packet is not a whole and valid transfer packet. */
bool transfer_packet_read(const Packet *packet, TransferPacket *transfer_packet);

#endif
