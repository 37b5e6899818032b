/* A simulated network in virtual time. Every node has a link to every other, and each link has its
 * own random stream, so traffic on one never changes what happens on another. */
#ifndef NET_NETWORK_H
#define NET_NETWORK_H

#include "net/link.h"
#include "wire/packet.h"

typedef uint8_t NodeId;
enum { MAX_NODES = 17 };

/* Bit N is set if node N is in the set. */
typedef uint32_t NodeSet;
#define NODE(node) (UINT32_C(1) << (node))

/* Whether a choice takes in any of `nodes`. An empty choice takes in every node. */
static inline bool nodes_choose(NodeSet choice, NodeSet nodes) {
    return choice == 0 || (choice & nodes) != 0;
}

/* A stretch of time. One whose length is 0 never ends. */
typedef struct {
    Micros at_us, for_us;
} Span;

bool span_holds(Span span, Micros now_us);

typedef enum {
    TROUBLE_NONE,
    TROUBLE_BLACKOUT,   /* packets are lost */
    TROUBLE_LOSE_FIRST, /* the first `amount` packets on each link are lost */
    TROUBLE_BUNCH,      /* packets are held until the span ends, and then all set off together */
    TROUBLE_SLOW,       /* packets take `amount` microseconds longer */
    TROUBLE_CUT_SHORT,  /* just before each packet comes a copy that is 1 to `amount` bytes short */
    TROUBLE_GARBAGE, /* just before each packet comes noise of its size, starting with 128 or more
                      */
} TroubleKind;

/* Something that a script does to packets that are sent during `span`. A set that is empty does not
 * narrow the choice, and nor does a `first_byte` of 0. */
typedef struct {
    TroubleKind kind;
    Span span;
    NodeSet from, to;
    NodeSet either; /* the sender or the receiver is one of these */
    uint8_t first_byte;
    int64_t amount;
} Trouble;

enum { MAX_TROUBLES = 8 };

/* Whether a trouble is on this link at this time. */
bool trouble_covers(const Trouble *trouble, NodeId from, NodeId to, Micros now_us);

typedef enum { FATE_CARRIED, FATE_DUPLICATED, FATE_LOST, FATE_NO_ROOM } Fate;

typedef struct {
    NodeId from, to;
    Micros at_us;
    uint16_t size;
    uint8_t bytes[PACKET_MAX_BYTES];
} Arrival;

typedef struct Network Network;

/* Starts with perfect links and no trouble. Returns NULL if memory runs out. */
Network *network_create(uint64_t seed);
void network_destroy(Network *network);

void network_set_link(Network *network, NodeId from, NodeId to, const LinkSpec *spec);

/* At most MAX_TROUBLES can be added. */
void network_add_trouble(Network *network, const Trouble *trouble);

/* `now_us` never goes back. `size` is at most PACKET_MAX_BYTES. */
Fate network_send(Network *network, NodeId from, NodeId to, const uint8_t *bytes, size_t size,
                  Micros now_us);

/* Takes the earliest packet that has arrived by `now_us`; packets that arrive at the same moment
 * come in the order in which they were sent. Returns NULL if there is none.
 * What it points to lasts until the next call on this network. */
const Arrival *network_receive(Network *network, Micros now_us);

#endif
