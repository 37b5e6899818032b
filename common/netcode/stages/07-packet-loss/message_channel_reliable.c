/* The message channel from stage 7 on: joins up the four parts of lab 7. */
#include "base/integers.h"
#include "netcode/peer/features.h"
#include "netcode/reliability.h"

#include <stdlib.h>

typedef struct {
    Delivery *delivery;
    PendingInputs *pending_inputs;
    Reliable *reliable;
    Replicator *replicator;
} ChannelState;

static void destroy(void *message_channel) {
    ChannelState *state = message_channel;
    if (state->delivery != NULL) {
        delivery_destroy(state->delivery);
    }
    if (state->pending_inputs != NULL) {
        pending_inputs_destroy(state->pending_inputs);
    }
    if (state->reliable != NULL) {
        reliable_destroy(state->reliable);
    }
    if (state->replicator != NULL) {
        replicator_destroy(state->replicator);
    }
    free(state);
}

static void *create(const PeerConfig *config) {
    ChannelState *state = malloc(sizeof *state);
    if (state == NULL) {
        return NULL;
    }
    *state = (ChannelState){delivery_create(config->first_sequence), pending_inputs_create(),
                            reliable_create(config->match.first_message_id), replicator_create()};
    if (state->delivery == NULL || state->pending_inputs == NULL || state->reliable == NULL ||
        state->replicator == NULL) {
        destroy(state);
        return NULL;
    }
    return state;
}

static void enqueue(void *message_channel, const Message *message) {
    const ChannelState *state = message_channel;
    reliable_post(state->reliable, message);
}

static void send_profile(void *message_channel, PlayerId player, const Profile *profile) {
    const ChannelState *state = message_channel;
    replicator_set(state->replicator, player, profile);
}

static void write_head(void *message_channel, Micros now_us, PingEstimate ping, size_t room_bits,
                       PayloadHead *head) {
    const ChannelState *state = message_channel;
    MessageWriter message_writer = {&head->messages, room_bits};
    head->sequence = delivery_send(state->delivery, now_us);
    head->acks = delivery_acks(state->delivery);
    replicator_fill(state->replicator, head->sequence, &message_writer);
    reliable_fill(state->reliable, head->sequence, now_us, ping, &message_writer);
}

static bool read_head(void *message_channel, const PayloadHead *head) {
    const ChannelState *state = message_channel;
    if (!delivery_receive(state->delivery, head->sequence)) {
        return false;
    }
    delivery_process_acks(state->delivery, head->acks);
    for (uint8_t i = 0; i < head->messages.count; i++) {
        const Message *message = &head->messages.list[i];
        if (roster_concerns(message)) {
            replicator_receive(state->replicator, message);
        } else {
            reliable_receive(state->reliable, message);
        }
    }
    return true;
}

static bool dequeue(void *message_channel, Message *message) {
    const ChannelState *state = message_channel;
    return reliable_next(state->reliable, message);
}

static Roster roster(const void *message_channel) {
    const ChannelState *state = message_channel;
    return replicator_roster(state->replicator);
}

static bool take_report(void *message_channel, Micros now_us, Report *report) {
    const ChannelState *state = message_channel;
    if (!delivery_report(state->delivery, now_us, report)) {
        return false;
    }
    replicator_report(state->replicator, *report);
    reliable_report(state->reliable, *report);
    return true;
}

static void add_redundancy(void *message_channel, Tick confirmed, CommandBatch *batch) {
    const ChannelState *state = message_channel;
    for (uint8_t i = 0; i < batch->count; i++) {
        pending_inputs_add(state->pending_inputs, &batch->list[i]);
    }
    pending_inputs_fill(state->pending_inputs, confirmed, batch);
}

static uint8_t extra_lead(const void *message_channel) {
    const ChannelState *state = message_channel;
    return (uint8_t)int_min(delivery_extra_lead(state->delivery), MAX_EXTRA_LEAD);
}

const MessageChannel message_channel_reliable = {
    .create = create,
    .destroy = destroy,
    .enqueue = enqueue,
    .send_profile = send_profile,
    .write_head = write_head,
    .read_head = read_head,
    .dequeue = dequeue,
    .roster = roster,
    .report = take_report,
    .add_redundancy = add_redundancy,
    .extra_lead = extra_lead,
};
