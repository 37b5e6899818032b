#include "netcode/payload.h"

#include "netcode/protocol.h"

void payload_head_code(Codec codec, PayloadHead *head) {
    Acks *acks = &head->acks;
    head->sequence = (uint16_t)codec_number(codec, head->sequence, SEQUENCE_BITS);
    acks->any = codec_number(codec, acks->any, FLAG_BITS) != 0;
    if (acks->any) {
        acks->newest = (uint16_t)codec_number(codec, acks->newest, SEQUENCE_BITS);
        acks->before = codec_number(codec, acks->before, ACK_BITS);
    }
    messages_code(codec, &head->messages);
    head->has_body = codec_number(codec, head->has_body, FLAG_BITS) != 0;
}

bool payload_head_read(BitReader *reader, PayloadHead *head) {
    head->sequence = 0;
    head->acks = (Acks){0};
    head->messages.count = 0;
    head->has_body = false;
    payload_head_code((Codec){.reader = reader}, head);
    return bits_ok(reader);
}
