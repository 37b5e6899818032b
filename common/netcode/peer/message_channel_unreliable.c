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
} ChannelState;

static void *create(const PeerConfig *config) {
    ChannelState *state = calloc(1, sizeof *state);
    if (state != NULL) {
        state->next_sequence = config->first_sequence;
        state->next_id = config->match.first_message_id;
    }
    return state;
}

static void drop_first(Messages *messages, uint8_t count) {
    messages->count = (uint8_t)(messages->count - count);
    memmove(messages->list, &messages->list[count], messages->count * sizeof(Message));
}

static void enqueue(void *message_channel, const Message *message) {
    ChannelState *state = message_channel;
    Message numbered = *message;
    numbered.id = state->next_id++;
    messages_add(&state->outgoing, &numbered);
}

static void send_profile(void *message_channel, PlayerId player, const Profile *profile) {
    ChannelState *state = message_channel;
    roster_set(&state->roster, player, profile);
    const Message message = roster_message(&state->roster, player, 0);
    messages_add(&state->outgoing, &message);
}

static void write_head(void *message_channel, Micros now_us, PingEstimate ping, size_t room_bits,
                       PayloadHead *head) {
    (void)now_us;
    (void)ping;
    ChannelState *state = message_channel;
    MessageWriter message_writer = {&head->messages, room_bits};
    uint8_t loaded = 0;
    while (loaded < state->outgoing.count &&
           message_writer_add(&message_writer, &state->outgoing.list[loaded])) {
        loaded++;
    }
    drop_first(&state->outgoing, loaded);
    head->sequence = state->next_sequence++;
}

static bool read_head(void *message_channel, const PayloadHead *head) {
    ChannelState *state = message_channel;
    for (uint8_t i = 0; i < head->messages.count; i++) {
        const Message *message = &head->messages.list[i];
        if (roster_concerns(message)) {
            roster_apply(&state->roster, message);
        } else {
            messages_add(&state->incoming, message);
        }
    }
    return true;
}

static bool dequeue(void *message_channel, Message *message) {
    ChannelState *state = message_channel;
    if (state->incoming.count == 0) {
        return false;
    }
    *message = state->incoming.list[0];
    drop_first(&state->incoming, 1);
    return true;
}

static Roster roster(const void *message_channel) {
    const ChannelState *state = message_channel;
    return state->roster;
}

const MessageChannel message_channel_unreliable = {
    .create = create,
    .destroy = free,
    .enqueue = enqueue,
    .send_profile = send_profile,
    .write_head = write_head,
    .read_head = read_head,
    .dequeue = dequeue,
    .roster = roster,
};
