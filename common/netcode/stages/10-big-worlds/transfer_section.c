#include "netcode/stages/10-big-worlds/transfer_section.h"

#include "netcode/protocol.h"
#include "netcode/save.h"

#include <string.h>

enum { RESERVED_BYTES_BEFORE = 12, RESERVED_BYTES_AFTER = 1 };

static const Field restore_fields[] = {
    UNSIGNED_FIELD(PlayerRestore, tick, TICK_BITS),
    UNSIGNED_FIELD(PlayerRestore, player, PLAYER_BITS),
    UNSIGNED_FIELD(PlayerRestore, score, 8),
    UNSIGNED_FIELD(PlayerRestore, team, 1),
    {0},
};

static const Field hash_field[] = {UNSIGNED_FIELD(ChunkDigest, hash, 64), {0}};

static void clear_request(void *data) {
    StorageRequest *request = data;
    request->kind = STORAGE_NONE;
}

static bool is_request_empty(const void *data) {
    const StorageRequest *request = data;
    return request->kind == STORAGE_NONE;
}

static void code_request(Codec codec, void *data) {
    StorageRequest *request = data;
    request->kind = (uint8_t)codec_count(codec, request->kind, 8, STORAGE_LOAD);
    if (request->kind != STORAGE_NONE) {
        request->block = (uint16_t)codec_count(codec, request->block, 16, SAVE_BLOCKS - 1);
        codec_bytes(codec, request->bytes, sizeof request->bytes);
    }
}

static bool copy_request(void *to_data, const void *from_data) {
    StorageRequest *to = to_data;
    const StorageRequest *from = from_data;
    if (from->kind == STORAGE_NONE) {
        clear_request(to);
        return true;
    }
    if (from->kind > STORAGE_LOAD || from->block >= SAVE_BLOCKS) {
        return false;
    }
    to->kind = from->kind;
    to->block = from->block;
    memcpy(to->bytes, from->bytes, sizeof to->bytes);
    return true;
}

const SectionType storage_request_type = {sizeof(StorageRequest), clear_request, is_request_empty,
                                          code_request, copy_request};

static void clear(void *data) {
    TransferOutput *output = data;
    output->digests.count = 0;
    output->restore_count = 0;
    clear_request(&output->storage_request);
}

static bool is_empty(const void *data) {
    const TransferOutput *output = data;
    return output->digests.count == 0 && output->restore_count == 0 &&
           is_request_empty(&output->storage_request);
}

static void code_digests(Codec codec, ChunkDigests *digests) {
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

static void code(Codec codec, void *data) {
    TransferOutput *output = data;
    section_code_reserved(codec, RESERVED_BYTES_BEFORE);
    code_digests(codec, &output->digests);
    code_request(codec, &output->storage_request);
    output->restore_count = (uint8_t)codec_count(codec, output->restore_count, 8, MAX_PLAYERS);
    for (uint8_t i = 0; i < output->restore_count; i++) {
        codec_fields(codec, restore_fields, &output->restores[i]);
    }
    section_code_reserved(codec, RESERVED_BYTES_AFTER);
}

static bool copy(void *to_data, const void *from_data) {
    TransferOutput *to = to_data;
    const TransferOutput *from = from_data;
    if (from->digests.count > MAX_DIGESTS || from->restore_count > MAX_PLAYERS) {
        return false;
    }
    for (uint8_t i = 0; i < from->digests.count; i++) {
        if (from->digests.chunks[i] >= CHUNK_COUNT) {
            return false;
        }
        to->digests.chunks[i] = from->digests.chunks[i];
        to->digests.list[i] = from->digests.list[i];
    }
    to->digests.count = from->digests.count;
    to->restore_count = from->restore_count;
    for (uint8_t i = 0; i < from->restore_count; i++) {
        fields_copy(restore_fields, &to->restores[i], &from->restores[i]);
    }
    return copy_request(&to->storage_request, &from->storage_request);
}

const SectionType transfer_output_type = {sizeof(TransferOutput), clear, is_empty, code, copy};

const TransferOutput *transfer_output(const PeerOutput *output) {
    static const TransferOutput empty;
    return output->section.type == &transfer_output_type ? output->section.data : &empty;
}

void transfer_restore_players(const TransferOutput *output, World *world) {
    for (uint8_t i = 0; i < output->restore_count; i++) {
        const PlayerRestore *back = &output->restores[i];
        if (back->tick == world->tick && players_has(world->present, back->player)) {
            world->tanks[back->player].score = back->score;
            world->tanks[back->player].team = back->team;
        }
    }
}
