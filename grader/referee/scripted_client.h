/* What every scripted client does: join, and send packets. */
#ifndef GRADER_REFEREE_SCRIPTED_CLIENT_H
#define GRADER_REFEREE_SCRIPTED_CLIENT_H

#include "netcode/peer/peer.h"
#include "sim/dissect.h"

enum { SCRIPTED_PEER_LEAD_TICKS = 24, SCRIPTED_PEER_MEMORY_TICKS = 64 };

typedef struct {
    PeerConfig config;
    uint32_t steps;
    uint32_t nonce, token;
    bool joined;
    PlayerId seat;
    uint16_t sequence;
    Tick seen;                                /* the tick of the newest snapshot */
    Tick stamp;                               /* of the last command */
    World worlds[SCRIPTED_PEER_MEMORY_TICKS]; /* of the snapshots that it has had, by tick */
    Dissected packet;
} ScriptedClient;

/* For a PeerProgram, which destroys it with free. */
void *scripted_client_create(const PeerConfig *config, Micros now_us);

/* Takes the next step of joining. Returns true once there is a game to play. */
bool scripted_client_join(ScriptedClient *client, const PeerInput *input, PeerOutput *output);

/* Makes `packet` a payload of commands, which the caller fills in. */
void scripted_client_prepare(ScriptedClient *client, Tick first, uint8_t count);

/* Sends `packet`, as this type. */
void scripted_client_send(ScriptedClient *client, uint8_t type, PeerOutput *output);

void scripted_client_request(ScriptedClient *client, uint8_t version, uint8_t stage,
                             PeerOutput *output);
void scripted_client_send_empty(ScriptedClient *client, uint8_t type, uint32_t token,
                                PeerOutput *output);

#endif
