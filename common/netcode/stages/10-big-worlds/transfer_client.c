/* The client's side of stage 10. */
#include "netcode/peer/elective.h"

#include "netcode/stages/10-big-worlds/transfer_section.h"
#include "netcode/transfer.h"

#include <stdlib.h>

typedef struct {
    Address server;
    uint32_t tag;
    Download *download;
    ChunkedTerrain terrain;
} Settler;

static void *create(const PeerConfig *config, Channel *channel) {
    Settler *settler = calloc(1, sizeof *settler);
    if (settler == NULL || (settler->download = download_create(&settler->terrain)) == NULL) {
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
    TransferPacket transfer_packet;
    if (packet->address != settler->server || !transfer_packet_read(packet, &transfer_packet) ||
        transfer_packet.tag != settler->tag) {
        return;
    }
    if (transfer_packet.type == PACKET_FRAGMENT) {
        download_take_fragment(settler->download, &transfer_packet.fragment);
    } else if (transfer_packet.type == PACKET_TERRAIN_EDITS) {
        download_take_edits(settler->download, &transfer_packet.edits);
    }
}

static void advance(void *state, Micros now_us, const Journal *journal, Outbox *outbox) {
    (void)journal;
    const Settler *settler = state;
    TransferPacket transfer_packet = {
        .type = PACKET_TRANSFER_ACK, .tag = settler->tag, .acknowledgement = {0}};
    if (download_write_ack(settler->download, now_us, &transfer_packet.acknowledgement)) {
        transfer_packet_send(outbox, settler->server, &transfer_packet);
    }
}

static void draw(void *state, Micros now_us, ViewTime view_time, PeerOutput *output) {
    (void)now_us;
    (void)view_time;
    Settler *settler = state;
    TransferOutput *section = output->section.data;
    chunked_terrain_digest(&settler->terrain, &section->digests);
}

const ClientElective transfer_client = {.create = create,
                                        .destroy = destroy,
                                        .take_packet = take_packet,
                                        .advance = advance,
                                        .draw = draw};
