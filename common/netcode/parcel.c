#include "netcode/parcel.h"

#include "netcode/protocol.h"

enum {
    TAG_BITS = 32,
    INDEX_BITS = 16,
    RECEIPTED_BITS = 12,
    SCAR_NUMBER_BITS = 32,
    RADIUS_BITS = 10
};

static const Field scar_fields[] = {
    UNSIGNED_FIELD(Scar, at.x, POSITION_BITS),
    UNSIGNED_FIELD(Scar, at.y, POSITION_BITS),
    UNSIGNED_FIELD(Scar, radius, RADIUS_BITS),
    {0},
};

static void code_scars(Codec codec, ScarBatch *batch) {
    batch->first = codec_number(codec, batch->first, SCAR_NUMBER_BITS);
    batch->count = (uint8_t)codec_count(codec, batch->count, COUNT_BITS, MAX_BATCHED_SCARS);
    for (uint8_t i = 0; i < batch->count; i++) {
        codec_fields(codec, scar_fields, &batch->list[i]);
    }
}

static void code_receipt(Codec codec, Receipt *receipt) {
    receipt->scars = codec_number(codec, receipt->scars, SCAR_NUMBER_BITS);
    receipt->count = (uint8_t)codec_count(codec, receipt->count, COUNT_BITS, MAX_RECEIPTED);
    for (uint8_t i = 0; i < receipt->count; i++) {
        receipt->fragments[i] =
            (uint16_t)codec_count(codec, receipt->fragments[i], RECEIPTED_BITS, FRAGMENT_COUNT - 1);
    }
}

void parcel_code(Codec codec, Parcel *parcel) {
    parcel->tag = codec_number(codec, parcel->tag, TAG_BITS);
    if (parcel->type == PACKET_FRAGMENT) {
        parcel->fragment.index =
            (uint16_t)codec_count(codec, parcel->fragment.index, INDEX_BITS, FRAGMENT_COUNT - 1);
        codec_bytes(codec, parcel->fragment.bytes, FRAGMENT_BYTES);
    } else if (parcel->type == PACKET_SCARS) {
        code_scars(codec, &parcel->scars);
    } else if (parcel->type == PACKET_RECEIPT) {
        code_receipt(codec, &parcel->receipt);
    } else {
        codec_fail(codec);
    }
}

void parcel_send(Outbox *outbox, Address to, Parcel *parcel) {
    uint8_t bytes[PACKET_MAX_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, parcel->type, TYPE_BITS);
    parcel_code((Codec){.writer = &writer}, parcel);
    outbox_send(outbox, to, &writer);
}

bool parcel_read(const Packet *packet, Parcel *parcel) {
    BitReader reader = packet_reader(packet);
    *parcel = (Parcel){.type = (uint8_t)bits_read(&reader, TYPE_BITS)};
    parcel_code((Codec){.reader = &reader}, parcel);
    return bits_finished(&reader);
}
