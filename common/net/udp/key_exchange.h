/* Turns a join code into a shared secret, without sending the code. docs/protocol.md gives the
 * messages and the arithmetic.
 *
 * It is a password-authenticated key exchange, built as CPace is: Diffie-Hellman in ristretto255,
 * with a generator that is a hash of the code. A recording of it is of no use for testing guesses,
 * so each guess costs one exchange with the server, which limits their rate. */
#ifndef NET_UDP_KEY_EXCHANGE_H
#define NET_UDP_KEY_EXCHANGE_H

#include "net/udp/cipher.h"
#include "net/udp/join_code.h"

/* The first byte. */
enum { KEY_REQUEST = 0xF5, KEY_REPLY };

enum {
    KEY_RETRY, /* ask again, with this cookie */
    KEY_AGREED,
    KEY_NO_CODE, /* the server is open to all */
    KEY_TOO_MANY_GUESSES,
    KEY_BUSY,
};

/* A request or a reply. The two are the same size, so a server cannot amplify an attack. */
typedef struct {
    uint8_t kind, verdict;
    uint32_t nonce;
    uint64_t cookie;
    Key share;        /* the sender's public value */
    Key confirmation; /* in a reply: shows that the server has the same secret */
} KeyMessage;

void key_message_write(const KeyMessage *message, Datagram *datagram);
bool key_message_read(const Datagram *datagram, KeyMessage *message);

/* One end's half of one exchange. */
typedef struct {
    uint32_t nonce;
    Key scalar; /* private */
    Key share;
} KeyExchange;

KeyExchange key_exchange_start(const JoinCode *code, uint32_t nonce);

/* Both ends get the same secret only if they started with the same code and nonce. Returns false if
 * `their_share` is not a valid one. */
bool key_exchange_finish(const KeyExchange *exchange, CipherSide side, const Key *their_share,
                         Key *secret);

Key key_confirmation(const Key *secret);

/* Takes the same time wherever the two differ. */
bool key_equal(const Key *a, const Key *b);

#endif
