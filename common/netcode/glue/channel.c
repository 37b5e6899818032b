#include "netcode/glue/channel.h"

#include <string.h>

#define PING_INTERVAL_US (500 * MILLISECOND)

bool channel_open(Channel *channel, Address other, uint16_t first_sequence) {
    *channel = (Channel){.ping = ping_create(other, PING_INTERVAL_US),
                         .next_sequence = first_sequence,
                         .next_message_id = first_sequence};
    return channel->ping != NULL;
}

void channel_close(Channel *channel) {
    if (channel->ping != NULL) {
        ping_destroy(channel->ping);
        channel->ping = NULL;
    }
}

void channel_post(Channel *channel, Message message) {
    message.id = channel->next_message_id++;
    messages_add(&channel->waiting, &message);
}

static void take_messages(Messages *waiting, Messages *taken) {
    size_t bits = 0;
    for (taken->count = 0; taken->count < waiting->count; taken->count++) {
        bits += message_bits(&waiting->list[taken->count]);
        if (bits > PAYLOAD_MESSAGE_BITS) {
            break;
        }
        taken->list[taken->count] = waiting->list[taken->count];
    }
    waiting->count = (uint8_t)(waiting->count - taken->count);
    memmove(waiting->list, &waiting->list[taken->count], waiting->count * sizeof(Message));
}

void channel_write_head(Channel *channel, BitWriter *writer) {
    PayloadHead head;
    head.sequence = channel->next_sequence++;
    head.acks = (Acks){0};
    head.has_body = true;
    take_messages(&channel->waiting, &head.messages);
    payload_head_code((Codec){.writer = writer}, &head);
}
