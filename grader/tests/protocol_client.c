/* protocol_client PORT CODE: joins a server on loopback with a join code, prints its first snapshot
 * with this client's tank in it as JSON, and leaves.
 *
 * It shows that docs/protocol.md is enough to write a client from. So it uses none of netlab's
 * code, and every number in it is from that page. */
#include <arpa/inet.h>
#include <poll.h>
#include <sodium.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { REQUEST = 5, ACCEPT = 6, DATA = 8, BYE = 9 };
enum { HANDSHAKE = 0xF0, ANSWER = 0xF1, LEAVE = 0xF4, KEY_REQUEST = 0xF5, KEY_REPLY, ENCRYPTED };
enum { MAX_BYTES = 1237, KEY_BYTES = 32, CODE_BYTES = 8, HEAD_BYTES = 9, TAG_BYTES = 16 };
enum { REPEAT_MS = 500, GIVE_UP_SECONDS = 60 };

typedef struct {
    uint8_t bytes[MAX_BYTES];
    size_t bits; /* written, or received */
    size_t read; /* bits */
} Packet;

typedef struct {
    int socket;
    bool has_keys;
    uint8_t send_key[KEY_BYTES], receive_key[KEY_BYTES];
    uint64_t counter;
} Client;

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "protocol_client: not so: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static void put(Packet *packet, uint64_t value, unsigned count) {
    for (; count > 0; count--, packet->bits++) {
        packet->bytes[packet->bits / 8] |=
            (uint8_t)((value >> (count - 1) & 1) << (7 - packet->bits % 8));
    }
}

static void put_bytes(Packet *packet, const void *bytes, size_t size) {
    memcpy(packet->bytes + packet->bits / 8, bytes, size);
    packet->bits += 8 * size;
}

static uint64_t get(Packet *packet, unsigned count) {
    uint64_t value = 0;
    require(packet->read + count <= packet->bits, "a packet has all its fields");
    for (; count > 0; count--, packet->read++) {
        value = value << 1 | (packet->bytes[packet->read / 8] >> (7 - packet->read % 8) & 1U);
    }
    return value;
}

static void require_finished(const Packet *packet) {
    require(packet->read <= packet->bits && packet->bits - packet->read < 8,
            "a packet has exactly the size of its fields");
}

static void send_packet(Client *client, const Packet *packet) {
    Packet outer = *packet;
    if (client->has_keys) {
        uint8_t nonce[12] = {0};
        outer = (Packet){0};
        put(&outer, ENCRYPTED, 8);
        put(&outer, ++client->counter, 64);
        memcpy(nonce + 4, outer.bytes + 1, 8);
        crypto_aead_chacha20poly1305_ietf_encrypt(outer.bytes + HEAD_BYTES, NULL, packet->bytes,
                                                  packet->bits / 8, NULL, 0, NULL, nonce,
                                                  client->send_key);
        outer.bits += packet->bits + 8 * TAG_BYTES;
    }
    require(send(client->socket, outer.bytes, outer.bits / 8, 0) > 0, "a packet can be sent");
}

/* Returns false if nothing comes in time. */
static bool receive_packet(const Client *client, Packet *packet) {
    if (poll(&(struct pollfd){client->socket, POLLIN, 0}, 1, REPEAT_MS) != 1) {
        return false;
    }
    Packet outer = {0};
    const ssize_t size = recv(client->socket, outer.bytes, MAX_BYTES, 0);
    require(size > 0, "the server is there");
    outer.bits = 8 * (size_t)size;
    *packet = outer;
    if (client->has_keys && outer.bytes[0] == ENCRYPTED) {
        uint8_t nonce[12] = {0};
        memcpy(nonce + 4, outer.bytes + 1, 8);
        require(size > HEAD_BYTES + TAG_BYTES &&
                    crypto_aead_chacha20poly1305_ietf_decrypt(
                        packet->bytes, NULL, NULL, outer.bytes + HEAD_BYTES,
                        (size_t)size - HEAD_BYTES, NULL, 0, nonce, client->receive_key) == 0,
                "a datagram decrypts");
        packet->bits -= 8 * (HEAD_BYTES + TAG_BYTES);
    } else {
        require(!client->has_keys || outer.bytes[0] == KEY_REPLY, "the server encrypts");
    }
    return true;
}

