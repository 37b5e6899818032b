/* The courier from stage 7 on: joins up the four parts of lab 7. */
#include "base/integers.h"
#include "netcode/glue/techniques.h"
#include "netcode/reliability.h"

#include <stdlib.h>

typedef struct {
    Delivery *delivery;
    Backlog *backlog;
    Reliable *reliable;
    Replicator *replicator;
} Post;

static void destroy(void *courier) {
    Post *post = courier;
    if (post->delivery != NULL) {
        delivery_destroy(post->delivery);
    }
    if (post->backlog != NULL) {
        backlog_destroy(post->backlog);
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
    *post = (Post){delivery_create(config->first_sequence), backlog_create(),
                   reliable_create(config->match.first_message_id), replicator_create()};
    if (post->delivery == NULL || post->backlog == NULL || post->reliable == NULL ||
        post->replicator == NULL) {
        destroy(post);
        return NULL;
    }
    return post;
}

static void post_message(void *courier, const Message *message) {
    const Post *post = courier;
    reliable_post(post->reliable, message);
}

static void list(void *courier, PlayerId player, const Profile *profile) {
    const Post *post = courier;
    replicator_set(post->replicator, player, profile);
}

static void load(void *courier, Micros now_us, PingEstimate ping, size_t room_bits,
                 PayloadHead *head) {
    const Post *post = courier;
    Cargo cargo = {&head->messages, room_bits};
    head->sequence = delivery_send(post->delivery, now_us);
    head->acks = delivery_acks(post->delivery);
    replicator_fill(post->replicator, head->sequence, &cargo);
    reliable_fill(post->reliable, head->sequence, now_us, ping, &cargo);
}

static bool unload(void *courier, const PayloadHead *head) {
    const Post *post = courier;
    if (!delivery_receive(post->delivery, head->sequence)) {
        return false;
    }
    delivery_hear(post->delivery, head->acks);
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

static bool collect(void *courier, Message *message) {
    const Post *post = courier;
    return reliable_next(post->reliable, message);
}

static Roster roster(const void *courier) {
    const Post *post = courier;
    return replicator_roster(post->replicator);
}

static bool take_report(void *courier, Micros now_us, Report *report) {
    const Post *post = courier;
    if (!delivery_report(post->delivery, now_us, report)) {
        return false;
    }
    replicator_report(post->replicator, *report);
    reliable_report(post->reliable, *report);
    return true;
}

static void repeat(void *courier, Tick confirmed, CommandBatch *batch) {
    const Post *post = courier;
    for (uint8_t i = 0; i < batch->count; i++) {
        backlog_add(post->backlog, &batch->list[i]);
    }
    backlog_fill(post->backlog, confirmed, batch);
}

static uint8_t extra_lead(const void *courier) {
    const Post *post = courier;
    return (uint8_t)int_min(delivery_extra_lead(post->delivery), MAX_EXTRA_LEAD);
}

const Courier courier_reliable = {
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
