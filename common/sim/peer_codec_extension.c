#include "sim/peer_codec_extension.h"

#include "netcode/protocol.h"
#include "netcode/save.h"

static const Field restore_fields[] = {
    UNSIGNED_FIELD(PlayerRestore, tick, TICK_BITS),
    UNSIGNED_FIELD(PlayerRestore, player, PLAYER_BITS),
    UNSIGNED_FIELD(PlayerRestore, score, 8),
    UNSIGNED_FIELD(PlayerRestore, team, 1),
    {0},
};

static const Field cosmetic_event_fields[] = {
    UNSIGNED_FIELD(CosmeticEvent, tick, TICK_BITS),
    UNSIGNED_FIELD(CosmeticEvent, event.kind, 3),
    UNSIGNED_FIELD(CosmeticEvent, event.player, PLAYER_BITS),
    UNSIGNED_FIELD(CosmeticEvent, event.other, 4),
    UNSIGNED_FIELD(CosmeticEvent, event.at.x, POSITION_BITS),
    UNSIGNED_FIELD(CosmeticEvent, event.at.y, POSITION_BITS),
    {0},
};

static const Field hash_field[] = {UNSIGNED_FIELD(ChunkDigest, hash, 64), {0}};

void peer_codec_storage_request(Codec codec, StorageRequest *storage_request) {
    storage_request->kind = (uint8_t)codec_count(codec, storage_request->kind, 8, STORAGE_LOAD);
    if (storage_request->kind != STORAGE_NONE) {
        storage_request->block =
            (uint16_t)codec_count(codec, storage_request->block, 16, SAVE_BLOCKS - 1);
        codec_bytes(codec, storage_request->bytes, sizeof storage_request->bytes);
    }
}

/* There are hundreds in every frame, so each goes as three numbers and not by a table. */
static void peer_codec_creature(Codec codec, SeenCreature *seen) {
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

static void peer_codec_digests(Codec codec, ChunkDigests *digests) {
    digests->count = (uint8_t)codec_count(codec, digests->count, 8, MAX_DIGESTS);
    for (uint8_t i = 0; i < digests->count; i++) {
        ChunkDigest *digest = &digests->list[i];
        digests->chunks[i] = (uint16_t)codec_count(codec, digests->chunks[i], 16, CHUNK_COUNT - 1);
        codec_fields(codec, hash_field, digest);
        for (size_t row = 0; row < DIGEST_SIDE; row++) {
            digest->burnt[row] = (uint16_t)codec_number(codec, digest->burnt[row], DIGEST_SIDE);
        }
    }
}

void peer_codec_extension(Codec codec, ExtensionOutput *extension) {
    extension->horde.count =
        (uint16_t)codec_count(codec, extension->horde.count, 16, MAX_CREATURES);
    for (uint16_t i = 0; i < extension->horde.count; i++) {
        peer_codec_creature(codec, &extension->horde.list[i]);
    }
    _Static_assert(sizeof(PriorityDebug) == 2, "it is two bytes, with no padding");
    extension->priority_debug_count =
        (uint16_t)codec_count(codec, extension->priority_debug_count, 16, MAX_CREATURES);
    codec_bytes(codec, (uint8_t *)extension->priority_debugs,
                extension->priority_debug_count * sizeof(PriorityDebug));

    peer_codec_digests(codec, &extension->digests);
    peer_codec_storage_request(codec, &extension->storage_request);
    extension->restore_count =
        (uint8_t)codec_count(codec, extension->restore_count, 8, MAX_PLAYERS);
    for (uint8_t i = 0; i < extension->restore_count; i++) {
        codec_fields(codec, restore_fields, &extension->restores[i]);
    }
    extension->cosmetic_events.count =
        (uint8_t)codec_count(codec, extension->cosmetic_events.count, 8, MAX_EVENTS);
    for (uint8_t i = 0; i < extension->cosmetic_events.count; i++) {
        codec_fields(codec, cosmetic_event_fields, &extension->cosmetic_events.list[i]);
    }
}
