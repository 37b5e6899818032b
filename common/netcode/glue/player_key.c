#include "netcode/glue/player_key.h"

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
static size_t count_of(const Guestbook *guestbook) {
    return (size_t)int_min(guestbook->count, GUESTBOOK_PLAYERS);
}

/* Returns the count if no record has the key. */
static size_t index_of(const Guestbook *guestbook, uint32_t key) {
    size_t index = 0;
    while (index < count_of(guestbook) && guestbook->list[index].key != key) {
        index++;
    }
    return index;
}

static void remove_at(Guestbook *guestbook, size_t index) {
    guestbook->count = (uint8_t)(count_of(guestbook) - 1);
    memmove(guestbook->list + index, guestbook->list + index + 1,
            (guestbook->count - index) * sizeof(Keepsake));
}

bool player_key_replace(Guestbook *guestbook, uint32_t old_key, uint32_t new_key) {
    const size_t old_index = index_of(guestbook, old_key);
    const size_t new_index = index_of(guestbook, new_key);
    if (old_index == count_of(guestbook)) {
        return false;
    }
    guestbook->list[old_index].key = new_key;
    if (new_index < count_of(guestbook)) {
        remove_at(guestbook, new_index);
    }
    return true;
}

void player_key_remove_private(Guestbook *guestbook) {
    for (size_t index = count_of(guestbook); index > 0; index--) {
        if (player_key_is_private(guestbook->list[index - 1].key)) {
            remove_at(guestbook, index - 1);
        }
    }
}
