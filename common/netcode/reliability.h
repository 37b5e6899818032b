/* Lab 7: packet loss, and what each kind of data needs. Each end of a connection has its own.
 *
 * - Delivery finds out which payloads got through.
 * - PendingInputs repeats commands in every payload, since a resend would come too late.
 * - Reliable resends messages until they get through, and hands them over once, in order.
 * - Replicator resends the roster as it is now, not as it was.
 *
 * Snapshots need none of them: the next one is on its way.
 *
 * To send a payload, the glue takes its head from delivery_send and delivery_acks, and its messages
 * from replicator_fill and then reliable_fill. When one comes, it asks delivery_receive whether to
 * use it, and then gives out its acks and its messages. In each step it passes every Report on. */
#ifndef NETCODE_RELIABILITY_H
#define NETCODE_RELIABILITY_H

#include "netcode/authority.h"
#include "netcode/payload.h"
#include "netcode/ping.h"
#include "netcode/roster.h"

/* Every payload is reported within this long of being sent. */
#define REPORT_DEADLINE_US (2 * SECOND)

enum {
    /* The glue sends fewer payloads than this within REPORT_DEADLINE_US. It divides 65,536. */
    PAYLOADS_IN_FLIGHT = 256,
    MAX_EXTRA_LEAD = 7,
};

typedef struct Delivery Delivery;

/* Returns NULL if memory runs out. The other end starts its numbers anywhere. */
Delivery *delivery_create(uint16_t first_sequence);
void delivery_destroy(Delivery *delivery);

/* Notes that a payload has come. Returns false if it has come before, or is more than 32 behind the
 * newest, where the acks cannot tell of it. The glue then drops it, and otherwise uses all of it.
 */
bool delivery_receive(Delivery *delivery, uint16_t sequence);

/* Exactly those payloads for which delivery_receive returned true, as far back as the bits go. */
Acks delivery_acks(const Delivery *delivery);

/* Returns the sequence number of a payload that leaves now: one more than that of the last. */
uint16_t delivery_send(Delivery *delivery, Micros now_us);

/* Takes the other end's acks. They can be empty, or older than some that came before, and can name
 * payloads that were reported long ago, or never sent. */
void delivery_process_acks(Delivery *delivery, Acks acks);

/* Takes one report, in any order. Returns false if there is none for now.
 *
 * Each payload gets exactly one. It is delivered if an ack for it has been heard, and that is
 * reported at once. It is lost if none has by REPORT_DEADLINE_US. Give up sooner when later
 * payloads have been acknowledged, but not so soon that one which was only overtaken counts as
 * lost. A payload can be overtaken by one that left up to 90 ms later. */
bool delivery_report(Delivery *delivery, Micros now_us, Report *report);

/* How many ticks further ahead lab 6's clock should run, so that some copy of each command is in
 * time: from 0, while nothing is being lost, to MAX_EXTRA_LEAD. It follows the recent loss, however
 * old the connection is, and is back to 0 within 30 s of the last. At 2% loss it is at most 4. */
uint8_t delivery_extra_lead(const Delivery *delivery);

/* A batch repeats no command older than this, so that a long round trip does not bloat it. */
enum { MAX_PENDING_INPUTS = 24 };

/* A client's commands that the server may not have yet. */
typedef struct PendingInputs PendingInputs;

/* Returns NULL if memory runs out. */
PendingInputs *pending_inputs_create(void);
void pending_inputs_destroy(PendingInputs *pending_inputs);

/* Ticks rise. If some are left out, everything before the gap is forgotten: a batch has no gaps. */
void pending_inputs_add(PendingInputs *pending_inputs, const StampedCommand *command);

/* Makes a batch of the newest MAX_PENDING_INPUTS commands, less those up to the tick `confirmed`,
 * which the server has. Its count is 0 if that leaves none, and the glue then sends no body. Each
 * command is as it was added, with its view time. */
void pending_inputs_fill(const PendingInputs *pending_inputs, Tick confirmed, CommandBatch *batch);

/* At most this many messages are posted and not yet known to be delivered, counting from the oldest
 * that is not. It divides 65,536. */
enum { RELIABLE_WINDOW = 256 };

/* The round trip to assume until a ping has measured it. */
#define ASSUMED_ROUND_TRIP_US (200 * MILLISECOND)

/* Both directions of a stream of messages. */
typedef struct Reliable Reliable;

/* Both ends number their messages from `first_id`. Returns NULL if memory runs out. */
Reliable *reliable_create(uint16_t first_id);
void reliable_destroy(Reliable *reliable);

/* Queues a copy, with the next id. Returns false, and does nothing, if the window is full. */
bool reliable_post(Reliable *reliable, const Message *message);

/* Adds to the payload `sequence`, with message_writer_add, the messages that are due, oldest first.
 * A message is due if it has never been sent, or if its delivery should have been reported by now.
 * An ack waits for the other end's next payload, which is up to 50 ms, and may be lost itself.
 * The wait is at least a round trip, and on a steady link at most two round trips and 250 ms,
 * however often the message has been sent. */
void reliable_fill(Reliable *reliable, uint16_t sequence, Micros now_us, PingEstimate ping,
                   MessageWriter *message_writer);

/* Once any payload that carried a message is reported delivered, that message is never sent again.
 */
void reliable_report(Reliable *reliable, Report report);

/* Takes a message from the other end. It may have come before, or be ahead of its turn by less than
 * RELIABLE_WINDOW. Any other is ignored. */
void reliable_receive(Reliable *reliable, const Message *message);

/* Takes the next message in order of id. Returns false if that one has not come. The glue calls
 * this after each payload. */
bool reliable_next(Reliable *reliable, Message *message);

/* Keeps a client's roster the same as the server's. The server's end only sends, and the client's
 * only receives. */
typedef struct Replicator Replicator;

/* Starts with nobody listed. Returns NULL if memory runs out. */
Replicator *replicator_create(void);
void replicator_destroy(Replicator *replicator);

/* Creates or updates a player's entry, or destroys it if `profile` is NULL. A number can be given
 * to someone new straight after. */
void replicator_set(Replicator *replicator, PlayerId player, const Profile *profile);

/* Adds to the payload `sequence` a roster_message for each entry that has changed since it was last
 * sent, or whose last message was reported lost. It tells of the entry as it is now. Its version
 * rises with each change to that player's number, and wraps. The other end must take it for newer
 * than the last, even if that was hours ago. */
void replicator_fill(Replicator *replicator, uint16_t sequence, MessageWriter *message_writer);

void replicator_report(Replicator *replicator, Report report);

/* Applies a roster message, if it is the first about that player or has a newer version than any
 * before it. */
void replicator_receive(Replicator *replicator, const Message *message);

/* The roster as this end has it. */
Roster replicator_roster(const Replicator *replicator);

#endif
