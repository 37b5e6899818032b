#include "base/hash.h"

#include <string.h>

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word |= (uint64_t)bytes[i] << (8 * i);
    }
    return word;
}

Hash hash_bytes(Hash hash, const uint8_t *bytes, size_t size) {
    hash = hash_number(hash, size);
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), bytes += sizeof(uint64_t)) {
        hash = hash_number(hash, little_endian(bytes, sizeof(uint64_t)));
    }
    return hash_number(hash, little_endian(bytes, size));
}

Hash hash_text(Hash hash, const char *text) {
    return hash_bytes(hash, (const uint8_t *)text, strlen(text));
}
