#include "net/udp/cipher.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

enum { COUNTER_BYTES = 8, HEAD_BYTES = 1 + COUNTER_BYTES, REPLAY_WINDOW = 64 };

_Static_assert(KEY_BYTES == crypto_aead_chacha20poly1305_ietf_KEYBYTES, "a Key is one key");
_Static_assert(CIPHER_OVERHEAD_BYTES == HEAD_BYTES + crypto_aead_chacha20poly1305_ietf_ABYTES,
               "the overhead is the head and the tag");

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

/* Zeros, and then the counter as it is on the wire. */
static Nonce nonce_of(const Datagram *datagram) {
    Nonce nonce = {{0}};
    memcpy(nonce.bytes + sizeof nonce.bytes - COUNTER_BYTES, datagram->bytes + 1, COUNTER_BYTES);
    return nonce;
}

Key key_derive(const Key *secret, const char *label) {
    Key key;
    crypto_generichash(key.bytes, KEY_BYTES, (const uint8_t *)label, strlen(label), secret->bytes,
                       KEY_BYTES);
    return key;
}

Cipher cipher_make(const Key *secret, CipherSide side) {
    const Key client = key_derive(secret, "client");
    const Key server = key_derive(secret, "server");
    return side == CIPHER_CLIENT ? (Cipher){.send_key = client, .receive_key = server}
                                 : (Cipher){.send_key = server, .receive_key = client};
}

void cipher_encrypt(Cipher *cipher, Datagram *datagram) {
    assert(datagram->size + CIPHER_OVERHEAD_BYTES <= DATAGRAM_MAX_BYTES);
    uint8_t *body = memmove(datagram->bytes + HEAD_BYTES, datagram->bytes, datagram->size);
    BitWriter head = bits_writer(datagram->bytes, HEAD_BYTES);
    bits_write(&head, CIPHER_TYPE, 8);
    bits_write_i64(&head, (int64_t)++cipher->sent);
    const Nonce nonce = nonce_of(datagram);
    crypto_aead_chacha20poly1305_ietf_encrypt(body, NULL, body, datagram->size, NULL, 0, NULL,
                                              nonce.bytes, cipher->send_key.bytes);
    datagram->size += CIPHER_OVERHEAD_BYTES;
}

static bool is_new(const Cipher *cipher, uint64_t counter) {
    const uint64_t age = cipher->newest - counter;
    return counter > cipher->newest || (age < REPLAY_WINDOW && (cipher->received >> age & 1U) == 0);
}

static void mark_received(Cipher *cipher, uint64_t counter) {
    if (counter > cipher->newest) {
        const uint64_t advance = counter - cipher->newest;
        cipher->received = advance < REPLAY_WINDOW ? cipher->received << advance : 0;
        cipher->newest = counter;
    }
    cipher->received |= UINT64_C(1) << (cipher->newest - counter);
}

bool cipher_decrypt(Cipher *cipher, Datagram *datagram) {
    if (!datagram_is_encrypted(datagram)) {
        return false;
    }
    BitReader head = bits_reader(datagram->bytes + 1, COUNTER_BYTES);
    const uint64_t counter = (uint64_t)bits_read_i64(&head);
    const Nonce nonce = nonce_of(datagram);
    uint8_t plain[DATAGRAM_MAX_BYTES];
    if (!is_new(cipher, counter) ||
        crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, datagram->bytes + HEAD_BYTES,
                                                  datagram->size - HEAD_BYTES, NULL, 0, nonce.bytes,
                                                  cipher->receive_key.bytes) != 0) {
        return false;
    }
    mark_received(cipher, counter);
    datagram->size -= CIPHER_OVERHEAD_BYTES;
    memcpy(datagram->bytes, plain, datagram->size);
    return true;
}
