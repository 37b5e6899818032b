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
} Post;

static void destroy(void *message_channel) {
    Post *post = message_channel;
    if (post->delivery != NULL) {
        delivery_destroy(post->delivery);
    }
    if (post->pending_inputs != NULL) {
        pending_inputs_destroy(post->pending_inputs);
    }
    if (post->reliable != NULL) {
        reliable_destroy(post->reliable);
    }
    if (post->replicator != NULL) {
        replicator_destroy(post->replicator);
    }
    free(post);
}

static void *create(const PeerConfig *config) {
    Post *post = malloc(sizeof *post);
    if (post == NULL) {
        return NULL;
    }
    *post = (Post){delivery_create(config->first_sequence), pending_inputs_create(),
                   reliable_create(config->match.first_message_id), replicator_create()};
    if (post->delivery == NULL || post->pending_inputs == NULL || post->reliable == NULL ||
        post->replicator == NULL) {
        destroy(post);
        return NULL;
    }
    return post;
}

static void post_message(void *message_channel, const Message *message) {
    const Post *post = message_channel;
    reliable_post(post->reliable, message);
}

static void list(void *message_channel, PlayerId player, const Profile *profile) {
    const Post *post = message_channel;
    replicator_set(post->replicator, player, profile);
}

static void load(void *message_channel, Micros now_us, PingEstimate ping, size_t room_bits,
                 PayloadHead *head) {
    const Post *post = message_channel;
    MessageWriter message_writer = {&head->messages, room_bits};
    head->sequence = delivery_send(post->delivery, now_us);
    head->acks = delivery_acks(post->delivery);
    replicator_fill(post->replicator, head->sequence, &message_writer);
    reliable_fill(post->reliable, head->sequence, now_us, ping, &message_writer);
}

static bool unload(void *message_channel, const PayloadHead *head) {
    const Post *post = message_channel;
    if (!delivery_receive(post->delivery, head->sequence)) {
        return false;
    }
    delivery_process_acks(post->delivery, head->acks);
    for (uint8_t i = 0; i < head->messages.count; i++) {
        const Message *message = &head->messages.list[i];
        if (roster_concerns(message)) {
            replicator_receive(post->replicator, message);
        } else {
            reliable_receive(post->reliable, message);
        }
    }
    return true;
}

static bool collect(void *message_channel, Message *message) {
    const Post *post = message_channel;
    return reliable_next(post->reliable, message);
}

static Roster roster(const void *message_channel) {
    const Post *post = message_channel;
    return replicator_roster(post->replicator);
}

static bool take_report(void *message_channel, Micros now_us, Report *report) {
    const Post *post = message_channel;
    if (!delivery_report(post->delivery, now_us, report)) {
        return false;
    }
    replicator_report(post->replicator, *report);
    reliable_report(post->reliable, *report);
    return true;
}

static void repeat(void *message_channel, Tick confirmed, CommandBatch *batch) {
    const Post *post = message_channel;
    for (uint8_t i = 0; i < batch->count; i++) {
        pending_inputs_add(post->pending_inputs, &batch->list[i]);
    }
    pending_inputs_fill(post->pending_inputs, confirmed, batch);
}

static uint8_t extra_lead(const void *message_channel) {
    const Post *post = message_channel;
    return (uint8_t)int_min(delivery_extra_lead(post->delivery), MAX_EXTRA_LEAD);
}

const MessageChannel message_channel_reliable = {
    .create = create,
    .destroy = destroy,
    .post = post_message,
    .list = list,
    .load = load,
    .unload = unload,
    .collect = collect,
    .roster = roster,
    .report = take_report,
    .repeat = repeat,
    .extra_lead = extra_lead,
};
