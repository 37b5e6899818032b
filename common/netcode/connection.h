/* Lab 3, first module: connections on top of packets. A Connection is the client's end, and a
 * Listener is the server's end of all of them. They carry payloads, and never look inside one.
 *
 * Each step, the glue calls _receive for every packet that came, then _send for what it has to say,
 * then _update. A packet that has the wrong type, size, sender, nonce or token changes nothing: it
 * does not even count as a sign of life. */
#ifndef NETCODE_CONNECTION_H
#define NETCODE_CONNECTION_H

#include "base/random.h"
#include "game/player.h"
#include "netcode/protocol.h"
#include "wire/packet.h"

/* A client that is joining sends a REQUEST this often. */
#define REQUEST_INTERVAL_US (100 * MILLISECOND)

/* Either end sends a DATA packet with no payload when it has sent no DATA for this long. */
#define KEEP_ALIVE_US (250 * MILLISECOND)

/* A client that leaves sends this many BYE packets, since nothing tells it whether one got there.
 */
enum { BYE_COPIES = 3 };

/* What is left of a packet after the type and token of a DATA packet. */
enum { PAYLOAD_MAX_BYTES = PACKET_MAX_BYTES - (TYPE_BITS + TOKEN_BITS) / 8 };

typedef enum {
    CONNECTION_JOINING,
    CONNECTION_JOINED,

    /* These are final. A connection in one of them sends and accepts nothing. */
    CONNECTION_FULL,      /* the server refused: it has no free seat */
    CONNECTION_MISMATCH,  /* the server refused: it has another version or stage */
    CONNECTION_TIMED_OUT, /* nothing valid came for TIMEOUT_US, while joining or after */
    CONNECTION_LEFT,
} ConnectionState;

typedef struct {
    ConnectionState state;
    PlayerId player; /* the seat that the server gave; it means something only while joined */
} ConnectionStatus;

typedef struct Connection Connection;

typedef struct {
    Address server;
    uint8_t stage;
    uint32_t nonce; /* a random number that tells this attempt to join from any other */
} ConnectionConfig;

/* Starts joining. Returns NULL if memory runs out. `config` does not outlive the call. */
Connection *connection_create(const ConnectionConfig *config, Micros now_us);
void connection_destroy(Connection *connection);

/* Handles one packet. If it is DATA for this connection and has a payload, sets `payload` to read
 * that from inside `packet` and returns true. Once joined, it ignores ACCEPT and REFUSE. */
bool connection_receive(Connection *connection, const Packet *packet, BitReader *payload);

/* Sends a payload once, in a DATA packet. Does nothing unless joined. */
void connection_send(Connection *connection, const BitWriter *payload, Micros now_us,
                     Outbox *outbox);

/* Does what time calls for: a request, a keep-alive or a timeout. The first request goes at once.
 * So does the first DATA packet after an ACCEPT, which completes the handshake. */
void connection_update(Connection *connection, Micros now_us, Outbox *outbox);

/* Says goodbye if joined. A connection that was joining or joined has then left. */
void connection_leave(Connection *connection, Outbox *outbox);

ConnectionStatus connection_status(const Connection *connection);

typedef struct Listener Listener;

typedef struct {
    uint8_t seats; /* players are numbered from 0 to seats - 1 */
    uint8_t stage;
    Random random; /* a stream to draw tokens from, with random_u32 */
} ListenerConfig;

/* Who sits in a seat. The token is new for each connection, so the glue sees when that changes. */
typedef struct {
    Address address;
    uint32_t token;
} Occupant;

/* Returns NULL if memory runs out. `config` does not outlive the call. */
Listener *listener_create(const ListenerConfig *config);
void listener_destroy(Listener *listener);

/* Handles one packet.
 *
 * A REQUEST gets one answer. If accepted, a seat is held for that address and nonce; a repeat of it
 * gets the same answer again. The client has joined once DATA comes with the seat's token. Any
 * other seat of that address is then freed, because the client has restarted. A BYE frees its seat.
 *
 * If the packet is DATA with a payload, sets `player`, sets `payload` to read it from inside
 * `packet`, and returns true. */
bool listener_receive(Listener *listener, const Packet *packet, Outbox *outbox, PlayerId *player,
                      BitReader *payload);

/* Sends a payload once, in a DATA packet. Does nothing unless that player has joined. */
void listener_send(Listener *listener, PlayerId player, const BitWriter *payload, Micros now_us,
                   Outbox *outbox);

/* Sends keep-alives to those who have joined; the first may go at once, or KEEP_ALIVE_US after the
 * join. Frees any seat, held or joined, once TIMEOUT_US has passed since it was given out or its
 * last DATA came. */
void listener_update(Listener *listener, Micros now_us, Outbox *outbox);

/* Finds who has joined as `player`, which is below `seats`.
 * Returns false if the seat is free, or only held. */
bool listener_occupant(const Listener *listener, PlayerId player, Occupant *occupant);

#endif
