/* Lab 3, a second solution: every packet is parsed into one Frame before either end looks at it,
 * and one table per type drives both parsing and writing. Timers are deadlines, and seats go round
 * from the highest down, so that a number just freed is the last to be used again. */
#include "netcode/connection.h"

#include "base/integers.h"
#include "wire/fields.h"

#include <stdlib.h>

/* Any packet of this module. The members that its type does not have are zero. */
typedef struct {
    uint8_t type;
    uint8_t version;
    uint8_t stage;
    uint8_t seat;
    uint8_t reason;
    uint32_t nonce;
    uint32_t token;
    uint32_t padding;
    BitReader rest; /* of a packet that came in: what follows its fields */
} Frame;

static const Field request_fields[] = {
    UNSIGNED_FIELD(Frame, version, VERSION_BITS),
    UNSIGNED_FIELD(Frame, stage, STAGE_BITS),
    UNSIGNED_FIELD(Frame, nonce, NONCE_BITS),
    UNSIGNED_FIELD(Frame, padding, PADDING_BITS),
    {0},
};

static const Field accept_fields[] = {
    UNSIGNED_FIELD(Frame, nonce, NONCE_BITS),
    UNSIGNED_FIELD(Frame, token, TOKEN_BITS),
    UNSIGNED_FIELD(Frame, seat, SEAT_BITS),
    {0},
};

static const Field refuse_fields[] = {
    UNSIGNED_FIELD(Frame, nonce, NONCE_BITS),
    UNSIGNED_FIELD(Frame, reason, REASON_BITS),
    {0},
};

static const Field token_fields[] = {
    UNSIGNED_FIELD(Frame, token, TOKEN_BITS),
    {0},
};

/* What follows the type. The gaps are NULL: those types belong to other modules. */
static const Field *const layouts[] = {
    [PACKET_REQUEST] = request_fields, [PACKET_ACCEPT] = accept_fields,
    [PACKET_REFUSE] = refuse_fields,   [PACKET_DATA] = token_fields,
    [PACKET_BYE] = token_fields,
};

/* Tests all that can be tested without knowing the receiver, so that no handler has to. */
static bool frame_parse(const Packet *packet, Frame *frame) {
    *frame = (Frame){.rest = packet_reader(packet)};
    frame->type = (uint8_t)bits_read(&frame->rest, TYPE_BITS);
    const Field *layout = frame->type < COUNT_OF(layouts) ? layouts[frame->type] : NULL;
    if (layout == NULL || !fields_read(&frame->rest, layout, frame)) {
        return false;
    }
    const bool right_size = frame->type == PACKET_DATA || bits_finished(&frame->rest);
    return right_size && frame->seat < MAX_PLAYERS;
}

/* Hands over the payload of a DATA frame. Returns false for a keep-alive, which has none. */
static bool frame_payload(const Frame *frame, BitReader *payload) {
    if (bits_finished(&frame->rest)) {
        return false;
    }
    *payload = frame->rest;
    return true;
}

/* `payload` may be NULL. */
static void frame_send(const Frame *frame, const BitWriter *payload, Address to, Outbox *outbox) {
    uint8_t bytes[PACKET_MAX_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, frame->type, TYPE_BITS);
    fields_write(&writer, layouts[frame->type], frame);
    if (payload != NULL) {
        bits_write_bytes(&writer, payload->bytes, bits_size(payload));
    }
    outbox_send(outbox, to, &writer);
}

/* One end's view of the other. The client has one, and the server has one for each seat. */
typedef struct {
    Address address;
    uint32_t nonce;
    uint32_t token;
    Micros speak_at_us; /* when the next request or keep-alive is due */
    Micros give_up_at_us;
} Session;

static void session_heard(Session *session, Micros arrived_us) {
    session->give_up_at_us = arrived_us + TIMEOUT_US;
}

/* Any DATA shows that this end is alive, so it puts off the next keep-alive. */
static void session_send(Session *session, const BitWriter *payload, Micros now_us,
                         Outbox *outbox) {
    const Frame data = {.type = PACKET_DATA, .token = session->token};
    frame_send(&data, payload, session->address, outbox);
    session->speak_at_us = now_us + KEEP_ALIVE_US;
}

struct Connection {
    ConnectionStatus status;
    uint8_t stage;
    Session server;
};

Connection *connection_create(const ConnectionConfig *config, Micros now_us) {
    Connection *connection = malloc(sizeof *connection);
    if (connection == NULL) {
        return NULL;
    }
    *connection = (Connection){
        .status = {CONNECTION_JOINING, NO_PLAYER},
        .stage = config->stage,
        .server = {.address = config->server,
                   .nonce = config->nonce,
                   .speak_at_us = now_us,
                   .give_up_at_us = now_us + TIMEOUT_US},
    };
    return connection;
}

void connection_destroy(Connection *connection) {
    free(connection);
}

