#include "net/udp/key_exchange.h"

#include "net/udp/secret.h"
#include "wire/fields.h"

#include <sodium.h>

_Static_assert(KEY_BYTES == crypto_core_ristretto255_BYTES, "a Key holds a point");
_Static_assert(KEY_BYTES == crypto_core_ristretto255_SCALARBYTES, "a Key holds a scalar");

static const Field message_fields[] = {
    UNSIGNED_FIELD(KeyMessage, kind, 8),
    UNSIGNED_FIELD(KeyMessage, verdict, 8),
    UNSIGNED_FIELD(KeyMessage, nonce, 32),
    UNSIGNED_FIELD(KeyMessage, cookie, 64),
    {0},
};

void key_message_write(const KeyMessage *message, Datagram *datagram) {
    BitWriter writer = bits_writer(datagram->bytes, sizeof datagram->bytes);
    fields_write(&writer, message_fields, message);
    bits_write_bytes(&writer, message->share.bytes, KEY_BYTES);
    bits_write_bytes(&writer, message->confirmation.bytes, KEY_BYTES);
    datagram->size = bits_size(&writer);
}

bool key_message_read(const Datagram *datagram, KeyMessage *message) {
    *message = (KeyMessage){0};
    BitReader reader = bits_reader(datagram->bytes, datagram->size);
    fields_read(&reader, message_fields, message);
    bits_read_bytes(&reader, message->share.bytes, KEY_BYTES);
    bits_read_bytes(&reader, message->confirmation.bytes, KEY_BYTES);
    return bits_finished(&reader) && (message->kind == KEY_REQUEST || message->kind == KEY_REPLY);
}

static Key generator_of(const JoinCode *code, uint32_t nonce) {
    static const char label[] = "netlab join code";
    uint8_t input[sizeof label - 1 + JOIN_CODE_LETTERS + sizeof nonce];
    BitWriter writer = bits_writer(input, sizeof input);
    bits_write_bytes(&writer, (const uint8_t *)label, sizeof label - 1);
    bits_write_bytes(&writer, (const uint8_t *)code->text, JOIN_CODE_LETTERS);
    bits_write(&writer, nonce, 32);

    uint8_t hash[crypto_core_ristretto255_HASHBYTES];
    Key generator;
    crypto_generichash(hash, sizeof hash, input, sizeof input, NULL, 0);
    crypto_core_ristretto255_from_hash(generator.bytes, hash);
    return generator;
}

KeyExchange key_exchange_start(const JoinCode *code, uint32_t nonce) {
    KeyExchange exchange = {.nonce = nonce};
    uint8_t random[crypto_core_ristretto255_NONREDUCEDSCALARBYTES];
    secret_fill(random, sizeof random);
    crypto_core_ristretto255_scalar_reduce(exchange.scalar.bytes, random);
    const Key generator = generator_of(code, nonce);
    if (crypto_scalarmult_ristretto255(exchange.share.bytes, exchange.scalar.bytes,
                                       generator.bytes) != 0) {
        abort(); /* the scalar is zero, so the system's random numbers are broken */
    }
    return exchange;
}

bool key_exchange_finish(const KeyExchange *exchange, CipherSide side, const Key *their_share,
                         Key *secret) {
    Key point;
    if (crypto_scalarmult_ristretto255(point.bytes, exchange->scalar.bytes, their_share->bytes) !=
        0) {
        return false;
    }
    const Key *client_share = side == CIPHER_CLIENT ? &exchange->share : their_share;
    const Key *server_share = side == CIPHER_CLIENT ? their_share : &exchange->share;
    uint8_t input[sizeof exchange->nonce + 3 * KEY_BYTES];
    BitWriter writer = bits_writer(input, sizeof input);
    bits_write(&writer, exchange->nonce, 32);
    bits_write_bytes(&writer, point.bytes, KEY_BYTES);
    bits_write_bytes(&writer, client_share->bytes, KEY_BYTES);
    bits_write_bytes(&writer, server_share->bytes, KEY_BYTES);
    crypto_generichash(secret->bytes, KEY_BYTES, input, sizeof input, NULL, 0);
    return true;
}

Key key_confirmation(const Key *secret) {
    return key_derive(secret, "confirm");
}

bool key_equal(const Key *a, const Key *b) {
    return sodium_memcmp(a->bytes, b->bytes, KEY_BYTES) == 0;
}
