/* Lab 9, second module: tell each client of the creatures that matter most, in the room that there
 * is. The encoding is your own.
 *
 * The server has a InterestManager and a Throttle for each client, and that client has a
 * EntityCache. For each snapshot the glue turns throttle_rate into room, and has
 * interest_manager_write fill what the first module has left of it. Payloads and reports are as in
 * delta.h. */
#ifndef NETCODE_RELEVANCE_H
#define NETCODE_RELEVANCE_H

#include "game/horde.h"
#include "netcode/payload.h"

typedef struct InterestManager InterestManager;

/* Returns NULL if memory runs out. */
InterestManager *interest_manager_create(void);
void interest_manager_destroy(InterestManager *interest_manager);

typedef struct {
    uint16_t sequence;
    Tick tick; /* that the horde is at */
    /* Where the client's tank is at that tick. The client draws it further on, by prediction, and
     * the creatures a little in the past: the two can be 4 tiles apart. A respawn makes it jump. */
    Vec viewpoint;
} SendContext;

/* Writes what this client most needs to know, and next to nothing if its guesses are good. The
 * writer's capacity is all the room that there is, and it has at least 16 bits left. Overflowing it
 * breaks the match. Returns true. The starter returns false, and the glue then sends every creature
 * in turn, in packets that are full. */
bool interest_manager_write(InterestManager *interest_manager, SendContext send_context,
                            const Horde *horde, BitWriter *writer);

/* Says what became of an earlier payload. It may be one that interest_manager_write was not asked
 * to fill. */
void interest_manager_report(InterestManager *interest_manager, Report report);

/* How much a server wants to tell one client of one creature. It is only for show. */
typedef struct {
    uint8_t priority; /* 0 for one that it has nothing to say about, and 255 at the most urgent */
    uint8_t period;   /* ticks between its last two updates, or 0 */
} PriorityDebug;

/* For the lecture's overlay. It is not graded. */
PriorityDebug interest_manager_priority_debug(const InterestManager *interest_manager, uint16_t id);

typedef struct EntityCache EntityCache;

/* Returns NULL if memory runs out. */
EntityCache *entity_cache_create(void);
void entity_cache_destroy(EntityCache *entity_cache);

/* Reads what interest_manager_write wrote at `tick`. Up to 7 bits of padding follow it. The bits
 * come from a stranger, and must never crash you, nor have you draw a number, kind or action that
 * is out of range. */
void entity_cache_read(EntityCache *entity_cache, uint16_t sequence, Tick tick, BitReader *reader);

/* Adds to `seen`, which starts empty, each creature as it was at `when`, once. That is the moment
 * at which other tanks are drawn: it never goes back, and is usually two or three snapshots behind
 * the newest. The glue leaves out those that are off the screen.
 *
 * A creature is *in place* if it is drawn within CREATURE_WIDTH of where it was. It is *right* if
 * it also has the true kind, health and action, and its frame is within 1 of creature_frame. Its
 * heading is not graded. One that is drawn where it is not is as bad as one that is missing. */
void entity_cache_draw(EntityCache *entity_cache, GameTime when, SeenHorde *seen);

/* A rate is bytes a second, of all that goes to one client, headers included. The tanks are sent
 * whatever the rate, and need about this much. */
enum { LEAST_RATE = 2500 };

/* Slows down when the link's queue grows, and speeds up again when it has drained. Neither loss,
 * jitter nor distance is a queue. If a new route makes every round trip longer for good, the rate
 * is back within a minute. */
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
