#include "netcode/stages/09-bandwidth/round_robin_sender.h"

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

void round_robin_write(BitWriter *writer, const Horde *horde, uint16_t *next) {
    for (uint16_t left = horde->count;
         left > 0 && writer->position + ENTRY_BITS <= 8 * writer->capacity; left--) {
        bits_write(writer, *next, ID_BITS);
        fields_write(writer, creature_fields, &horde->creatures[*next]);
        *next = (uint16_t)((*next + 1) % horde->count);
    }
}

void round_robin_read(RoundRobinSender *round_robin, BitReader *reader) {
    while (bits_ok(reader) && reader->position + ENTRY_BITS <= 8 * reader->size) {
        const uint32_t id = bits_read(reader, ID_BITS) % MAX_CREATURES;
        round_robin->has[id] = fields_read(reader, creature_fields, &round_robin->creatures[id]);
    }
}

void round_robin_draw(const RoundRobinSender *round_robin, GameTime when, SeenHorde *seen) {
    for (uint16_t id = 0; id < MAX_CREATURES; id++) {
        if (round_robin->has[id]) {
            seen->list[seen->count++] =
                creature_seen(&round_robin->creatures[id], id, tick_at(when));
        }
    }
}
