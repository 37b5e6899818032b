/* A quick 64-bit fingerprint that is the same on every machine. It detects accidents, not forgery.
 * This is not the checksum of lab 2, which docs/protocol.md defines. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

typedef uint64_t Hash;

#define HASH_START UINT64_C(0x6e65746c61622121)

static inline Hash hash_number(Hash hash, uint64_t number) {
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

Hash hash_bytes(Hash hash, const uint8_t *bytes, size_t size);
Hash hash_text(Hash hash, const char *text);

#endif