static bool is_joining(const Connection *connection) {
    return connection->status.state == CONNECTION_JOINING;
}

static bool is_joined(const Connection *connection) {
    return connection->status.state == CONNECTION_JOINED;
}

static void receive_while_joining(Connection *connection, const Frame *frame, Micros arrived_us) {
    Session *server = &connection->server;
    if (frame->type == PACKET_ACCEPT && frame->nonce == server->nonce) {
        connection->status = (ConnectionStatus){CONNECTION_JOINED, frame->seat};
        server->token = frame->token;
        server->speak_at_us = arrived_us; /* the server is waiting to see its token come back */
        session_heard(server, arrived_us);
    } else if (frame->type == PACKET_REFUSE && frame->nonce == server->nonce) {
        connection->status.state =
            frame->reason == REFUSED_FULL ? CONNECTION_FULL : CONNECTION_MISMATCH;
    }
}

static bool receive_while_joined(Session *server, const Frame *frame, Micros arrived_us,
                                 BitReader *payload) {
    const bool is_data = frame->type == PACKET_DATA;
    const bool is_repeat = frame->type == PACKET_ACCEPT && frame->nonce == server->nonce;
    if (!(is_data || is_repeat) || frame->token != server->token) {
        return false;
    }
    /* A repeated ACCEPT tells us nothing new, but only our own server could have sent it. */
    session_heard(server, arrived_us);
    return is_data && frame_payload(frame, payload);
}

bool connection_receive(Connection *connection, const Packet *packet, BitReader *payload) {
    Frame frame;
    if (packet->address != connection->server.address || !frame_parse(packet, &frame)) {
        return false;
    }
    if (is_joining(connection)) {
        receive_while_joining(connection, &frame, packet->arrived_us);
        return false;
    }
    return is_joined(connection) &&
           receive_while_joined(&connection->server, &frame, packet->arrived_us, payload);
}

void connection_send(Connection *connection, const BitWriter *payload, Micros now_us,
                     Outbox *outbox) {
    if (is_joined(connection)) {
        session_send(&connection->server, payload, now_us, outbox);
    }
}

static void send_request(Connection *connection, Micros now_us, Outbox *outbox) {
    const Frame request = {.type = PACKET_REQUEST,
                           .version = PROTOCOL_VERSION,
                           .stage = connection->stage,
                           .nonce = connection->server.nonce};
    frame_send(&request, NULL, connection->server.address, outbox);
    connection->server.speak_at_us = now_us + REQUEST_INTERVAL_US;
}

void connection_update(Connection *connection, Micros now_us, Outbox *outbox) {
    Session *server = &connection->server;
    if ((is_joining(connection) || is_joined(connection)) && now_us >= server->give_up_at_us) {
        connection->status.state = CONNECTION_TIMED_OUT;
    }
    if (now_us < server->speak_at_us) {
        return;
    }
    if (is_joining(connection)) {
        send_request(connection, now_us, outbox);
    } else if (is_joined(connection)) {
        session_send(server, NULL, now_us, outbox);
    }
}

void connection_leave(Connection *connection, Outbox *outbox) {
    if (is_joined(connection)) {
        const Frame bye = {.type = PACKET_BYE, .token = connection->server.token};
        for (uint32_t copy = 0; copy < BYE_COPIES; copy++) {
            frame_send(&bye, NULL, connection->server.address, outbox);
        }
    }
    if (is_joining(connection) || is_joined(connection)) {
        connection->status.state = CONNECTION_LEFT;
    }
}

ConnectionStatus connection_status(const Connection *connection) {
    return connection->status;
}

struct Listener {
    ListenerConfig config;
    PlayerSet taken;  /* held or joined: the others' sessions mean nothing */
    PlayerSet joined; /* those of `taken` whose token has come back */
    PlayerId last_given;
    Session clients[MAX_PLAYERS];
};

Listener *listener_create(const ListenerConfig *config) {
    Listener *listener = calloc(1, sizeof *listener);
    if (listener != NULL) {
        listener->config = *config;
    }
    return listener;
}

void listener_destroy(Listener *listener) {
    free(listener);
}

static bool seat_is_at(const Listener *listener, PlayerId seat, Address address) {
    return players_has(listener->taken, seat) && listener->clients[seat].address == address;
}

/* The seat that a frame is about, or NO_PLAYER. A client that has restarted can have two, so the
 * address is not enough: a REQUEST names its seat by the nonce, and the rest by the token. */
static PlayerId find_seat(const Listener *listener, Address from, const Frame *frame) {
    for (PlayerId seat = 0; seat < listener->config.seats; seat++) {
        const Session *client = &listener->clients[seat];
        const bool named = frame->type == PACKET_REQUEST ? frame->nonce == client->nonce
                                                         : frame->token == client->token;
        if (named && seat_is_at(listener, seat, from)) {
            return seat;
        }
    }
    return NO_PLAYER;
}

