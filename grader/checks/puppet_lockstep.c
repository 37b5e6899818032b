#include "grader/checks/puppet_lockstep.h"

#include "sim/dissect.h"

#include <stdlib.h>

enum { LIE_ACK, LIE_GAP, LIE_TOO_MANY, LIE_ILLEGAL, LIE_COUNT };

typedef struct {
    uint8_t input_delay;
    uint32_t steps;
    Dissected packet;
} Puppet;

static void *create(const PeerConfig *config, Micros now_us) {
    (void)now_us;
    Puppet *puppet = calloc(1, sizeof *puppet);
    if (puppet != NULL) {
        puppet->input_delay = config->match.input_delay;
    }
    return puppet;
}

static void step(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)input;
    Puppet *puppet = peer;
    Dissected *inputs = &puppet->packet;
    const Tick delay = puppet->input_delay;
    const uint32_t lie = puppet->steps++ % LIE_COUNT;
    inputs->type = PACKET_INPUTS;
    inputs->ack = lie == LIE_ACK ? 2 * delay + puppet->steps : delay;
    inputs->first = lie == LIE_GAP ? delay + 2 : delay + 1;
    inputs->count = lie == LIE_TOO_MANY ? 2 * MAX_INPUT_DELAY + 30 : 1;
    inputs->commands[0].command.drive = lie == LIE_ILLEGAL ? STICK_FULL + 1 : STICK_FULL;
    dissect_send(&output->outbox, 0, inputs);
}

const PeerProgram puppet_impossible_inputs = {create, step, free};
