/* Reliable events, which a player should get once: a kill, a pick-up, a victory, a line of chat. */
#ifndef NETCODE_MESSAGE_H
#define NETCODE_MESSAGE_H

#include "game/event.h"
#include "game/tick.h"
#include "wire/codec.h"

enum {
    MESSAGE_KILL = 1,
    MESSAGE_PICKUP,
    MESSAGE_VICTORY,
    MESSAGE_CHAT,
    /* These travel in the same way, but are not game events. */
    MESSAGE_PROFILE, /* see roster.h */
    MESSAGE_DEPARTURE,
    MESSAGE_NAME,  /* a client says what its player is called */
    MESSAGE_PIECE, /* see stages/07-packet-loss/reliable_snapshots.h */
    /* The electives'. Each carries a number of its own in `tick`. */
    MESSAGE_KEY,     /* a client gives its player's key */
    MESSAGE_FETCH,   /* a client asks for the world, with this tag */
    MESSAGE_CONTACT, /* `player` is at this address, or has left if `other` is 0 */
};

/* With the zero byte that ends it. */
enum { MESSAGE_TEXT_BYTES = 64 };

typedef struct {
    uint16_t id; /* counts the messages from one sender to one receiver, and wraps */
    uint8_t kind;
    Tick tick; /* when it happened */
    PlayerId player;
    uint8_t other; /* as in Event */
    char text[MESSAGE_TEXT_BYTES];
} Message;

enum { MAX_MESSAGES = 63 };

typedef struct {
    uint8_t count;
    Message list[MAX_MESSAGES];
} Messages;

extern const Field message_fields[];

/* Makes the message that tells of an event. Returns false for one that is only cosmetic. */
bool message_of_event(const Event *event, Tick tick, Message *message);

/* The bits that it takes on the wire. */
size_t message_bits(const Message *message);

/* Whether it is a kill, a pick-up, a victory or chat. */
bool message_is_game_event(const Message *message);

/* Adds a copy. Returns false if the list is full. */
bool messages_add(Messages *messages, const Message *message);

/* The messages of a payload that is being filled. */
typedef struct {
    Messages *messages;
    size_t room_bits;
} MessageWriter;

/* Adds a copy. Returns false if there is no room for it. */
bool message_writer_add(MessageWriter *message_writer, const Message *message);

/* Writes or reads a list. */
void messages_code(Codec codec, Messages *messages);

#endif