static PlayerId next_free_seat(const Listener *listener) {
    const uint8_t seats = listener->config.seats;
    for (uint8_t back = 1; back <= seats; back++) {
        const PlayerId seat = (PlayerId)((listener->last_given + seats - back) % seats);
        if (!players_has(listener->taken, seat)) {
            return seat;
        }
    }
    return NO_PLAYER;
}

/* Returns NO_PLAYER if the server is full. */
static PlayerId hold_seat(Listener *listener, const Packet *packet, uint32_t nonce) {
    const PlayerId seat = next_free_seat(listener);
    if (seat != NO_PLAYER) {
        listener->taken = players_with(listener->taken, seat);
        listener->last_given = seat;
        listener->clients[seat] = (Session){.address = packet->address,
                                            .nonce = nonce,
                                            .token = random_u32(&listener->config.random),
                                            .speak_at_us = packet->arrived_us,
                                            .give_up_at_us = packet->arrived_us + TIMEOUT_US};
    }
    return seat;
}

static void free_seat(Listener *listener, PlayerId seat) {
    listener->taken = players_without(listener->taken, seat);
    listener->joined = players_without(listener->joined, seat);
}

/* A repeat does not renew the hold, or requests alone could keep a seat for ever. */
static Frame answer_request(Listener *listener, const Packet *packet, const Frame *request) {
    const uint32_t nonce = request->nonce;
    if (request->version != PROTOCOL_VERSION || request->stage != listener->config.stage) {
        return (Frame){.type = PACKET_REFUSE, .nonce = nonce, .reason = REFUSED_MISMATCH};
    }
    PlayerId seat = find_seat(listener, packet->address, request);
    if (seat == NO_PLAYER) {
        seat = hold_seat(listener, packet, nonce);
    }
    if (seat == NO_PLAYER) {
        return (Frame){.type = PACKET_REFUSE, .nonce = nonce, .reason = REFUSED_FULL};
    }
    const uint32_t token = listener->clients[seat].token;
    return (Frame){.type = PACKET_ACCEPT, .nonce = nonce, .token = token, .seat = seat};
}

/* Only now is the address proven. Freeing its old seat at the REQUEST would let a forger do it. */
static void complete_join(Listener *listener, PlayerId seat) {
    listener->joined = players_with(listener->joined, seat);
    for (PlayerId other = 0; other < listener->config.seats; other++) {
        if (other != seat && seat_is_at(listener, other, listener->clients[seat].address)) {
            free_seat(listener, other);
        }
    }
}

static bool receive_data(Listener *listener, const Packet *packet, const Frame *data,
                         PlayerId *player, BitReader *payload) {
    const PlayerId seat = find_seat(listener, packet->address, data);
    if (seat == NO_PLAYER) {
        return false;
    }
    if (!players_has(listener->joined, seat)) {
        complete_join(listener, seat);
    }
    session_heard(&listener->clients[seat], packet->arrived_us);
    if (!frame_payload(data, payload)) {
        return false;
    }
    *player = seat;
    return true;
}

static void receive_bye(Listener *listener, Address from, const Frame *bye) {
    const PlayerId seat = find_seat(listener, from, bye);
    if (seat != NO_PLAYER) {
        free_seat(listener, seat);
    }
}

bool listener_receive(Listener *listener, const Packet *packet, Outbox *outbox, PlayerId *player,
                      BitReader *payload) {
    Frame frame;
    if (!frame_parse(packet, &frame)) {
        return false;
    }
    switch (frame.type) {
    case PACKET_REQUEST: {
        const Frame answer = answer_request(listener, packet, &frame);
        frame_send(&answer, NULL, packet->address, outbox);
        return false;
    }
    case PACKET_DATA:
        return receive_data(listener, packet, &frame, player, payload);
    case PACKET_BYE:
        receive_bye(listener, packet->address, &frame);
        return false;
    default:
        return false;
    }
}

void listener_send(Listener *listener, PlayerId player, const BitWriter *payload, Micros now_us,
                   Outbox *outbox) {
    if (players_has(listener->joined, player)) {
        session_send(&listener->clients[player], payload, now_us, outbox);
    }
}

void listener_update(Listener *listener, Micros now_us, Outbox *outbox) {
    for (PlayerId seat = 0; seat < listener->config.seats; seat++) {
        Session *client = &listener->clients[seat];
        if (players_has(listener->taken, seat) && now_us >= client->give_up_at_us) {
            free_seat(listener, seat);
        } else if (players_has(listener->joined, seat) && now_us >= client->speak_at_us) {
            session_send(client, NULL, now_us, outbox);
        }
    }
}

bool listener_occupant(const Listener *listener, PlayerId player, Occupant *occupant) {
    if (!players_has(listener->joined, player)) {
        return false;
    }
    const Session *client = &listener->clients[player];
    *occupant = (Occupant){client->address, client->token};
    return true;
}
