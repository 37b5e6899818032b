#include "netcode/stages/12-rollback/rollback_section.h"

#include "netcode/protocol.h"

enum { RESERVED_BYTES_BEFORE = 15 };

static const Field cosmetic_event_fields[] = {
    UNSIGNED_FIELD(CosmeticEvent, tick, TICK_BITS),
    UNSIGNED_FIELD(CosmeticEvent, event.kind, 3),
    UNSIGNED_FIELD(CosmeticEvent, event.player, PLAYER_BITS),
    UNSIGNED_FIELD(CosmeticEvent, event.other, 4),
    UNSIGNED_FIELD(CosmeticEvent, event.at.x, POSITION_BITS),
    UNSIGNED_FIELD(CosmeticEvent, event.at.y, POSITION_BITS),
    {0},
};

static void clear(void *data) {
    CosmeticEvents *events = data;
    events->count = 0;
}

static bool is_empty(const void *data) {
    const CosmeticEvents *events = data;
    return events->count == 0;
}

static void code(Codec codec, void *data) {
    CosmeticEvents *events = data;
    section_code_reserved(codec, RESERVED_BYTES_BEFORE);
    events->count = (uint8_t)codec_count(codec, events->count, 8, MAX_EVENTS);
    for (uint8_t i = 0; i < events->count; i++) {
        codec_fields(codec, cosmetic_event_fields, &events->list[i]);
    }
}

static bool copy(void *to_data, const void *from_data) {
    CosmeticEvents *to = to_data;
    const CosmeticEvents *from = from_data;
    if (from->count > MAX_EVENTS) {
        return false;
    }
    to->count = from->count;
    for (uint8_t i = 0; i < from->count; i++) {
        fields_copy(cosmetic_event_fields, &to->list[i], &from->list[i]);
    }
    return true;
}

const SectionType rollback_output_type = {sizeof(CosmeticEvents), clear, is_empty, code, copy};

const CosmeticEvents *rollback_output(const PeerOutput *output) {
    static const CosmeticEvents empty;
    return output->section.type == &rollback_output_type ? output->section.data : &empty;
}
