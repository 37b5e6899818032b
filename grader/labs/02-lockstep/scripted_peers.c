#include "grader/labs/02-lockstep/scripted_peers.h"

#include "grader/referee/scripted_peer.h"

#include <stdlib.h>

enum { LIE_ACK, LIE_GAP, LIE_TOO_MANY, LIE_ILLEGAL, LIE_OVERLONG, LIE_TYPE, LIE_COUNT };

enum { LYING_STEPS = 2 * TICKS_PER_SECOND };

typedef struct {
    uint8_t input_delay;
    uint32_t steps;
    Dissected packet;
} ScriptedClient;

static void *create(const PeerConfig *config, Micros now_us) {
    (void)now_us;
    ScriptedClient *scripted_peer = calloc(1, sizeof *scripted_peer);
    if (scripted_peer != NULL) {
        scripted_peer->input_delay = config->match.input_delay;
    }
    return scripted_peer;
}

static void step(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)input;
    ScriptedClient *scripted_peer = peer;
    Dissected *inputs = &scripted_peer->packet;
    const Tick delay = scripted_peer->input_delay;
    if (scripted_peer->steps == LYING_STEPS) {
        return;
    }
    /* Player 0 is stuck with commands up to tick 2 * D. Every other lie is only just too much. */
    const bool is_slight = scripted_peer->steps / LIE_COUNT % 2 == 1;
    const uint32_t lie = scripted_peer->steps++ % LIE_COUNT;
    const uint8_t too_many = (uint8_t)(is_slight ? 2 * delay + 1 : 2 * MAX_INPUT_DELAY + 30);
    inputs->type = PACKET_INPUTS;
    inputs->ack = lie == LIE_ACK ? 2 * delay + (is_slight ? 1 : scripted_peer->steps) : delay;
    inputs->first = lie == LIE_GAP ? delay + 2 : delay + 1;
    inputs->count = lie == LIE_TOO_MANY ? too_many : 1;
    inputs->commands[0].command.drive = lie == LIE_ILLEGAL ? STICK_FULL + 1 : STICK_FULL;
    if (lie == LIE_OVERLONG) {
        scripted_peer_send_overlong(&output->outbox, 0, inputs);
    } else {
        dissect_send(&output->outbox, 0, inputs);
    }
    if (lie == LIE_TYPE) {
        output->outbox.packets[0].bytes[0] = PACKET_BYE + 1;
    }
}

const PeerProgram scripted_peer_impossible_inputs = {create, step, free};
