/* The message channel of stages 3 to 6. It sends each message once, so a lost packet takes its
 * messages with it, and a duplicate delivers them twice. */
#include "netcode/peer/features.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint16_t next_sequence;
    uint16_t next_id;
    Messages outgoing, incoming;
    Roster roster;
} Post;

static void *create(const PeerConfig *config) {
    Post *post = calloc(1, sizeof *post);
    if (post != NULL) {
        post->next_sequence = config->first_sequence;
        post->next_id = config->match.first_message_id;
    }
    return post;
}

static void drop_first(Messages *messages, uint8_t count) {
    messages->count = (uint8_t)(messages->count - count);
    memmove(messages->list, &messages->list[count], messages->count * sizeof(Message));
}

static void post_message(void *message_channel, const Message *message) {
    Post *post = message_channel;
    Message numbered = *message;
    numbered.id = post->next_id++;
    messages_add(&post->outgoing, &numbered);
}

static void list(void *message_channel, PlayerId player, const Profile *profile) {
    Post *post = message_channel;
    roster_set(&post->roster, player, profile);
    const Message message = roster_message(&post->roster, player, 0);
    messages_add(&post->outgoing, &message);
}

static void load(void *message_channel, Micros now_us, PingEstimate ping, size_t room_bits,
                 PayloadHead *head) {
    (void)now_us;
    (void)ping;
    Post *post = message_channel;
    MessageWriter message_writer = {&head->messages, room_bits};
    uint8_t loaded = 0;
    while (loaded < post->outgoing.count &&
           message_writer_add(&message_writer, &post->outgoing.list[loaded])) {
        loaded++;
    }
    drop_first(&post->outgoing, loaded);
    head->sequence = post->next_sequence++;
}

static bool unload(void *message_channel, const PayloadHead *head) {
    Post *post = message_channel;
    for (uint8_t i = 0; i < head->messages.count; i++) {
        const Message *message = &head->messages.list[i];
        if (roster_concerns(message)) {
            roster_apply(&post->roster, message);
        } else {
            messages_add(&post->incoming, message);
        }
    }
    return true;
}

static bool collect(void *message_channel, Message *message) {
    Post *post = message_channel;
    if (post->incoming.count == 0) {
        return false;
    }
    *message = post->incoming.list[0];
    drop_first(&post->incoming, 1);
    return true;
}

static Roster roster(const void *message_channel) {
    const Post *post = message_channel;
    return post->roster;
}

const MessageChannel message_channel_unreliable = {
    .create = create,
    .destroy = free,
    .post = post_message,
    .list = list,
    .load = load,
    .unload = unload,
    .collect = collect,
    .roster = roster,
};
