#include "sim/exchange_annex.h"

#include "netcode/protocol.h"
#include "netcode/save.h"

static const Field homecoming_fields[] = {
    UNSIGNED_FIELD(Homecoming, tick, TICK_BITS),
    UNSIGNED_FIELD(Homecoming, player, PLAYER_BITS),
    UNSIGNED_FIELD(Homecoming, score, 8),
    UNSIGNED_FIELD(Homecoming, team, 1),
    {0},
};

static const Field spark_fields[] = {
    UNSIGNED_FIELD(Spark, tick, TICK_BITS),
    UNSIGNED_FIELD(Spark, event.kind, 3),
    UNSIGNED_FIELD(Spark, event.player, PLAYER_BITS),
    UNSIGNED_FIELD(Spark, event.other, 4),
    UNSIGNED_FIELD(Spark, event.at.x, POSITION_BITS),
    UNSIGNED_FIELD(Spark, event.at.y, POSITION_BITS),
    {0},
};

static const Field hash_field[] = {UNSIGNED_FIELD(Sketch, hash, 64), {0}};

void exchange_errand(Codec codec, Errand *errand) {
    errand->kind = (uint8_t)codec_count(codec, errand->kind, 8, ERRAND_LOAD);
    if (errand->kind != ERRAND_NONE) {
        errand->block = (uint16_t)codec_count(codec, errand->block, 16, SAVE_BLOCKS - 1);
        codec_bytes(codec, errand->bytes, sizeof errand->bytes);
    }
}

/* There are hundreds in every frame, so each goes as three numbers and not by a table. */
static void exchange_creature(Codec codec, SeenCreature *seen) {
    const uint32_t place =
        codec_number(codec, (uint32_t)seen->position.x << 16 | (uint16_t)seen->position.y, 32);
    const uint32_t looks =
        codec_number(codec,
                     (seen->heading % 4096U) << 12 | (seen->kind % 4U) << 10 |
                         (seen->health % 4U) << 8 | (seen->action % 8U) << 5 | seen->frame % 32U,
                     24);
    *seen = (SeenCreature){
        .position = {(int32_t)(place >> 16), (int32_t)(place & UINT16_MAX)},
        .heading = (Angle)(looks >> 12),
        .id = (uint16_t)codec_count(codec, seen->id, 16, MAX_CREATURES - 1),
        .kind = looks >> 10 & 3U,
        .health = looks >> 8 & 3U,
        .action = looks >> 5 & 7U,
        .frame = looks & 31U,
    };
}

static void exchange_sketches(Codec codec, Sketches *sketches) {
    sketches->count = (uint8_t)codec_count(codec, sketches->count, 8, MAX_SKETCHES);
    for (uint8_t i = 0; i < sketches->count; i++) {
        Sketch *sketch = &sketches->list[i];
        sketches->chunks[i] =
            (uint16_t)codec_count(codec, sketches->chunks[i], 16, CHUNK_COUNT - 1);
        codec_fields(codec, hash_field, sketch);
        for (size_t row = 0; row < SKETCH_SIDE; row++) {
            sketch->burnt[row] = (uint16_t)codec_number(codec, sketch->burnt[row], SKETCH_SIDE);
        }
    }
}

void exchange_annex(Codec codec, Annex *annex) {
    annex->horde.count = (uint16_t)codec_count(codec, annex->horde.count, 16, MAX_CREATURES);
    for (uint16_t i = 0; i < annex->horde.count; i++) {
        exchange_creature(codec, &annex->horde.list[i]);
    }
    _Static_assert(sizeof(Urgency) == 2, "it is two bytes, with no padding");
    annex->urgency_count = (uint16_t)codec_count(codec, annex->urgency_count, 16, MAX_CREATURES);
    codec_bytes(codec, (uint8_t *)annex->urgencies, annex->urgency_count * sizeof(Urgency));

    exchange_sketches(codec, &annex->sketches);
    exchange_errand(codec, &annex->errand);
    annex->homecoming_count = (uint8_t)codec_count(codec, annex->homecoming_count, 8, MAX_PLAYERS);
    for (uint8_t i = 0; i < annex->homecoming_count; i++) {
        codec_fields(codec, homecoming_fields, &annex->homecomings[i]);
    }
    annex->sparks.count = (uint8_t)codec_count(codec, annex->sparks.count, 8, MAX_EVENTS);
    for (uint8_t i = 0; i < annex->sparks.count; i++) {
        codec_fields(codec, spark_fields, &annex->sparks.list[i]);
    }
}
