/* Lab 3's limit on traffic: each payload is sent once, and a REQUEST or a keep-alive only when it
 * is due. Every judge that follows packets applies it. */
#ifndef GRADER_LABS_03_CLIENT_SERVER_TRAFFIC_LIMIT_H
#define GRADER_LABS_03_CLIENT_SERVER_TRAFFIC_LIMIT_H

#include "grader/referee/review.h"

/* The last REQUEST or DATA that went one way on a connection. */
typedef struct {
    uint8_t type;
    uint32_t id;  /* its nonce or token */
    Micros at_us; /* by the sender's clock */
    bool has_sequence;
    uint16_t sequence; /* of the last payload */
} LastSent;

/* By the client's node. All zeros has seen nothing. */
typedef struct {
    LastSent up[MAX_NODES], down[MAX_NODES];
} SentTraffic;

/* Fails if lab code sent the current packet without need. It must be shown every packet that the
 * nodes being judged send. */
bool packet_is_needed(Review *review, SentTraffic *traffic);

#endif