/* Repeats `request` until a packet of this type comes, and returns that with its type read. */
static Packet ask(Client *client, const Packet *request, uint8_t type) {
    Packet reply;
    for (;;) {
        send_packet(client, request);
        while (receive_packet(client, &reply)) {
            if (get(&reply, 8) == type) {
                return reply;
            }
        }
    }
}

/* Returns the reply that has the host's share, read as far as that. */
static Packet request_keys(Client *client, uint32_t nonce, const uint8_t *share) {
    for (uint64_t cookie = 0;;) {
        Packet request = {0};
        put(&request, KEY_REQUEST, 8);
        put(&request, 0, 8);
        put(&request, nonce, 32);
        put(&request, cookie, 64);
        put_bytes(&request, share, KEY_BYTES);
        request.bits += 256;
        Packet reply = ask(client, &request, KEY_REPLY);
        const uint64_t verdict = get(&reply, 8);
        require(reply.bits == 8 * 78 && verdict <= 1 && get(&reply, 32) == nonce,
                "the key exchange goes on");
        cookie = get(&reply, 64);
        if (verdict == 1) {
            return reply;
        }
    }
}

static void make_generator(uint8_t *generator, const char *code, uint32_t nonce) {
    Packet input = {0};
    uint8_t hash[64];
    put_bytes(&input, "netlab join code", strlen("netlab join code"));
    put_bytes(&input, code, CODE_BYTES);
    put(&input, nonce, 32);
    crypto_generichash(hash, sizeof hash, input.bytes, input.bits / 8, NULL, 0);
    crypto_core_ristretto255_from_hash(generator, hash);
}

static void derive(uint8_t *key, const uint8_t *secret, const char *label) {
    crypto_generichash(key, KEY_BYTES, (const uint8_t *)label, strlen(label), secret, KEY_BYTES);
}

static void exchange_keys(Client *client, const char *code) {
    const uint32_t nonce = randombytes_random();
    uint8_t generator[KEY_BYTES], scalar[KEY_BYTES], share[KEY_BYTES], point[KEY_BYTES];
    make_generator(generator, code, nonce);
    crypto_core_ristretto255_scalar_random(scalar);
    require(crypto_scalarmult_ristretto255(share, scalar, generator) == 0, "A is valid");
    const Packet reply = request_keys(client, nonce, share);
    const uint8_t *their_share = reply.bytes + reply.read / 8;
    require(crypto_scalarmult_ristretto255(point, scalar, their_share) == 0, "B is valid");

    Packet input = {0};
    uint8_t secret[KEY_BYTES], confirmation[KEY_BYTES];
    put(&input, nonce, 32);
    put_bytes(&input, point, KEY_BYTES);
    put_bytes(&input, share, KEY_BYTES);
    put_bytes(&input, their_share, KEY_BYTES);
    crypto_generichash(secret, KEY_BYTES, input.bytes, input.bits / 8, NULL, 0);
    derive(confirmation, secret, "confirm");
    require(sodium_memcmp(confirmation, their_share + KEY_BYTES, KEY_BYTES) == 0,
            "the code is right");
    derive(client->send_key, secret, "client");
    derive(client->receive_key, secret, "server");
    client->has_keys = true;
}

/* Returns the host's stage, and leaves the last KNOCK in `handshake`. */
static uint8_t handshake_until_welcome(Client *client, Packet *handshake) {
    const uint32_t nonce = randombytes_random();
    for (uint64_t cookie = 0;;) {
        *handshake = (Packet){0};
        put(handshake, HANDSHAKE, 8);
        put(handshake, 1, 8);
        put(handshake, 2, 8);
        put(handshake, nonce, 32);
        put(handshake, cookie, 64);
        put(handshake, 255, 8);
        handshake->bits = 8 * 26;
        Packet answer = ask(client, handshake, ANSWER);
        const uint64_t version = get(&answer, 8);
        const uint64_t verdict = get(&answer, 8);
        require(version == 1 && verdict <= 1 && get(&answer, 32) == nonce,
                "the handshake request is answered");
        cookie = get(&answer, 64);
        if (verdict == 1) {
            return (uint8_t)get(&answer, 8);
        }
    }
}

