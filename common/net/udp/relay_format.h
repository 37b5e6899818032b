/* What a relay and its members say to each other. docs/protocol.md gives the format. */
#ifndef NET_UDP_RELAY_FORMAT_H
#define NET_UDP_RELAY_FORMAT_H

#include "base/problem.h"
#include "net/udp/datagram.h"

enum { RELAY_VERSION = 1, RELAY_USUAL_PORT = 27961 };

/* The first byte. */
enum { RELAY_ASK = 0xE0, RELAY_TELL, RELAY_CARRY };

/* Member 0 made the room. The others can reach only that one. */
enum { ROOM_HOST = 0, ROOM_MEMBERS = 24 };

/* An empty CARRY to this member gives up the sender's place. A room goes with its host. */
enum { ROOM_LEAVE = 0xFF };

enum { CODE_LETTERS = 6 };

/* It is empty in a request for a new room. */
typedef struct {
    char text[CODE_LETTERS + 1];
} RoomCode;

RoomCode code_make(uint64_t random);

/* Reads a code as people type one: in either case, and with any spaces or dashes. */
bool code_read(const char *text, RoomCode *code, Problem *problem);

enum {
    RELAY_PROVE_IT, /* ask again, with this cookie */
    RELAY_WELCOME,
    RELAY_OTHER_VERSION,
    RELAY_NO_SUCH_ROOM,
    RELAY_ROOM_FULL,
    RELAY_NO_MORE_ROOMS,
    RELAY_TOO_MANY_GUESSES,
};

/* An ASK or a TELL. The two are the same size, so a relay cannot amplify an attack. */
typedef struct {
    uint8_t kind, version, verdict;
    uint32_t nonce;
    uint64_t proof; /* a cookie, or with RELAY_WELCOME the member's ticket */
    RoomCode code;
} RelayControl;

void relay_note_write(const RelayControl *note, Datagram *datagram);
bool relay_note_read(const Datagram *datagram, RelayControl *note);

/* A CARRY. One with no contents keeps a membership alive, and is sent back. */
typedef struct {
    uint64_t ticket; /* of the member who sends it to the relay, or is sent it */
    uint8_t member;  /* the other member */
    const uint8_t *contents;
    size_t size; /* at most RELAY_DATA_MAX_BYTES */
} RelayData;

enum {
    RELAY_DATA_HEAD_BYTES = 10,
    RELAY_DATA_MAX_BYTES = DATAGRAM_MAX_BYTES - RELAY_DATA_HEAD_BYTES
};

void relay_data_write(const RelayData *relay_data, Datagram *datagram);

/* The contents point into `datagram`. */
bool relay_data_read(const Datagram *datagram, RelayData *relay_data);

#endif
