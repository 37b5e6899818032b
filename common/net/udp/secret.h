/* Numbers that a stranger cannot guess, from libsodium. */
#ifndef NET_UDP_SECRET_H
#define NET_UDP_SECRET_H

#include "net/udp/datagram.h"

void secret_fill(void *bytes, size_t size);
uint64_t secret_random(void);

typedef struct {
    uint8_t key[16];
} Secret;

Secret secret_make(void);

/* A cookie is sent to an endpoint, and asked for back. Only someone who really gets packets there
 * can return it, and the asker has had to remember nothing. It is never 0. */
uint64_t secret_cookie(const Secret *secret, Endpoint endpoint, uint32_t nonce);

#endif
