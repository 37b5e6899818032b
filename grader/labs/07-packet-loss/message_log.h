/* Which copies of each reliable message have been sent, and whether one has arrived. */
#ifndef GRADER_LABS_07_PACKET_LOSS_MESSAGE_LOG_H
#define GRADER_LABS_07_PACKET_LOSS_MESSAGE_LOG_H

#include "grader/referee/review.h"
#include "netcode/reliability.h"

enum { MESSAGE_LOG_CLIENTS = 4 };

typedef struct {
    uint16_t id;
    uint16_t copies; /* 0 in an empty slot */
    bool has_arrived;
    bool is_delivered; /* the payload with its last copy has been reported delivered */
    bool is_counted;   /* for a judge's own use */
    uint16_t carrier;  /* that payload */
    Micros first_us, last_us;
} SentMessage;

/* One direction of one connection. */
typedef struct {
    SentMessage by_id[RELIABLE_WINDOW];
    Micros last_full_us; /* when a payload last had no room for another message */
} MessageStream;

/* All zeros has seen nothing. */
typedef struct {
    MessageStream up[MESSAGE_LOG_CLIENTS], down[MESSAGE_LOG_CLIENTS];
    int64_t messages;
    SentMessage skipped; /* the first whose slot was used again before it had arrived */
} MessageLog;

MessageStream *message_log_stream(MessageLog *log, NodeId from, NodeId to);

/* What is known of a message, or NULL if it has not been sent. */
SentMessage *message_log_find(MessageStream *stream, const Message *message);

/* Takes in the review's current packet. */
void message_log_note_packet(MessageLog *log, const Review *review);

/* Takes in the reports of the review's current frame. */
void message_log_note_reports(MessageLog *log, const Review *review);

/* A message that never arrived, and has not been sent since `since_us`, or NULL. */
const SentMessage *message_log_abandoned(const MessageLog *log, Micros since_us);

#endif
