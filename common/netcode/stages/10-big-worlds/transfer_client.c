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
} TransferClient;

static void *create(const PeerConfig *config, Channel *channel) {
    TransferClient *transfer = calloc(1, sizeof *transfer);
    if (transfer == NULL || (transfer->download = download_create(&transfer->terrain)) == NULL) {
        free(transfer);
        return NULL;
    }
    Random random = random_stream(config->seed, STAGE_BIG_WORLDS);
    transfer->server = channel->other;
    transfer->tag = random_u32(&random);
    channel_post(channel, &(Message){.kind = MESSAGE_KEY, .tick = config->key});
    channel_post(channel, &(Message){.kind = MESSAGE_FETCH, .tick = transfer->tag});
    return transfer;
}

static void destroy(void *state) {
    TransferClient *transfer = state;
    download_destroy(transfer->download);
    free(transfer);
}

static void take_packet(void *state, const Packet *packet) {
    const TransferClient *transfer = state;
    TransferPacket transfer_packet;
    if (packet->address != transfer->server || !transfer_packet_read(packet, &transfer_packet) ||
        transfer_packet.tag != transfer->tag) {
        return;
    }
    if (transfer_packet.type == PACKET_FRAGMENT) {
        download_take_fragment(transfer->download, &transfer_packet.fragment);
    } else if (transfer_packet.type == PACKET_TERRAIN_EDITS) {
        download_take_edits(transfer->download, &transfer_packet.edits);
    }
}

static void advance(void *state, Micros now_us, const Journal *journal, Outbox *outbox) {
    (void)journal;
    const TransferClient *transfer = state;
    TransferPacket transfer_packet = {
        .type = PACKET_TRANSFER_ACK, .tag = transfer->tag, .acknowledgement = {0}};
    if (download_write_ack(transfer->download, now_us, &transfer_packet.acknowledgement)) {
        transfer_packet_send(outbox, transfer->server, &transfer_packet);
    }
}

static void draw(void *state, Micros now_us, ViewTime view_time, PeerOutput *output) {
    (void)now_us;
    (void)view_time;
    TransferClient *transfer = state;
    TransferOutput *section = output->section.data;
    chunked_terrain_digest(&transfer->terrain, &section->digests);
}

const ClientElective transfer_client = {.create = create,
                                        .destroy = destroy,
                                        .take_packet = take_packet,
                                        .advance = advance,
                                        .draw = draw};
