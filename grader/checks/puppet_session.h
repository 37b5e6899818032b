/* What every puppet client does: join, and send packets. */
#ifndef GRADER_CHECKS_PUPPET_SESSION_H
#define GRADER_CHECKS_PUPPET_SESSION_H

#include "netcode/peer.h"
#include "sim/dissect.h"

enum { PUPPET_LEAD_TICKS = 24, PUPPET_MEMORY_TICKS = 64 };

typedef struct {
    PeerConfig config;
    uint32_t steps;
    uint32_t nonce, token;
    bool joined;
    PlayerId seat;
    uint16_t sequence;
    Tick seen;                         /* the tick of the newest snapshot */
    Tick stamp;                        /* of the last command */
    World worlds[PUPPET_MEMORY_TICKS]; /* of the snapshots that it has had, by tick */
    Dissected packet;
} Puppet;

/* For a PeerProgram, which destroys it with free. */
void *session_create(const PeerConfig *config, Micros now_us);

/* Takes the next step of joining. Returns true once there is a game to play. */
bool session_join(Puppet *puppet, const PeerInput *input, PeerOutput *output);

/* Makes `packet` a payload of commands, which the caller fills in. */
void session_prepare(Puppet *puppet, Tick first, uint8_t count);

/* Sends `packet`, as this type. */
void session_send(Puppet *puppet, uint8_t type, PeerOutput *output);

void session_request(Puppet *puppet, uint8_t version, uint8_t stage, PeerOutput *output);
void session_send_empty(Puppet *puppet, uint8_t type, uint32_t token, PeerOutput *output);

#endif
