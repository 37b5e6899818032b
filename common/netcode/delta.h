/* Lab 9, first module: a snapshot in few bytes. The encoding is your own.
 *
 * The server has an Encoder for each client, and that client has a Decoder. What encoder_write
 * writes travels in the payload `sequence` of lab 7, whose numbers count up by one and wrap. Each
 * payload is reported once, in any order, and a lost one may be reported late. The decoder is given
 * a payload at most once, in any order, but never one that is over 32 behind the newest that it has
 * had. One that is reported delivered has been given to it. One that is reported lost may have been
 * too, if its acks were lost. The glue sends the snapshot's tick and its input ack. */
#ifndef NETCODE_DELTA_H
#define NETCODE_DELTA_H

#include "netcode/authority.h"
#include "netcode/payload.h"

/* How far a decoded world may be from the true one.
 *
 * The client's own tank, the match, the crates, the set of players and every projectile are exact,
 * since prediction and reckoning start from them. Of a pick-up, only whether its timer is 0 counts.
 * Another tank's `health`, `weapon`, `spawns`, `shots`, `team`, `ready` and `score` are exact. Its
 * position, hull, turret and velocity are within these. Nothing else of it is needed. */
enum {
    ROUGH_POSITION = 4, /* units, along each axis */
    ROUGH_HULL = 8,     /* steps */
    ROUGH_TURRET = 32,
    ROUGH_VELOCITY = 4, /* units a tick, along each axis */
};

/* No coordinate reaches this, and no tank comes within a tile of it. A tank's velocity is within
 * TANK_TOP_SPEED on each axis, and a projectile's within SHELL_SPEED. docs/protocol.md gives the
 * range of everything else. */
enum { POSITION_LIMIT = 1 << 15 };

typedef struct Encoder Encoder;

/* For the client that drives the tank `self`. Returns NULL if memory runs out. */
Encoder *encoder_create(PlayerId self);
void encoder_destroy(Encoder *encoder);

/* Writes `world`, which is later than the one before and has the tank `self`. The writer has room
 * for 850 bytes, which is more than snapshot_write ever needs. Returns true. The starter returns
 * false, and the glue then sends a whole snapshot of lab 3. */
bool encoder_write(Encoder *encoder, uint16_t sequence, const World *world, BitWriter *writer);

void encoder_report(Encoder *encoder, Report report);

typedef struct Decoder Decoder;

/* Returns NULL if memory runs out. */
Decoder *decoder_create(PlayerId self);
void decoder_destroy(Decoder *decoder);

/* Reads just what encoder_write wrote, since the creatures come next. `world` starts as zeros but
 * for its tick. Returns false if the bits run out or make no sense. They come from a stranger, and
 * must never crash you; the glue drops a world whose numbers are out of range. */
bool decoder_read(Decoder *decoder, uint16_t sequence, BitReader *reader, World *world);

#endif
