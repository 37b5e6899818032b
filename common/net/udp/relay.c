#include "net/udp/relay.h"

#include "net/udp/guess_limit.h"
#include "net/udp/secret.h"
#include "net/udp/token_bucket.h"

#include <stdlib.h>
#include <string.h>

/* The low bits of a ticket say where its member is, and the rest cannot be guessed. */
enum { PLACE_BITS = 16, PLACE_MASK = (1 << PLACE_BITS) - 1 };

typedef struct {
    uint64_t ticket; /* 0 in a place that is free */
    Endpoint endpoint;
    uint32_t nonce;
    Micros heard_us;
    TokenBucket bytes;
} Member;

typedef struct {
    RoomCode code;
    Member members[ROOM_MEMBERS];
} Room;

struct Relay {
    Secret secret;
    RelayCounts counts;
    Room rooms[RELAY_MAX_ROOMS];
    GuessLimit guesses;
};

Relay *relay_create(void) {
    Relay *relay = calloc(1, sizeof *relay);
    if (relay != NULL) {
        relay->secret = secret_make();
        relay->guesses.secret = secret_make();
    }
    return relay;
}

void relay_destroy(Relay *relay) {
    free(relay);
}

RelayCounts relay_counts(const Relay *relay) {
    return relay->counts;
}

static bool is_present(const Member *member, Micros now_us) {
    return member->ticket != 0 && now_us - member->heard_us < RELAY_IDLE_US;
}

static bool is_open(const Room *room, Micros now_us) {
    return is_present(&room->members[ROOM_HOST], now_us);
}

/* A request whose sender has proved their address. */
typedef struct {
    Relay *relay;
    RelayControl *note; /* becomes the answer */
    Endpoint from;
    Micros now_us;
} Request;

/* Whether this member has made this very request before, and the answer was lost. */
static bool is_repeat(const Request *request, const Member *member) {
    return is_present(member, request->now_us) && endpoint_equal(member->endpoint, request->from) &&
           member->nonce == request->note->nonce;
}

static uint8_t welcome(const Request *request, Room *room, size_t number) {
    Member *member = &room->members[number];
    if (!is_repeat(request, member)) {
        const size_t place = (size_t)(room - request->relay->rooms) * ROOM_MEMBERS + number;
        *member = (Member){.ticket = (secret_random() | 1) << PLACE_BITS | place,
                           .endpoint = request->from,
                           .nonce = request->note->nonce,
                           .heard_us = request->now_us};
    }
    request->note->proof = member->ticket;
    request->note->code = room->code;
    return RELAY_WELCOME;
}

static Room *find_room(const Request *request, RoomCode code) {
    Room *rooms = request->relay->rooms;
    for (Room *room = rooms; room < rooms + RELAY_MAX_ROOMS; room++) {
        if (is_open(room, request->now_us) && strcmp(room->code.text, code.text) == 0) {
            return room;
        }
    }
    return NULL;
}

static uint8_t make_room(const Request *request) {
    Room *rooms = request->relay->rooms;
    Room *vacant = NULL;
    size_t theirs = 0;
    for (Room *room = rooms; room < rooms + RELAY_MAX_ROOMS; room++) {
        if (is_repeat(request, &room->members[ROOM_HOST])) {
            return welcome(request, room, ROOM_HOST);
        }
        if (!is_open(room, request->now_us)) {
            vacant = room;
        } else if (room->members[ROOM_HOST].endpoint.host == request->from.host) {
            theirs++;
        }
    }
    if (vacant == NULL || theirs >= RELAY_ROOMS_AN_ADDRESS) {
        return RELAY_NO_MORE_ROOMS;
    }
    do {
        *vacant = (Room){.code = code_make(secret_random())};
    } while (find_room(request, vacant->code) != NULL);
    request->relay->counts.rooms_made++;
    return welcome(request, vacant, ROOM_HOST);
}

