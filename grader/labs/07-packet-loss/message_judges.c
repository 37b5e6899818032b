#include "grader/labs/07-packet-loss/message_judges.h"

#include "grader/referee/clock_warmup.h"
#include "netcode/reliability.h"

#include <stdlib.h>
#include <string.h>

/* With the meter's own grace, this is long enough for a dozen tries. */
#define EXTRA_GRACE_US (2 * SECOND)
#define RESEND_SLACK_US (250 * MILLISECOND)

enum { MOST_CLIENTS = 4, MOST_COPIES = 3, NEAR_THE_WRAP = 32768 };

static bool explain_by_the_wrap(Review *review) {
    return review->scenario->first_message_id > NEAR_THE_WRAP &&
           review_because(review, "Ids and sequence numbers wrap from 65,535 to 0 in this match. "
                                  "Subtract them in 16 bits, and never compare them with <.");
}

static const char *kind_name(const Message *message) {
    return message->kind == MESSAGE_CHAT   ? "a line of chat"
           : message->kind == MESSAGE_KILL ? "a kill"
                                           : "a pick-up";
}

/* What one screen has shown last. A line of chat holds the time at which it was said. */
typedef struct {
    Tick tick;
    long said_ms[MAX_PLAYERS];
} LastShown;

static bool is_in_order(Review *review, NodeId node, LastShown *last_shown,
                        const Message *message) {
    const long said_ms = message->kind == MESSAGE_CHAT ? strtol(message->text, NULL, 10)
                                                       : last_shown->said_ms[message->player];
    if (message->tick < last_shown->tick || said_ms < last_shown->said_ms[message->player]) {
        review_fail(review, node, "showed %s after one that happened later.", kind_name(message));
        explain_by_the_wrap(review);
        return review_because(
            review,
            "A message that comes ahead of its turn must wait for those before it. And keep no "
            "copy of one that has been handed over, or it comes out again a window later.");
    }
    last_shown->tick = message->tick;
    last_shown->said_ms[message->player] = said_ms;
    return true;
}

/* What has become of one message. */
typedef struct {
    bool is_sent, is_counted, has_arrived;
    uint16_t id;
    Micros last_us;
} Copies;

typedef struct {
    Copies by_id[2][MOST_CLIENTS][RELIABLE_WINDOW]; /* up, and then down */
} Traffic;

/* The place of a message that is in the current packet. */
static Copies *copies_of(const Review *review, Traffic *traffic, const Message *message) {
    const SeenPacket *packet = &review->packet;
    const bool is_down = (packet->node == SERVER_NODE) == packet->outgoing;
    const NodeId client = packet->node == SERVER_NODE ? packet->other : packet->node;
    return &traffic->by_id[is_down][client % MOST_CLIENTS][message->id % RELIABLE_WINDOW];
}

static void follow_messages(Review *review, Traffic *traffic) {
    const Messages *messages = &review->packet.as.head.messages;
    while (review_next_packet(review)) {
        const bool is_sent = review_is_sent(review, PACKET_DATA);
        const bool is_data = is_sent || review_is_received(review, PACKET_DATA);
        for (uint8_t i = 0; is_data && i < messages->count; i++) {
            const Message *message = &messages->list[i];
            if (roster_concerns(message)) {
                continue;
            }
            Copies *copies = copies_of(review, traffic, message);
            if (!copies->is_sent || copies->id != message->id) {
                *copies = (Copies){.is_sent = true, .id = message->id};
            }
            copies->has_arrived = copies->has_arrived || !is_sent;
            copies->last_us = review->frame->now_us;
        }
    }
}

/* Of the messages that were sent, those that never arrived and were given up on. */
static Share count_abandoned(const Traffic *traffic, Micros now_us) {
    Share abandoned = {0};
    for (size_t link = 0; link < 2 * (size_t)MOST_CLIENTS; link++) {
        const Copies *first = traffic->by_id[link % 2][link / 2];
        for (const Copies *copies = first; copies < first + RELIABLE_WINDOW; copies++) {
            if (copies->is_sent) {
                share_add(&abandoned,
                          !copies->has_arrived && now_us - copies->last_us > EXTRA_GRACE_US);
            }
        }
    }
    return abandoned;
}

static bool nothing_is_lost(Review *review, const GameEventsMeter *meter, const Traffic *traffic) {
    const int64_t lost = game_events_lost(meter, review->frame->now_us - EXTRA_GRACE_US);
    if (meter->owed_in_all == 0) {
        return review_fail_overall(review, "Nobody was in the game to receive anything.");
    }
    if (lost == 0) {
        return true;
    }
    review_fail_overall(review,
                        "Players were never shown %" PRId64 " of the %" PRId64
                        " kills, pick-ups and lines of chat that they should have been.",
                        lost, meter->owed_in_all);
    explain_by_the_wrap(review);
    const Share abandoned = count_abandoned(traffic, review->frame->now_us);
    if (abandoned.out_of == 0) {
        return review_because(review,
                              "No message was ever sent: see reliable_post and reliable_fill.");
    }
    if (abandoned.count == 0) {
        return review_because(
            review,
            "Every message that was sent reached the other end. Whatever is acknowledged is never "
            "resent, so it must be used: a late payload, and a message ahead of its turn.");
    }
    return review_because(
        review,
        "Keep a message, and send it again, until a payload that carried it is "
        "reported delivered. One that goes missing holds up all the rest.%s",
        review->scenario->impairments[0].span.for_us > PAYLOADS_IN_FLIGHT * TICK_US
            ? " Over 256 payloads were lost in a row: forget what the last one in a slot carried."
            : "");
}

