/* Nodes, and a way to choose some of the links between them for some of the time. */
#ifndef NET_SIMULATED_LINK_SCOPE_H
#define NET_SIMULATED_LINK_SCOPE_H

#include "base/micros.h"

#include <stdbool.h>

/* Players are nodes 0 and up. A dedicated server is the last node, and a host is node 0. */
typedef uint8_t NodeId;
enum { MAX_NODES = 17, SERVER_NODE = MAX_NODES - 1 };

/* Bit N is set if node N is in the set. */
typedef uint32_t NodeSet;
#define NODE(node) (UINT32_C(1) << (node))

/* A stretch of time. One whose length is 0 never ends. */
typedef struct {
    Micros at_us, for_us;
} Span;

bool span_holds(Span span, Micros now_us);

/* Up is towards the server. Between two players, it is towards the lower number. */
typedef enum { DIRECTION_BOTH, DIRECTION_UP, DIRECTION_DOWN } Direction;

/* A member that is zero does not narrow the choice, so all zeros is every link for ever. */
typedef struct {
    NodeSet from, to;
    NodeSet either; /* the sender or the receiver is one of these */
    Direction direction;
    Span span;
} Scope;

/* Whether it takes in a packet that is sent on this link at this time. */
bool scope_covers(Scope scope, NodeId from, NodeId to, Micros now_us);

/* The half of a scope that goes one way. A chosen player's up is whatever they send. */
Scope scope_narrow(Scope scope, Direction direction);

#endif
