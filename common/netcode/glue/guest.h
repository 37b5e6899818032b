/* What a server keeps for the player in one seat. */
#ifndef NETCODE_GLUE_GUEST_H
#define NETCODE_GLUE_GUEST_H

#include "netcode/connection.h"
#include "netcode/glue/channel.h"

typedef struct {
    Occupant occupant;
    Channel channel;
    Profile profile; /* the roster catches up with this at each snapshot */
} Guest;

/* The part of a server that an elective works on. */
typedef struct {
    World world;
    PlayerSet seated;
    Guest guests[MAX_PLAYERS];
} Company;

#endif
