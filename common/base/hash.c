#include "base/hash.h"

#include <string.h>

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word |= (uint64_t)bytes[i] << (8 * i);
    }
    return word;
}

/* Spelt out, so that compilers make one instruction of it. */
static uint64_t whole_word(const uint8_t *at) {
    return at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

Hash hash_bytes(Hash hash, const uint8_t *bytes, size_t size) {
    hash = hash_number(hash, size);
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), bytes += sizeof(uint64_t)) {
        hash = hash_number(hash, whole_word(bytes));
    }
    return hash_number(hash, little_endian(bytes, size));
}

Hash hash_text(Hash hash, const char *text) {
    return hash_bytes(hash, (const uint8_t *)text, strlen(text));
}
