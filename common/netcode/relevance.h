/* Lab 9, second module: tell each client of the creatures that matter most, in the room that there
 * is. The encoding is your own.
 *
 * The server has a Teller and a Throttle for each client, and that client has a Crowd. For each
 * snapshot the glue turns throttle_rate into room, and has teller_write fill what the first module
 * has left of it. Payloads and reports are as in delta.h. */
#ifndef NETCODE_RELEVANCE_H
#define NETCODE_RELEVANCE_H

#include "game/horde.h"
#include "netcode/annex.h"
#include "netcode/payload.h"

typedef struct Teller Teller;

/* Returns NULL if memory runs out. */
Teller *teller_create(void);
void teller_destroy(Teller *teller);

typedef struct {
    uint16_t sequence;
    Tick tick; /* that the horde is at */
    /* Where the client's tank is at that tick. The client draws it further on, by prediction, and
     * the creatures a little in the past: the two can be 4 tiles apart. A respawn makes it jump. */
    Vec eye;
} Occasion;

/* Writes what this client most needs to know. The writer's capacity is all the room that there is,
 * and it has at least 16 bits left. Overflowing it breaks the match. Returns true. The starter
 * returns false, and the glue then sends every creature in turn, in packets that are full. */
bool teller_write(Teller *teller, Occasion occasion, const Horde *horde, BitWriter *writer);

/* Says what became of an earlier payload. It may be one that teller_write was not asked to fill. */
void teller_report(Teller *teller, Report report);

/* For the lecture's overlay. It is not graded. */
Urgency teller_urgency(const Teller *teller, uint16_t id);

typedef struct Crowd Crowd;

/* Returns NULL if memory runs out. */
Crowd *crowd_create(void);
void crowd_destroy(Crowd *crowd);

/* Reads what teller_write wrote at `tick`. Up to 7 bits of padding follow it. The bits come from a
 * stranger, and must never crash you. */
void crowd_read(Crowd *crowd, uint16_t sequence, Tick tick, BitReader *reader);

/* Adds to `seen`, which starts empty, each creature as it was at `when`, once. That is the moment
 * at which other tanks are drawn: it never goes back, and is usually two or three snapshots behind
 * the newest. The glue leaves out those that are off the screen.
 *
 * A creature is *in place* if it is drawn within CREATURE_WIDTH of where it was. It is *right* if
 * it also has the true kind, health and action, and its frame is within 1 of creature_frame. Its
 * heading is not graded. One that is drawn where it is not is as bad as one that is missing. */
void crowd_draw(Crowd *crowd, GameTime when, SeenHorde *seen);

/* A rate is bytes a second, of all that goes to one client, headers included. The tanks are sent
 * whatever the rate, and need about this much. */
enum { LEAST_RATE = 2500 };

/* Slows down when the link's queue grows, and speeds up again when it has drained. */
typedef struct Throttle Throttle;

/* The rate starts at `budget`, and the glue never uses more. Returns NULL if memory runs out. */
Throttle *throttle_create(uint32_t budget);
void throttle_destroy(Throttle *throttle);

/* A payload leaves now. Fewer than lab 7's PAYLOADS_IN_FLIGHT, or 256, are ever waiting for their
 * reports. */
void throttle_sent(Throttle *throttle, uint16_t sequence, Micros now_us);

/* A delivered payload is reported as soon as its ack is heard, which is up to a tick after the
 * round trip, or later if acks are lost. */
void throttle_report(Throttle *throttle, Report report, Micros now_us);

uint32_t throttle_rate(const Throttle *throttle);

#endif
