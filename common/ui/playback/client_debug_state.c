#include "ui/playback/client_debug_state.h"

#include "netcode/protocol.h"
#include "sim/dissect.h"

#include <string.h>

static void hold(ClientDebugState *client_debug, const World *world, Micros now_us) {
    HeldSnapshot *held = &client_debug->snapshots[client_debug->received++ % HELD_SNAPSHOTS];
    *held = (HeldSnapshot){.tick = world->tick};
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (world_is_alive(world, player)) {
            held->alive = players_with(held->alive, player);
            held->positions[player] = world->tanks[player].position;
        }
    }
    if (world->tick > client_debug->newest.tick) {
        client_debug->newest = *held;
        client_debug->newest_came_us = now_us;
        memcpy(client_debug->projectiles, world->projectiles, sizeof client_debug->projectiles);
    }
}

void client_debug_observe(ClientDebugState *client_debug, const RunInfo *info,
                          const NodeFrame *frame, Micros now_us) {
    const Journal *journal = &frame->output.journal;
    for (uint16_t i = 0; run_server(info) != NO_NODE && i < frame->input.inbox.count; i++) {
        const Packet *packet = &frame->input.inbox.packets[i];
        Dissected dissected;
        Problem flaw;
        if (packet->address == info->match.server && dissect(packet, true, &dissected, &flaw) &&
            dissected.type == PACKET_DATA && dissected.head.has_body) {
            hold(client_debug, &dissected.snapshot.world, now_us);
        }
    }
    for (uint8_t i = 0; i < journal->predicted_state_count && i < journal->issued_count; i++) {
        const PredictedState *predicted_state = &journal->predicted_states[i];
        client_debug->commands[predicted_state->tick % HELD_COMMANDS] = (HeldCommand){
            predicted_state->tick, journal->issued[i].command, predicted_state->position};
        client_debug->predicted = predicted_state->tick;
    }
}

const HeldCommand *client_debug_pending(const ClientDebugState *client_debug, Tick tick) {
    const HeldCommand *held = &client_debug->commands[tick % HELD_COMMANDS];
    return held->tick == tick && client_debug->newest.tick > 0 && tick > client_debug->newest.tick
               ? held
               : NULL;
}
