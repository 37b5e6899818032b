#include "netcode/message.h"

#include "netcode/protocol.h"

#include <string.h>

enum { MESSAGE_KIND_BITS = 4, LENGTH_BITS = 6, MESSAGE_COUNT_BITS = 6 };

const Field message_fields[] = {
    UNSIGNED_FIELD(Message, id, SEQUENCE_BITS),
    UNSIGNED_FIELD(Message, kind, MESSAGE_KIND_BITS),
    UNSIGNED_FIELD(Message, tick, TICK_BITS),
    UNSIGNED_FIELD(Message, player, PLAYER_BITS),
    UNSIGNED_FIELD(Message, other, PLAYER_BITS),
    TEXT_FIELD(Message, text, LENGTH_BITS),
    {0},
};

bool message_of_event(const Event *event, Tick tick, Message *message) {
    static const uint8_t kinds[] = {
        [EVENT_KILL] = MESSAGE_KILL,
        [EVENT_PICKUP] = MESSAGE_PICKUP,
        [EVENT_VICTORY] = MESSAGE_VICTORY,
    };
    *message = (Message){
        .kind = kinds[event->kind], .tick = tick, .player = event->player, .other = event->other};
    return message->kind != 0;
}

bool message_is_game_event(const Message *message) {
    return message->kind >= MESSAGE_KILL && message->kind <= MESSAGE_CHAT;
}

size_t message_bits(const Message *message) {
    size_t bits = 8 * strlen(message->text);
    for (const Field *field = message_fields; field->kind != FIELD_END; field++) {
        bits += field->bits;
    }
    return bits;
}

bool messages_add(Messages *messages, const Message *message) {
    if (messages->count >= MAX_MESSAGES) {
        return false;
    }
    messages->list[messages->count++] = *message;
    return true;
}

bool message_writer_add(MessageWriter *message_writer, const Message *message) {
    const size_t bits = message_bits(message);
    if (bits > message_writer->room_bits || !messages_add(message_writer->messages, message)) {
        return false;
    }
    message_writer->room_bits -= bits;
    return true;
}

void messages_code(Codec codec, Messages *messages) {
    messages->count =
        (uint8_t)codec_count(codec, messages->count, MESSAGE_COUNT_BITS, MAX_MESSAGES);
    for (uint8_t i = 0; i < messages->count; i++) {
        codec_fields(codec, message_fields, &messages->list[i]);
    }
}
