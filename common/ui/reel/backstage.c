#include "ui/reel/backstage.h"

#include "netcode/protocol.h"
#include "sim/dissect.h"

#include <string.h>

static void hold(Backstage *backstage, const World *world, Micros now_us) {
    HeldSnapshot *held = &backstage->snapshots[backstage->received++ % HELD_SNAPSHOTS];
    *held = (HeldSnapshot){.tick = world->tick};
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (world_is_alive(world, player)) {
            held->alive = players_with(held->alive, player);
            held->positions[player] = world->tanks[player].position;
        }
    }
    if (world->tick > backstage->newest.tick) {
        backstage->newest = *held;
        backstage->newest_came_us = now_us;
        memcpy(backstage->projectiles, world->projectiles, sizeof backstage->projectiles);
    }
}

void backstage_observe(Backstage *backstage, const RunInfo *info, const NodeFrame *frame,
                       Micros now_us) {
    const Journal *journal = &frame->output.journal;
    for (uint16_t i = 0; run_server(info) != NO_NODE && i < frame->input.inbox.count; i++) {
        const Packet *packet = &frame->input.inbox.packets[i];
        Dissected dissected;
        Problem flaw;
        if (packet->address == info->match.server && dissect(packet, true, &dissected, &flaw) &&
            dissected.type == PACKET_DATA && dissected.head.has_body) {
            hold(backstage, &dissected.snapshot.world, now_us);
        }
    }
    for (uint8_t i = 0; i < journal->forecast_count && i < journal->issued_count; i++) {
        const Forecast *forecast = &journal->forecasts[i];
        backstage->commands[forecast->tick % HELD_COMMANDS] =
            (HeldCommand){forecast->tick, journal->issued[i].command, forecast->position};
        backstage->predicted = forecast->tick;
    }
}

const HeldCommand *backstage_pending(const Backstage *backstage, Tick tick) {
    const HeldCommand *held = &backstage->commands[tick % HELD_COMMANDS];
    return held->tick == tick && backstage->newest.tick > 0 && tick > backstage->newest.tick ? held
                                                                                             : NULL;
}
