/* The referee's own reading of docs/protocol.md. It calls no lab's module, so it
 * can tell when one strays from the page. Scripted peers write their packets with it too. */
#ifndef SIM_DISSECT_H
#define SIM_DISSECT_H

#include "base/problem.h"
#include "netcode/authority.h"
#include "netcode/packed.h"
#include "netcode/payload.h"
#include "netcode/sync_status.h"
#include "netcode/transfer_packet.h"

/* Any packet. Only the members that its type has mean anything. */
typedef struct {
    uint8_t type;

    Micros sent_us, held_us; /* PING and PONG */

    uint16_t sequence; /* STATE */
    Tick tick;
    Tank tank;

    Tick ack, first; /* INPUTS, and commands in DATA */
    uint8_t count;
    StampedCommand commands[1 << COUNT_BITS];
    uint32_t checksums[1 << COUNT_BITS];

    uint8_t version, stage, seat, reason; /* REQUEST, ACCEPT, REFUSE, DATA and BYE */
    uint32_t nonce, padding, token;

    bool from_server; /* DATA: decides what the body is, and is not on the wire */
    bool has_payload;
    PayloadHead head;
    Snapshot snapshot;
    uint16_t packed_size; /* if not 0, the body was packed, and `snapshot` has only its tick and
                             input ack */

    /* MOTION has a tick, and the pose and spawns of a tank. */
    union {
        SyncStatus sync_status;
        TransferPacket transfer_packet; /* FRAGMENT, SCARS and RECEIPT */
    };
} Dissected;

extern const Field tank_fields[];
extern const Field projectile_fields[];

/* "PING", or NULL for a type that the protocol does not have. */
const char *dissect_type_name(uint8_t type);

/* The fields that follow the type byte, up to the first list. */
const Field *dissect_type_fields(uint8_t type);

/* Reads a packet. If it has no known type or not the right size, returns false and words why, as in
 * "a PING packet of 5 bytes, which ends before its last field". Values are not judged. */
bool dissect(const Packet *packet, bool from_server, Dissected *dissected, Problem *why);

/* Writes a packet, valid or not. `dissected` is left as it was. */
void dissect_write(BitWriter *writer, Dissected *dissected);

/* Writes a packet, and sends it. */
void dissect_send(Outbox *outbox, Address to, Dissected *dissected);

/* "Checksum" in docs/protocol.md. */
uint32_t dissect_checksum(const World *world);

#endif
