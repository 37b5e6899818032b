/* The numbers that docs/protocol.md fixes. That page gives the order of the fields. */
#ifndef NETCODE_PROTOCOL_H
#define NETCODE_PROTOCOL_H

#include "base/micros.h"

enum { PROTOCOL_VERSION = 1 };

/* The first byte of every packet. */
enum {
    PACKET_PING = 1,
    PACKET_PONG = 2,
    PACKET_STATE = 3,
    PACKET_INPUTS = 4,
    PACKET_REQUEST = 5,
    PACKET_ACCEPT = 6,
    PACKET_REFUSE = 7,
    PACKET_DATA = 8,
    PACKET_BYE = 9,
    /* The electives'. */
    PACKET_MOTION = 10,
    PACKET_SYNC_STATUS = 11,
    PACKET_FRAGMENT = 12,
    PACKET_TERRAIN_EDITS = 13,
    PACKET_TRANSFER_ACK = 14,
};

/* Why a server refuses a request. */
enum { REFUSED_FULL = 1, REFUSED_MISMATCH = 2 };

/* The widths of fields. */
enum {
    TYPE_BITS = 8,
    TICK_BITS = 32,
    SEQUENCE_BITS = 16,
    COUNT_BITS = 8,
    PLAYER_BITS = 4,

    POSITION_BITS = 16,
    VELOCITY_BITS = 8, /* signed */
    ANGLE_BITS = 12,
    HEALTH_BITS = 7,
    WEAPON_BITS = 2,
    RELOAD_BITS = 6,
    AMMO_BITS = 3,
    RESPAWN_BITS = 7,
    COUNTER_BITS = 8, /* spawns, shots and score */
    FLAG_BITS = 1,

    CHECKSUM_BITS = 32,

    VERSION_BITS = 8,
    STAGE_BITS = 8,
    NONCE_BITS = 32,
    TOKEN_BITS = 32,
    PADDING_BITS = 32,
    SEAT_BITS = 8,
    REASON_BITS = 8,

    EARLY_BITS = 8, /* signed */
    CRATES_BITS = 26,
    PICKUP_BITS = 10,
    PLAYER_SET_BITS = 16,
    KIND_BITS = 2,
    FUSE_BITS = 7,
};

/* A peer that has sent nothing valid for this long has timed out. */
#define TIMEOUT_US (5 * SECOND)

#endif
