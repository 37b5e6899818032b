#include "netcode/glue/roll_call.h"

#include "netcode/protocol.h"
#include "wire/fields.h"

enum { ID_BITS = 16, ENTRY_BITS = 128 };

static const Field creature_fields[] = {
    UNSIGNED_FIELD(Creature, position.x, POSITION_BITS),
    UNSIGNED_FIELD(Creature, position.y, POSITION_BITS),
    UNSIGNED_FIELD(Creature, heading, 16),
    UNSIGNED_FIELD(Creature, since, TICK_BITS),
    UNSIGNED_FIELD(Creature, action, 8),
    UNSIGNED_FIELD(Creature, life, 8),
    UNSIGNED_FIELD(Creature, kind, 8),
    UNSIGNED_FIELD(Creature, health, 8),
    {0},
};

void roll_call_write(BitWriter *writer, const Horde *horde, uint16_t *next) {
    for (uint16_t left = horde->count;
         left > 0 && writer->position + ENTRY_BITS <= 8 * writer->capacity; left--) {
        bits_write(writer, *next, ID_BITS);
        fields_write(writer, creature_fields, &horde->creatures[*next]);
        *next = (uint16_t)((*next + 1) % horde->count);
    }
}

void roll_call_read(RollCall *roll_call, BitReader *reader) {
    while (bits_ok(reader) && reader->position + ENTRY_BITS <= 8 * reader->size) {
        const uint32_t id = bits_read(reader, ID_BITS) % MAX_CREATURES;
        roll_call->has[id] = fields_read(reader, creature_fields, &roll_call->creatures[id]);
    }
}

void roll_call_draw(const RollCall *roll_call, GameTime when, SeenHorde *seen) {
    for (uint16_t id = 0; id < MAX_CREATURES; id++) {
        if (roll_call->has[id]) {
            seen->list[seen->count++] = creature_seen(&roll_call->creatures[id], id, tick_at(when));
        }
    }
}
