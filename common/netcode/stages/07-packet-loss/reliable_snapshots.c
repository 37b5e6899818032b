#include "netcode/stages/07-packet-loss/reliable_snapshots.h"

enum { BITS_A_BYTE = 7, TOP_BIT = 0x80 };

void reliable_snapshots_send(Channel *channel, const World *world, InputAck acknowledgement) {
    uint8_t bytes[PAYLOAD_MAX_BYTES] = {0};
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    snapshot_write(&writer, world, acknowledgement);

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

bool reliable_snapshots_receive(ReliableSnapshots *reliable_snapshots, const Message *piece,
                                Snapshot *snapshot) {
    /* A full window can cut a snapshot short. The next one then starts afresh. */
    BitWriter writer = bits_writer(reliable_snapshots->bytes, sizeof reliable_snapshots->bytes);
    writer.position = piece->tick == reliable_snapshots->tick ? reliable_snapshots->position : 0;
    for (const char *byte = piece->text; *byte != '\0'; byte++) {
        bits_write(&writer, (uint8_t)*byte, BITS_A_BYTE);
    }
    reliable_snapshots->tick = piece->tick;
    reliable_snapshots->position = writer.position;

    BitReader reader = bits_reader(reliable_snapshots->bytes, bits_size(&writer));
    return piece->other == 1 && snapshot_read(&reader, snapshot) &&
           snapshot->world.tick == piece->tick;
}
