#include "netcode/stages/10-big-worlds/player_key.h"

#include "base/hash.h"
#include "base/integers.h"

#include <string.h>

#define TOP_BIT (UINT32_C(1) << 31)

uint32_t player_key_make_private(uint32_t random) {
    return (random | TOP_BIT) & ~UINT32_C(1);
}

bool player_key_is_private(uint32_t key) {
    return key == player_key_make_private(key);
}

uint32_t player_key_of_name(const char *name) {
    return (uint32_t)hash_text(HASH_START, name) | 1U;
}

/* Lab code keeps the count, so it may be too high. */
static size_t count_of(const PlayerRecords *player_records) {
    return (size_t)int_min(player_records->count, MAX_PLAYER_RECORDS);
}

/* Returns the count if no record has the key. */
static size_t index_of(const PlayerRecords *player_records, uint32_t key) {
    size_t index = 0;
    while (index < count_of(player_records) && player_records->list[index].key != key) {
        index++;
    }
    return index;
}

static void remove_at(PlayerRecords *player_records, size_t index) {
    player_records->count = (uint8_t)(count_of(player_records) - 1);
    memmove(player_records->list + index, player_records->list + index + 1,
            (player_records->count - index) * sizeof(PlayerRecord));
}

bool player_key_replace(PlayerRecords *player_records, uint32_t old_key, uint32_t new_key) {
    const size_t old_index = index_of(player_records, old_key);
    const size_t new_index = index_of(player_records, new_key);
    if (old_index == count_of(player_records)) {
        return false;
    }
    player_records->list[old_index].key = new_key;
    if (new_index < count_of(player_records)) {
        remove_at(player_records, new_index);
    }
    return true;
}

void player_key_remove_private(PlayerRecords *player_records) {
    for (size_t index = count_of(player_records); index > 0; index--) {
        if (player_key_is_private(player_records->list[index - 1].key)) {
            remove_at(player_records, index - 1);
        }
    }
}
