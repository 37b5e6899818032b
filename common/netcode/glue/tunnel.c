#include "netcode/glue/tunnel.h"

enum { BITS_A_BYTE = 7, TOP_BIT = 0x80 };

void tunnel_post(Channel *channel, const World *world, CommandReceipt receipt) {
    uint8_t bytes[PAYLOAD_MAX_BYTES] = {0};
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    snapshot_write(&writer, world, receipt);

    BitReader reader = bits_reader(bytes, sizeof bytes);
    while (bits_ok(&reader) && reader.position < writer.position) {
        Message piece = {.kind = MESSAGE_PIECE, .tick = world->tick};
        for (size_t i = 0; i + 1 < MESSAGE_TEXT_BYTES && reader.position < writer.position; i++) {
            piece.text[i] = (char)(TOP_BIT | bits_read(&reader, BITS_A_BYTE));
        }
        piece.other = reader.position >= writer.position;
        channel_post(channel, &piece);
    }
}

bool tunnel_take(Tunnel *tunnel, const Message *piece, Snapshot *snapshot) {
    /* A full window can cut a snapshot short. The next one then starts afresh. */
    BitWriter writer = bits_writer(tunnel->bytes, sizeof tunnel->bytes);
    writer.position = piece->tick == tunnel->tick ? tunnel->position : 0;
    for (const char *byte = piece->text; *byte != '\0'; byte++) {
        bits_write(&writer, (uint8_t)*byte, BITS_A_BYTE);
    }
    tunnel->tick = piece->tick;
    tunnel->position = writer.position;

    BitReader reader = bits_reader(tunnel->bytes, bits_size(&writer));
    return piece->other == 1 && snapshot_read(&reader, snapshot) &&
           snapshot->world.tick == piece->tick;
}
