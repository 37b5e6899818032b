/* What a DATA packet carries from stage 3 on: this header, then messages, then a body if the
 * header says so. The body is commands from a client, or a snapshot from the server. */
#ifndef NETCODE_PAYLOAD_H
#define NETCODE_PAYLOAD_H

#include "netcode/message.h"

enum { ACK_BITS = 32 };

/* Which of the other side's payloads have come. Nobody sends acks before stage 7. */
typedef struct {
    bool any;        /* if false, the rest is not sent */
    uint16_t newest; /* a sequence number */
    uint32_t before; /* bit N is set if `newest - 1 - N` came too */
} Acks;

/* What became of a payload that was sent. */
typedef struct {
    uint16_t sequence;
    bool delivered;
} Report;

typedef struct {
    uint16_t sequence; /* counts the payloads from one sender to one receiver, and wraps */
    Acks acks;
    Messages messages;
    bool has_body;
} PayloadHead;

/* Room for messages beside the largest snapshot. */
enum { PAYLOAD_MESSAGE_BITS = 8 * 320 };

/* Writes or reads a head. */
void payload_head_code(Codec codec, PayloadHead *head);

/* Reads a head. Returns false if the bits run out. */
bool payload_head_read(BitReader *reader, PayloadHead *head);

#endif
