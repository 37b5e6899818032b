/* Encrypts and authenticates the datagrams between two machines that share a secret, with
 * libsodium's ChaCha20-Poly1305. docs/protocol.md gives the format, as ENCRYPTED. */
#ifndef NET_UDP_CIPHER_H
#define NET_UDP_CIPHER_H

#include "net/udp/datagram.h"

/* The first byte. */
enum { CIPHER_TYPE = 0xF7 };

/* The type, a counter and an authentication tag. */
enum { CIPHER_OVERHEAD_BYTES = 1 + 8 + 16 };

enum { KEY_BYTES = 32 };

typedef struct {
    uint8_t bytes[KEY_BYTES];
} Key;

/* Makes a key for one purpose, which `label` names, from a shared secret. */
Key key_derive(const Key *secret, const char *label);

/* The two ends take different sides, so that neither accepts its own datagrams. */
typedef enum { CIPHER_CLIENT, CIPHER_SERVER } CipherSide;

typedef struct {
    Key send_key, receive_key;
    uint64_t sent;     /* the counter of the last datagram sent; it must never repeat for a key */
    uint64_t newest;   /* the highest counter received */
    uint64_t received; /* bit N is set if `newest - N` has been received */
} Cipher;

Cipher cipher_make(const Key *secret, CipherSide side);

/* Works in place. The datagram must have room for CIPHER_OVERHEAD_BYTES more. */
void cipher_encrypt(Cipher *cipher, Datagram *datagram);

static inline bool datagram_is_encrypted(const Datagram *datagram) {
    return datagram->size > CIPHER_OVERHEAD_BYTES && datagram->bytes[0] == CIPHER_TYPE;
}

/* Works in place. Returns false, and changes nothing, for a datagram that is forged, damaged,
 * replayed, or 64 or more behind the newest. */
bool cipher_decrypt(Cipher *cipher, Datagram *datagram);

#endif
