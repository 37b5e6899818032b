#include "netcode/transfer_packet.h"

#include "netcode/protocol.h"

enum {
    TAG_BITS = 32,
    INDEX_BITS = 16,
    ACKED_COUNT_BITS = 12,
    EDIT_NUMBER_BITS = 32,
    RADIUS_BITS = 10
};

static const Field edit_fields[] = {
    UNSIGNED_FIELD(TerrainEdit, at.x, POSITION_BITS),
    UNSIGNED_FIELD(TerrainEdit, at.y, POSITION_BITS),
    UNSIGNED_FIELD(TerrainEdit, radius, RADIUS_BITS),
    {0},
};

static void code_edits(Codec codec, EditBatch *batch) {
    batch->first = codec_number(codec, batch->first, EDIT_NUMBER_BITS);
    batch->count = (uint8_t)codec_count(codec, batch->count, COUNT_BITS, MAX_BATCHED_EDITS);
    for (uint8_t i = 0; i < batch->count; i++) {
        codec_fields(codec, edit_fields, &batch->list[i]);
    }
}

static void code_ack(Codec codec, TransferAck *acknowledgement) {
    acknowledgement->edits = codec_number(codec, acknowledgement->edits, EDIT_NUMBER_BITS);
    acknowledgement->count =
        (uint8_t)codec_count(codec, acknowledgement->count, COUNT_BITS, MAX_ACKED_FRAGMENTS);
    for (uint8_t i = 0; i < acknowledgement->count; i++) {
        acknowledgement->fragments[i] = (uint16_t)codec_count(codec, acknowledgement->fragments[i],
                                                              ACKED_COUNT_BITS, FRAGMENT_COUNT - 1);
    }
}

void transfer_packet_code(Codec codec, TransferPacket *transfer_packet) {
    transfer_packet->tag = codec_number(codec, transfer_packet->tag, TAG_BITS);
    if (transfer_packet->type == PACKET_FRAGMENT) {
        transfer_packet->fragment.index = (uint16_t)codec_count(
            codec, transfer_packet->fragment.index, INDEX_BITS, FRAGMENT_COUNT - 1);
        codec_bytes(codec, transfer_packet->fragment.bytes, FRAGMENT_BYTES);
    } else if (transfer_packet->type == PACKET_TERRAIN_EDITS) {
        code_edits(codec, &transfer_packet->edits);
    } else if (transfer_packet->type == PACKET_TRANSFER_ACK) {
        code_ack(codec, &transfer_packet->acknowledgement);
    } else {
        codec_fail(codec);
    }
}

void transfer_packet_send(Outbox *outbox, Address to, TransferPacket *transfer_packet) {
    uint8_t bytes[PACKET_MAX_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, transfer_packet->type, TYPE_BITS);
    transfer_packet_code((Codec){.writer = &writer}, transfer_packet);
    outbox_send(outbox, to, &writer);
}

bool transfer_packet_read(const Packet *packet, TransferPacket *transfer_packet) {
    BitReader reader = packet_reader(packet);
    *transfer_packet = (TransferPacket){.type = (uint8_t)bits_read(&reader, TYPE_BITS)};
    transfer_packet_code((Codec){.reader = &reader}, transfer_packet);
    return bits_finished(&reader);
}
