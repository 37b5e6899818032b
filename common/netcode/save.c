#include "netcode/save.h"

#include "wire/codec.h"

#include <string.h>

static const uint8_t magic[] = {'n', 'e', 't', 'l', 'a', 'b', '-', 's', 'a', 'v', 'e', '\n'};

/* The fingerprint is of all that follows it. */
enum { FORMAT_AT = sizeof magic, HASH_AT = FORMAT_AT + 1, HEAD_AT = HASH_AT + sizeof(Hash) };

static const Field rules_fields[] = {
    UNSIGNED_FIELD(Rules, map, 8),
    UNSIGNED_FIELD(Rules, teams, 1),
    UNSIGNED_FIELD(Rules, endless_ammo, 1),
    UNSIGNED_FIELD(Rules, score_limit, 8),
    {0},
};

static const Field record_fields[] = {
    UNSIGNED_FIELD(PlayerRecord, key, 32),
    UNSIGNED_FIELD(PlayerRecord, score, 8),
    UNSIGNED_FIELD(PlayerRecord, profile.team, 1),
    TEXT_FIELD(PlayerRecord, profile.name, 4),
    {0},
};

static void code_head(Codec codec, SaveHead *head) {
    PlayerRecords *player_records = &head->player_records;
    codec_fields(codec, rules_fields, &head->rules);
    player_records->count =
        (uint8_t)codec_count(codec, player_records->count, 8, MAX_PLAYER_RECORDS);
    for (uint8_t i = 0; i < player_records->count; i++) {
        codec_fields(codec, record_fields, &player_records->list[i]);
    }
}

static Hash fingerprint(const uint8_t *bytes) {
    return hash_bytes(HASH_START, bytes + HEAD_AT, SAVE_BYTES - HEAD_AT);
}

void save_write(uint8_t bytes[SAVE_BYTES], const SaveHead *head, const ChunkedTerrain *terrain) {
    memset(bytes, 0, CHUNK_BYTES);
    memcpy(bytes, magic, sizeof magic);
    bytes[FORMAT_AT] = SAVE_FORMAT;
    memcpy(bytes + CHUNK_BYTES, terrain->cells, sizeof terrain->cells);

    SaveHead copy = *head;
    BitWriter writer = bits_writer(bytes + HEAD_AT, CHUNK_BYTES - HEAD_AT);
    code_head((Codec){.writer = &writer}, &copy);
    writer = bits_writer(bytes + HASH_AT, sizeof(Hash));
    bits_write_i64(&writer, (int64_t)fingerprint(bytes));
}

bool save_read_head(const uint8_t *bytes, size_t size, SaveHead *head, Problem *problem) {
    if (size <= FORMAT_AT || memcmp(bytes, magic, sizeof magic) != 0) {
        return problem_set(problem, "it is not a netlab save");
    }
    if (bytes[FORMAT_AT] != SAVE_FORMAT) {
        return problem_set(problem, "it has format %u, and this netlab reads format %d",
                           bytes[FORMAT_AT], SAVE_FORMAT);
    }
    if (size != SAVE_BYTES) {
        return problem_set(problem, "it has %zu bytes, and a whole save has %d", size, SAVE_BYTES);
    }
    BitReader reader = bits_reader(bytes + HASH_AT, CHUNK_BYTES - HASH_AT);
    if ((Hash)bits_read_i64(&reader) != fingerprint(bytes)) {
        return problem_set(problem, "it is damaged: its contents do not match their hash");
    }
    *head = (SaveHead){0};
    code_head((Codec){.reader = &reader}, head);
    return (bits_ok(&reader) && head->rules.map == MAP_LARGE) ||
           problem_set(problem, "it is damaged in its head");
}
