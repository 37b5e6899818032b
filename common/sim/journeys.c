#include "sim/journeys.h"

#include "base/integers.h"
#include "netcode/protocol.h"
#include "sim/dissect.h"

/* A packet that comes later than this is not looked for. */
#define LONGEST_JOURNEY_US (4 * SECOND)

static bool is_kept(const Journeys *journeys, uint64_t back) {
    return back < journeys->count && back < JOURNEYS_KEPT;
}

static size_t slot_of(const Journeys *journeys, uint64_t back) {
    return (size_t)((journeys->count - 1 - back) % JOURNEYS_KEPT);
}

const Journey *journeys_back(const Journeys *journeys, uint64_t back) {
    return is_kept(journeys, back) ? &journeys->ring[slot_of(journeys, back)] : NULL;
}

static void look_inside(Journey *journey, JourneyLink *link, const Packet *packet,
                        bool from_server) {
    Dissected dissected;
    Problem flaw;
    if (!dissect(packet, from_server, &dissected, &flaw) || dissected.type != PACKET_DATA) {
        return;
    }
    for (uint8_t i = 0; i < dissected.count; i++) {
        journey->has_shot = journey->has_shot || dissected.commands[i].command.fire;
    }
    for (uint8_t i = 0; i < dissected.head.messages.count; i++) {
        const Message *message = &dissected.head.messages.list[i];
        if (roster_concerns(message)) {
            continue;
        }
        if (link->has_sent_message && (int16_t)(message->id - link->newest_message) <= 0) {
            journey->is_resend = true;
        } else {
            link->has_sent_message = true;
            link->newest_message = message->id;
        }
    }
}

static void note_departures(Journeys *journeys, const RunInfo *info, const Frame *frame,
                            NodeId from) {
    const NodeFrame *node = &frame->nodes[from];
    for (uint16_t i = 0; i < node->output.outbox.count; i++) {
        const Packet *packet = &node->output.outbox.packets[i];
        const NodeId to = run_node_at(info, packet->address);
        if (to == NO_NODE) {
            continue;
        }
        JourneyLink *link = &journeys->links[from][to];
        Journey *journey = &journeys->ring[journeys->count++ % JOURNEYS_KEPT];
        *journey =
            (Journey){.bytes = hash_bytes(HASH_START, packet->bytes, packet->size),
                      .sent_us = frame->now_us,
                      .takes_us = link->takes_us,
                      .from = from,
                      .to = to,
                      .is_lost = node->fates[i] == FATE_LOST || node->fates[i] == FATE_NO_ROOM};
        look_inside(journey, link, packet, from == run_server(info));
        journeys->shots_lost += journey->is_lost && journey->has_shot;
    }
}

/* Of several with the same bytes, the oldest that is still on its way is taken to have come. */
static void note_arrival(Journeys *journeys, Journey wanted, Micros at_us) {
    Journey *found = NULL;
    for (uint64_t back = 0; is_kept(journeys, back); back++) {
        Journey *journey = &journeys->ring[slot_of(journeys, back)];
        const bool is_on_link = journey->from == wanted.from && journey->to == wanted.to;
        if (at_us - journey->sent_us > LONGEST_JOURNEY_US ||
            (found != NULL && is_on_link && journey->has_come)) {
            break;
        }
        if (is_on_link && journey->bytes == wanted.bytes && !journey->is_lost &&
            !journey->has_come) {
            found = journey;
        }
    }
    if (found != NULL) {
        found->has_come = true;
        found->takes_us = int_max(0, at_us - found->sent_us);
        journeys->links[wanted.from][wanted.to].takes_us = found->takes_us;
    }
}

void journeys_observe(Journeys *journeys, const RunInfo *info, const Frame *frame) {
    FOR_EACH_NODE (node, frame->stepped) {
        const PeerInput *input = &frame->nodes[node].input;
        for (uint16_t i = 0; i < input->inbox.count; i++) {
            const Packet *packet = &input->inbox.packets[i];
            const Journey wanted = {.bytes = hash_bytes(HASH_START, packet->bytes, packet->size),
                                    .from = run_node_at(info, packet->address),
                                    .to = node};
            note_arrival(journeys, wanted, frame->now_us - (input->now_us - packet->arrived_us));
        }
    }
    FOR_EACH_NODE (node, frame->stepped) {
        note_departures(journeys, info, frame, node);
    }
}
