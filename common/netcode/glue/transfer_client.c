/* The client's side of stage 10. */
#include "netcode/glue/elective.h"

#include "netcode/transfer.h"

#include <stdlib.h>

typedef struct {
    Address server;
    uint32_t tag;
    Download *download;
    Land land;
} Settler;

static void *create(const PeerConfig *config, Channel *channel) {
    Settler *settler = calloc(1, sizeof *settler);
    if (settler == NULL || (settler->download = download_create(&settler->land)) == NULL) {
        free(settler);
        return NULL;
    }
    Random random = random_stream(config->seed, STAGE_BIG_WORLDS);
    settler->server = channel->other;
    settler->tag = random_u32(&random);
    channel_post(channel, &(Message){.kind = MESSAGE_KEY, .tick = config->key});
    channel_post(channel, &(Message){.kind = MESSAGE_FETCH, .tick = settler->tag});
    return settler;
}

static void destroy(void *state) {
    Settler *settler = state;
    download_destroy(settler->download);
    free(settler);
}

static void take_packet(void *state, const Packet *packet) {
    const Settler *settler = state;
    Parcel parcel;
    if (packet->address != settler->server || !parcel_read(packet, &parcel) ||
        parcel.tag != settler->tag) {
        return;
    }
    if (parcel.type == PACKET_FRAGMENT) {
        download_take_fragment(settler->download, &parcel.fragment);
    } else if (parcel.type == PACKET_SCARS) {
        download_take_scars(settler->download, &parcel.scars);
    }
}

static void advance(void *state, Micros now_us, const Journal *journal, Outbox *outbox) {
    (void)journal;
    const Settler *settler = state;
    Parcel parcel = {.type = PACKET_RECEIPT, .tag = settler->tag, .receipt = {0}};
    if (download_receipt(settler->download, now_us, &parcel.receipt)) {
        parcel_send(outbox, settler->server, &parcel);
    }
}

static void draw(void *state, Micros now_us, Sight sight, PeerOutput *output) {
    (void)now_us;
    (void)sight;
    Settler *settler = state;
    land_survey(&settler->land, &output->annex.sketches);
}

const ClientElective transfer_client = {.create = create,
                                        .destroy = destroy,
                                        .take_packet = take_packet,
                                        .advance = advance,
                                        .draw = draw};
