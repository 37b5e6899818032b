/* Lab 9, second module: interest management, priorities and congestion control. Send each
 * client the creature updates that matter most, within its bandwidth. You design the encoding.
 *
 * The server has an InterestManager and a Throttle for each client, and that client has an
 * EntityCache. For each snapshot, the provided code converts throttle_rate into a packet size.
 * The first module writes the tanks, and interest_manager_write may use the remaining space.
 * Payloads and reports work as described in delta.h. */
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
    Tick tick; /* the tick of the horde's state */
    /* The position of the client's tank at that tick. The client's screen can be centred up to 4
     * tiles from here, because it predicts its own tank and draws creatures slightly in the past.
     * The viewpoint jumps when the tank respawns. */
    Vec viewpoint;
} SendContext;

/* Writes the updates that this client needs most, and returns true. It should write almost
 * nothing while the client's extrapolation is accurate.
 *
 * The writer's capacity is the space available in this packet, and at least 16 bits of it are
 * free. You must not overflow it, or the snapshot is unusable. The starter returns false, which
 * makes the provided code send every creature in turn, in full packets. */
bool interest_manager_write(InterestManager *interest_manager, SendContext send_context,
                            const Horde *horde, BitWriter *writer);

/* Reports whether an earlier payload was delivered or lost. The report may be for a payload
 * that interest_manager_write did not write to. */
void interest_manager_report(InterestManager *interest_manager, Report report);

/* How urgently one client needs an update of one creature. It is used only for display. */
typedef struct {
    uint8_t priority; /* from 0 (no update is needed) to 255 (most urgent) */
    uint8_t period;   /* ticks between its last two updates, or 0 */
} PriorityDebug;

/* Used by the demo's priority overlay. It is not graded. */
PriorityDebug interest_manager_priority_debug(const InterestManager *interest_manager, uint16_t id);

typedef struct EntityCache EntityCache;

/* Returns NULL if memory runs out. */
EntityCache *entity_cache_create(void);
void entity_cache_destroy(EntityCache *entity_cache);

/* Reads the updates that interest_manager_write wrote at `tick`. Up to 7 bits of padding follow
 * them. The bits are untrusted input. They must never cause a crash, or make you draw a
 * creature whose id, kind or action is out of range. */
void entity_cache_read(EntityCache *entity_cache, uint16_t sequence, Tick tick, BitReader *reader);

/* Adds each creature to `seen` once, in its state at the render time `when`. `seen` starts
 * empty. Other players' tanks are drawn at the same time, which never decreases and is usually
 * two or three snapshots behind the newest. The provided code removes creatures that are off
 * the screen.
 *
 * A creature's position is correct ("in place" in the measures) if it is within CREATURE_WIDTH
 * of the true position. Its kind, health and action must be exact, and its animation frame must
 * be within 1 of creature_frame. Its heading is not graded. Drawing a creature that is not
 * there counts as an error, just as a missing creature does. */
void entity_cache_draw(EntityCache *entity_cache, GameTime when, SeenHorde *seen);

/* A rate is in bytes a second, and counts everything sent to one client, including packet
 * headers. The tanks are always sent, and need about this rate. */
enum { LEAST_RATE = 2500 };

/* Congestion control for one client. It lowers the rate when the link's queue grows, and raises
 * it again when the queue has drained. Packet loss, jitter or a long but steady round trip must
 * not lower the rate. If a route change makes every round trip permanently longer, the rate
 * must recover within a minute. A queue that lasts for only one round trip must not bring the rate
 * down to LEAST_RATE. */
typedef struct Throttle Throttle;

/* The rate starts at `budget`, and the provided code never sends more than the budget. Returns
 * NULL if memory runs out. */
Throttle *throttle_create(uint32_t budget);
void throttle_destroy(Throttle *throttle);

/* Called when a payload is sent. Fewer than PAYLOADS_IN_FLIGHT (256) payloads are ever waiting
 * for their reports. */
void throttle_sent(Throttle *throttle, uint16_t sequence, Micros now_us);

/* Called with the report for a payload. A delivered payload is reported as soon as its ack
 * arrives. That is up to one tick more than a round trip after it was sent, or later if acks
 * are lost. */
void throttle_report(Throttle *throttle, Report report, Micros now_us);

uint32_t throttle_rate(const Throttle *throttle);

#endif