bool events_arrive_once_in_order(Review *review) {
    GameEventsMeter meter;
    memset(&meter, 0, sizeof meter);
    LastShown last_shown[MAX_PLAYERS] = {0};
    Traffic traffic = {0};
    while (review_next(review)) {
        follow_messages(review, &traffic);
        game_events_observe(&meter, review->truth, review->frame);
        if (meter.repeated > 0) {
            review_fail(review, meter.repeated_to, "showed the same event for a second time.");
            return review_because(review, "A message is resent when its ack is slow, and packets "
                                          "can be duplicated. Hand over each id once, and keep no "
                                          "copy of one that has been handed over.");
        }
        FOR_EACH_NODE (node, review_screens(review)) {
            const Messages *game_events = &review_output(review, node)->game_events;
            for (uint8_t i = 0; i < game_events->count; i++) {
                if (!is_in_order(review, node, &last_shown[node], &game_events->list[i])) {
                    return false;
                }
            }
        }
    }
    return nothing_is_lost(review, &meter, &traffic);
}

/* The messages that were first sent while their client had settled. */
typedef struct {
    int64_t messages, copies;
    Micros longest_wait_us;
} Resends;

static void note_copy(const Review *review, const Message *message, Copies *sent,
                      Resends *resends) {
    const SeenPacket *packet = &review->packet;
    const Micros now_us = review->frame->now_us;
    if (!sent->is_sent || sent->id != message->id) {
        const NodeId client = packet->node == SERVER_NODE ? packet->other : packet->node;
        *sent = (Copies){.is_sent = true,
                         .is_counted = nodes_have(settled_screens(review), client),
                         .id = message->id,
                         .last_us = now_us};
        resends->messages += sent->is_counted;
    }
    if (sent->is_counted) {
        resends->copies++;
        resends->longest_wait_us = int_max(resends->longest_wait_us, now_us - sent->last_us);
    }
    sent->last_us = now_us;
}

static bool count_resends(Review *review, Resends *resends) {
    Traffic traffic = {0};
    const SeenPacket *packet = &review->packet;
    while (review_next(review)) {
        while (review_next_packet(review)) {
            const Messages *messages = &packet->as.head.messages;
            for (uint8_t i = 0; review_is_sent(review, PACKET_DATA) && i < messages->count; i++) {
                const Message *message = &messages->list[i];
                if (!roster_concerns(message)) {
                    note_copy(review, message, copies_of(review, &traffic, message), resends);
                }
            }
        }
    }
    return resends->messages > 0 ||
           review_fail_overall(review, "No message was sent, though the players were chatting.");
}

bool resends_are_few(Review *review) {
    Resends resends = {0};
    if (!count_resends(review, &resends)) {
        return false;
    }
    if (resends.copies <= MOST_COPIES * resends.messages) {
        return true;
    }
    review_fail_overall(review, "Each message was sent %s times on average. The limit is %d.",
                        decimal(resends.copies, resends.messages, 1).text, MOST_COPIES);
    return review_because(review,
                          "No ack can come in less than a round trip, which is %s ms here. Set the "
                          "resend timer from `ping`, and stop once a copy is reported delivered.",
                          in_ms(2 * review->link.delay_us).text);
}

bool resends_are_prompt(Review *review) {
    Resends resends = {0};
    const Micros limit_us = 4 * review->link.delay_us + RESEND_SLACK_US;
    if (!count_resends(review, &resends)) {
        return false;
    }
    if (resends.longest_wait_us <= limit_us) {
        return true;
    }
    review_fail_overall(review,
                        "A message waited %s ms to be resent, and held up all those behind it. The "
                        "limit is %s: two round trips and 250 ms.",
                        in_ms(resends.longest_wait_us).text, in_ms(limit_us).text);
    return review_because(review, "Set the resend timer from the round trip in `ping`.");
}

enum {
    /* A payload with no command takes 47 bytes on the wire, and each command 3.5 more. With pings
     * and chat, 60 a second come to under these many kbit. */
    EMPTY_PAYLOADS_KBIT = 32,
    KBIT_FOR_THREE_COMMANDS = 5,
    /* A command stays unconfirmed for the round trip, and for these too: the wait for a snapshot,
     * and for another if that one is lost. */
    UNCONFIRMED_TICKS = 7,
    /* Snapshots of three players come to 25 kbit, and their chat to 2 each time that it is sent. */
    MOST_DOWN_KBIT = 36,
};

static bool is_within(Review *review, MeasureId id, int64_t limit_kbit, const char *what) {
    const Figure rate = measures_get(review->measures, id);
    return rate.thousandths <= limit_kbit * FIGURE_ONE ||
           review_fail_overall(
               review, "A client %s %s kbit a second. The limit on this link is %" PRId64 ".", what,
               decimal(rate.thousandths, FIGURE_ONE, 1).text, limit_kbit);
}

bool traffic_is_light(Review *review) {
    const int64_t commands =
        int_min(tick_at(2 * review->link.delay_us) + UNCONFIRMED_TICKS, MAX_PENDING_INPUTS);
    if (!is_within(review, MEASURE_CLIENT_UP,
                   EMPTY_PAYLOADS_KBIT + commands * KBIT_FOR_THREE_COMMANDS / 3, "sent")) {
        return review_because(
            review,
            "A batch must leave out the commands that are confirmed, and any beyond the "
            "newest MAX_PENDING_INPUTS. A message goes again only when it is likely to have "
            "been lost.");
    }
    return is_within(review, MEASURE_CLIENT_DOWN, MOST_DOWN_KBIT, "was sent") ||
           review_because(review, "Messages and roster entries must not go in every payload.");
}