/* Returns the token. */
static uint32_t take_seat(Client *client, uint8_t stage, unsigned *seat) {
    const uint32_t nonce = randombytes_random();
    Packet request = {0};
    put(&request, REQUEST, 8);
    put(&request, 1, 8);
    put(&request, stage, 8);
    put(&request, nonce, 32);
    put(&request, 0, 32);
    Packet accept = ask(client, &request, ACCEPT);
    require(get(&accept, 32) == nonce, "ACCEPT repeats the nonce");
    const uint32_t token = (uint32_t)get(&accept, 32);
    *seat = (unsigned)get(&accept, 8);
    require_finished(&accept);
    return token;
}

/* Reads the head of a payload, and returns whether a body follows. */
static bool skip_to_body(Packet *data) {
    get(data, 16);
    if (get(data, 1) == 1) {
        get(data, 16 + 32);
    }
    for (uint64_t messages = get(data, 6); messages > 0; messages--) {
        get(data, 16 + 4 + 32 + 4 + 4);
        const uint64_t length = get(data, 6);
        data->read += 8 * length;
    }
    return get(data, 1) == 1;
}

/* Returns false, and prints nothing, if `seat` has no tank yet. */
static bool print_snapshot(Packet *data, unsigned seat) {
    const unsigned tick = (unsigned)get(data, 32);
    data->read += 32 + 8 + 3 + 1 + 1;
    const unsigned score_limit = (unsigned)get(data, 8);
    data->read += 2 + 8 + 4 + 10 + 26 + 6 * 10;
    const uint64_t present = get(data, 16);
    unsigned health = 0;
    for (unsigned player = 0; player < 16; player++) {
        if ((present >> player & 1) == 1) {
            data->read += 16 + 16 + 8 + 8 + 12 + 12;
            const unsigned this_health = (unsigned)get(data, 7);
            health = player == seat ? this_health : health;
            data->read += 130 - 72 - 7;
        }
    }
    const uint64_t projectiles = get(data, 8);
    data->read += 69 * projectiles;
    require_finished(data);
    if ((present >> seat & 1) == 0) {
        return false;
    }
    printf("{\"tick\": %u, \"score_limit\": %u, \"seat\": %u, \"health\": %u}\n", tick, score_limit,
           seat, health);
    return true;
}

static void play(Client *client) {
    Packet handshake;
    Packet keep_alive = {0};
    unsigned seat = 0;
    const uint32_t token = take_seat(client, handshake_until_welcome(client, &handshake), &seat);
    put(&keep_alive, DATA, 8);
    put(&keep_alive, token, 32);
    for (bool is_done = false; !is_done;) {
        Packet data = ask(client, &keep_alive, DATA);
        require(get(&data, 32) == token, "DATA has the token");
        is_done = data.read < data.bits && skip_to_body(&data) && print_snapshot(&data, seat);
    }
    Packet bye = keep_alive;
    bye.bytes[0] = BYE;
    handshake.bytes[0] = LEAVE;
    for (int i = 0; i < 2 * 3; i++) {
        send_packet(client, i < 3 ? &bye : &handshake);
    }
}

int main(int argc, char **argv) {
    require(argc == 3 && strlen(argv[2]) == CODE_BYTES,
            "it is given a port, and a code with no dash");
    require(sodium_init() >= 0, "libsodium starts");
    alarm(GIVE_UP_SECONDS);
    Client client = {.socket = socket(AF_INET, SOCK_DGRAM, 0)};
    const struct sockaddr_in server = {.sin_family = AF_INET,
                                       .sin_port = htons((uint16_t)strtoul(argv[1], NULL, 10)),
                                       .sin_addr.s_addr = htonl(0x7F000001)};
    require(connect(client.socket, (const struct sockaddr *)&server, sizeof server) == 0,
            "there is a socket");
    exchange_keys(&client, argv[2]);
    play(&client);
    return EXIT_SUCCESS;
}
