/* One end of the traffic between a client and the server: pings, numbered payloads and messages.
 * Each message is sent once, so a lost packet takes its messages with it. */
#ifndef NETCODE_GLUE_CHANNEL_H
#define NETCODE_GLUE_CHANNEL_H

#include "netcode/payload.h"
#include "netcode/ping.h"

typedef struct {
    Ping *ping;
    uint16_t next_sequence;
    uint16_t next_message_id;
    Messages waiting;
} Channel;

/* Returns false if memory runs out. A channel that is all zeros is closed. */
bool channel_open(Channel *channel, Address other, uint16_t first_sequence);
void channel_close(Channel *channel);

/* Has a message go with the next payload that has room. It is dropped if too many are waiting. */
void channel_post(Channel *channel, Message message);

/* Starts a payload. The caller writes the body after it. */
void channel_write_head(Channel *channel, BitWriter *writer);

#endif
