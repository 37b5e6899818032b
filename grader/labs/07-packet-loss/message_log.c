#include "grader/labs/07-packet-loss/message_log.h"

MessageStream *message_log_stream(MessageLog *log, NodeId from, NodeId to) {
    return from == SERVER_NODE ? &log->down[to % MESSAGE_LOG_CLIENTS]
                               : &log->up[from % MESSAGE_LOG_CLIENTS];
}

SentMessage *message_log_find(MessageStream *stream, const Message *message) {
    SentMessage *sent = &stream->by_id[message->id % RELIABLE_WINDOW];
    return !roster_concerns(message) && sent->copies > 0 && sent->id == message->id ? sent : NULL;
}

static void note_departure(MessageLog *log, const Review *review) {
    const PayloadHead *head = &review->packet.as.head;
    const Micros now_us = review->frame->now_us;
    MessageStream *stream = message_log_stream(log, review->packet.node, review->packet.other);
    size_t bits = 0;
    for (const Message *message = head->messages.list;
         message < head->messages.list + head->messages.count; message++) {
        bits += message_bits(message);
        if (roster_concerns(message)) {
            continue;
        }
        SentMessage *sent = &stream->by_id[message->id % RELIABLE_WINDOW];
        if (message_log_find(stream, message) == NULL) {
            if (sent->copies > 0 && !sent->has_arrived && log->skipped.copies == 0) {
                log->skipped = *sent;
            }
            *sent = (SentMessage){.id = message->id, .first_us = now_us};
            log->messages++;
        }
        sent->copies++;
        sent->carrier = head->sequence;
        sent->last_us = now_us;
    }
    if (bits + 8 * sizeof(Message) > PAYLOAD_MESSAGE_BITS) {
        stream->last_full_us = now_us;
    }
}

static void note_arrival(MessageLog *log, const SeenPacket *packet) {
    MessageStream *stream = message_log_stream(log, packet->other, packet->node);
    for (uint8_t i = 0; i < packet->as.head.messages.count; i++) {
        SentMessage *sent = message_log_find(stream, &packet->as.head.messages.list[i]);
        if (sent != NULL) {
            sent->has_arrived = true;
        }
    }
}

void message_log_note_packet(MessageLog *log, const Review *review) {
    if (review_is_sent(review, PACKET_DATA) && review->packet.as.has_payload) {
        note_departure(log, review);
    } else if (review_is_received(review, PACKET_DATA) && review->packet.as.has_payload) {
        note_arrival(log, &review->packet);
    }
}

static void note_delivery(MessageStream *stream, uint16_t sequence) {
    for (SentMessage *sent = stream->by_id; sent < stream->by_id + RELIABLE_WINDOW; sent++) {
        sent->is_delivered |= sent->copies > 0 && sent->carrier == sequence;
    }
}

void message_log_note_reports(MessageLog *log, const Review *review) {
    FOR_EACH_NODE (node, review_students(review)) {
        const Journal *journal = &review_output(review, node)->journal;
        for (uint8_t i = 0; i < journal->report_count; i++) {
            const JournalReport *entry = &journal->reports[i];
            if (entry->report.delivered) {
                note_delivery(message_log_stream(log, node, run_node_at(review->info, entry->to)),
                              entry->report.sequence);
            }
        }
    }
}

static const SentMessage *abandoned_in(const MessageStream *stream, Micros since_us) {
    for (const SentMessage *sent = stream->by_id; sent < stream->by_id + RELIABLE_WINDOW; sent++) {
        if (sent->copies > 0 && !sent->has_arrived && sent->last_us < since_us) {
            return sent;
        }
    }
    return NULL;
}

const SentMessage *message_log_abandoned(const MessageLog *log, Micros since_us) {
    const SentMessage *found = log->skipped.copies > 0 ? &log->skipped : NULL;
    for (size_t client = 0; found == NULL && client < MESSAGE_LOG_CLIENTS; client++) {
        found = abandoned_in(&log->up[client], since_us);
        found = found != NULL ? found : abandoned_in(&log->down[client], since_us);
    }
    return found;
}