static uint8_t seat_guest(const Request *request, Room *room) {
    size_t vacant = ROOM_HOST;
    for (size_t number = ROOM_MEMBERS - 1; number > ROOM_HOST; number--) {
        if (is_repeat(request, &room->members[number])) {
            return welcome(request, room, number);
        }
        vacant = is_present(&room->members[number], request->now_us) ? vacant : number;
    }
    return vacant != ROOM_HOST ? welcome(request, room, vacant) : RELAY_ROOM_FULL;
}

static uint8_t enter_room(const Request *request) {
    GuessLimit *guesses = &request->relay->guesses;
    if (!guess_limit_spend(guesses, request->from.host, request->now_us)) {
        return RELAY_TOO_MANY_GUESSES;
    }
    Room *room = find_room(request, request->note->code);
    if (room == NULL) {
        return RELAY_NO_SUCH_ROOM;
    }
    guess_limit_refund(guesses, request->from.host);
    return seat_guest(request, room);
}

static void answer(const Request *request) {
    RelayControl *note = request->note;
    const uint64_t cookie = secret_cookie(&request->relay->secret, request->from, note->nonce);
    if (note->version != RELAY_VERSION) {
        note->verdict = RELAY_OTHER_VERSION;
    } else if (note->proof != cookie) {
        note->verdict = RELAY_PROVE_IT;
        note->proof = cookie;
    } else {
        note->verdict = note->code.text[0] == '\0' ? make_room(request) : enter_room(request);
    }
    note->kind = RELAY_TELL;
    note->version = RELAY_VERSION;
}

static bool is_within_rate(Member *sender, bool is_host, size_t size, Micros now_us) {
    const Micros cost_us = (int64_t)(size + PACKET_OVERHEAD_BYTES) * SECOND /
                           (is_host ? RELAY_HOST_RATE : RELAY_GUEST_RATE);
    return token_bucket_spend(&sender->bytes, cost_us, SECOND / 4, now_us);
}

static bool carry(Relay *relay, const Datagram *in, RelayData relay_data, Micros now_us,
                  Datagram *out) {
    const size_t place = relay_data.ticket & PLACE_MASK;
    const uint8_t from = (uint8_t)(place % ROOM_MEMBERS);
    Room *room = &relay->rooms[place / ROOM_MEMBERS % RELAY_MAX_ROOMS];
    Member *sender = &room->members[from];
    if (!is_open(room, now_us) || !is_present(sender, now_us) ||
        sender->ticket != relay_data.ticket || !endpoint_equal(sender->endpoint, in->other)) {
        return false;
    }
    if (relay_data.member == ROOM_LEAVE && relay_data.size == 0) {
        *sender = (Member){0};
    }
    if (relay_data.member >= ROOM_MEMBERS) {
        return false;
    }
    sender->heard_us = now_us;
    if (!is_within_rate(sender, from == ROOM_HOST, in->size, now_us)) {
        relay->counts.over_rate++;
        return false;
    }

    const Member *receiver = sender;
    if (relay_data.size > 0) {
        receiver = &room->members[relay_data.member];
        if ((from == ROOM_HOST) == (relay_data.member == ROOM_HOST) ||
            !is_present(receiver, now_us)) {
            return false;
        }
        relay->counts.carried++;
    }
    out->other = receiver->endpoint;
    relay_data_write(&(RelayData){receiver->ticket, from, relay_data.contents, relay_data.size},
                     out);
    return true;
}

bool relay_handle(Relay *relay, const Datagram *in, Micros now_us, Datagram *out) {
    RelayData relay_data;
    if (relay_data_read(in, &relay_data)) {
        return carry(relay, in, relay_data, now_us, out);
    }
    RelayControl note;
    if (!relay_note_read(in, &note) || note.kind != RELAY_ASK) {
        return false;
    }
    answer(&(Request){relay, &note, in->other, now_us});
    out->other = in->other;
    relay_note_write(&note, out);
    return true;
}
