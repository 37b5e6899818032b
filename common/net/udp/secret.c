#include "net/udp/secret.h"

#include <sodium.h>

_Static_assert(sizeof(Secret) == crypto_shorthash_KEYBYTES, "a Secret is one SipHash key");
_Static_assert(sizeof(uint64_t) == crypto_shorthash_BYTES, "a cookie is one SipHash");

/* libsodium can be started any number of times, and fails only if its own lock is broken. */
void secret_fill(void *bytes, size_t size) {
    if (sodium_init() < 0) {
        abort();
    }
    randombytes_buf(bytes, size);
}

uint64_t secret_random(void) {
    uint64_t number = 0;
    secret_fill(&number, sizeof number);
    return number;
}

Secret secret_make(void) {
    Secret secret;
    secret_fill(secret.key, sizeof secret.key);
    return secret;
}

uint64_t secret_cookie(const Secret *secret, Endpoint endpoint, uint32_t nonce) {
    const uint32_t words[] = {endpoint.host, endpoint.port, nonce};
    uint64_t cookie = 0;
    crypto_shorthash((uint8_t *)&cookie, (const uint8_t *)words, sizeof words, secret->key);
    return cookie != 0 ? cookie : 1;
}
