/* The server's side of stage 9. It runs the horde, and works out the room in each packet. */
#include "netcode/glue/elective.h"

#include "base/integers.h"
#include "netcode/delta.h"
#include "netcode/glue/roll_call.h"
#include "netcode/relevance.h"

#include <stdlib.h>

enum {
    /* Two pings and two pongs, with their headers. */
    PING_BYTES_A_SECOND = 164,
    WRAPPING_BYTES = PACKET_MAX_BYTES - PAYLOAD_MAX_BYTES + PACKET_OVERHEAD_BYTES,
    LEAST_ROOM_BYTES = 2,
};

typedef struct {
    Encoder *encoder;
    Teller *teller;
    Throttle *throttle;
    int64_t debt; /* bytes by which packets have been over the rate */
    uint16_t next_in_roll_call;
} Feed;

typedef struct {
    MatchConfig match;
    Horde horde;
    Feed feeds[MAX_PLAYERS];
    bool has_told_seat_0; /* in this step */
} Dispatcher;

static void *create(const PeerConfig *config) {
    Dispatcher *dispatcher = calloc(1, sizeof *dispatcher);
    if (dispatcher != NULL) {
        dispatcher->match = config->match;
        horde_start(&dispatcher->horde, config->match.creatures, config->match.world.seed);
    }
    return dispatcher;
}

static uint32_t budget_of(const Dispatcher *dispatcher) {
    return dispatcher->match.budget_kbit * UINT32_C(1000) / 8;
}

static bool admit(void *state, Company *company, PlayerId player) {
    (void)company;
    Dispatcher *dispatcher = state;
    Feed *feed = &dispatcher->feeds[player];
    *feed = (Feed){.encoder = encoder_create(player),
                   .teller = teller_create(),
                   .throttle = throttle_create(budget_of(dispatcher))};
    return feed->encoder != NULL && feed->teller != NULL && feed->throttle != NULL;
}

static void dismiss(void *state, Company *company, PlayerId player) {
    (void)company;
    Dispatcher *dispatcher = state;
    Feed *feed = &dispatcher->feeds[player];
    if (feed->encoder != NULL) {
        encoder_destroy(feed->encoder);
    }
    if (feed->teller != NULL) {
        teller_destroy(feed->teller);
    }
    if (feed->throttle != NULL) {
        throttle_destroy(feed->throttle);
    }
    *feed = (Feed){0};
}

static void destroy(void *state) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        dismiss(state, NULL, player);
    }
    free(state);
}

static void take_report(void *state, PlayerId player, Report report, Micros now_us) {
    const Dispatcher *dispatcher = state;
    const Feed *feed = &dispatcher->feeds[player];
    encoder_report(feed->encoder, report);
    teller_report(feed->teller, report);
    throttle_report(feed->throttle, report, now_us);
}

static void finish_tick(void *state, Company *company, Events *events, Annex *annex) {
    (void)annex;
    Dispatcher *dispatcher = state;
    horde_step(&dispatcher->horde, &company->world, events);
}

/* The bytes that the rate allows for one packet. */
static int64_t allowance_of(const Dispatcher *dispatcher, const Feed *feed) {
    const int64_t rate = int_min(throttle_rate(feed->throttle), budget_of(dispatcher));
    return (rate - PING_BYTES_A_SECOND) * dispatcher->match.snapshot_ticks / TICKS_PER_SECOND;
}

static void pack_horde(Dispatcher *dispatcher, Feed *feed, Occasion occasion, int64_t room,
                       BitWriter *writer, Packed *packed) {
    BitWriter narrow = *writer;
    narrow.capacity = (size_t)int_min(int_max(room, (int64_t)bits_size(writer) + LEAST_ROOM_BYTES),
                                      (int64_t)writer->capacity);
    packed->has_own_horde = match_uses_lab(&dispatcher->match, STAGE_BANDWIDTH) &&
                            teller_write(feed->teller, occasion, &dispatcher->horde, &narrow);
    if (packed->has_own_horde) {
        *writer = narrow;
    } else {
        roll_call_write(writer, &dispatcher->horde, &feed->next_in_roll_call);
    }
}

static bool pack(void *state, const World *world, PlayerId player, uint16_t sequence,
                 size_t head_bytes, Micros now_us, Packed *packed) {
    Dispatcher *dispatcher = state;
    Feed *feed = &dispatcher->feeds[player];
    const size_t most = PAYLOAD_MAX_BYTES - head_bytes - PACKED_ENVELOPE_BYTES;
    const int64_t allowance = allowance_of(dispatcher, feed);
    const int64_t room =
        allowance - feed->debt - WRAPPING_BYTES - PACKED_ENVELOPE_BYTES - (int64_t)head_bytes;

    BitWriter writer = bits_writer(packed->bytes, most - LEAST_ROOM_BYTES);
    packed->has_own_world = match_uses_lab(&dispatcher->match, STAGE_BANDWIDTH) &&
                            encoder_write(feed->encoder, sequence, world, &writer);
    if (!packed->has_own_world) {
        writer = bits_writer(packed->bytes, most - LEAST_ROOM_BYTES);
        snapshot_write(&writer, world, packed->receipt);
    }
    writer.capacity = most;
    if (dispatcher->horde.count > 0 && !writer.failed) {
        pack_horde(dispatcher, feed,
                   (Occasion){sequence, world->tick, world->tanks[player].position}, room, &writer,
                   packed);
        dispatcher->has_told_seat_0 = dispatcher->has_told_seat_0 || player == 0;
    }
    packed->size = (uint16_t)bits_size(&writer);
    feed->debt = int_clamp(packed->size - room, 0, int_max(allowance, 0));
    throttle_sent(feed->throttle, sequence, now_us);
    return !writer.failed;
}

static void advance(void *state, Company *company, Micros now_us, PeerOutput *output,
                    Outbox *outbox) {
    (void)now_us;
    (void)outbox;
    Dispatcher *dispatcher = state;
    Annex *annex = &output->annex;
    if (dispatcher->has_told_seat_0 && players_has(company->seated, 0)) {
        for (; annex->urgency_count < dispatcher->horde.count; annex->urgency_count++) {
            annex->urgencies[annex->urgency_count] =
                teller_urgency(dispatcher->feeds[0].teller, annex->urgency_count);
        }
    }
    dispatcher->has_told_seat_0 = false;
}

const ServerElective bandwidth_server = {
    .create = create,
    .destroy = destroy,
    .admit = admit,
    .dismiss = dismiss,
    .take_report = take_report,
    .finish_tick = finish_tick,
    .pack = pack,
    .advance = advance,
};
