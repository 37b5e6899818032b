#include "sim/measure/routes.h"

/* Finds the tick that a MOTION, or a DATA packet's body, starts with. It reads no further, since
 * this is asked of every packet. */
static bool peek_tick(const Packet *packet, Tick *tick) {
    BitReader reader = packet_reader(packet);
    const uint32_t type = bits_read(&reader, TYPE_BITS);
    if (type == PACKET_DATA) {
        PayloadHead head;
        bits_read(&reader, TOKEN_BITS);
        payload_head_read(&reader, &head);
    }
    *tick = bits_read(&reader, TICK_BITS);
    return (type == PACKET_DATA || type == PACKET_MOTION) && bits_ok(&reader);
}

static void time_arrival(RoutesMeter *meter, const Truth *truth, NodeId node, NodeSet drivers,
                         Tick tick, Micros at_us) {
    FOR_EACH_NODE (driver, drivers & ~NODE(node)) {
        const Press *press = presses_at(&truth->presses[driver], tick);
        if (press != NULL && tick > meter->told[node][driver]) {
            meter->told[node][driver] = tick;
            durations_add(&meter->travel, at_us - press->pressed_us);
        }
    }
}

static void observe_inbox(RoutesMeter *meter, const Truth *truth, const Frame *frame, NodeId node) {
    const PeerInput *input = &frame->nodes[node].input;
    for (const Packet *packet = input->inbox.packets;
         packet < input->inbox.packets + input->inbox.count; packet++) {
        const NodeId from = run_node_at(&truth->info, packet->address);
        const bool is_direct =
            packet->size > 0 && packet->bytes[0] == PACKET_MOTION && from < MAX_PLAYERS;
        Tick tick = 0;
        if ((is_direct || from == run_server(&truth->info)) && peek_tick(packet, &tick)) {
            time_arrival(meter, truth, node, is_direct ? NODE(from) : run_players(&truth->info),
                         tick, frame->now_us - (input->now_us - packet->arrived_us));
        }
    }
}

static void observe_screen(RoutesMeter *meter, const Truth *truth, const View *view,
                           Micros now_us) {
    const Moment *now = truth_now(truth, 0);
    FOR_EACH_NODE (player, view->shown & ~NODE(view->self % MAX_PLAYERS)) {
        const GameTime when = view->tanks[player].when;
        const Press *press = now->nodes[player] < MAX_PLAYERS
                                 ? presses_at(&truth->presses[now->nodes[player]], tick_at(when))
                                 : NULL;
        if (press != NULL) {
            durations_add(&meter->on_screen,
                          now_us - press->pressed_us - (when - tick_time(press->stamp)));
        }
    }
}

static void count_packets(RoutesMeter *meter, const Truth *truth, const Frame *frame) {
    for (size_t i = 0; i < truth->fresh_count; i++) {
        meter->rounds += truth->fresh[i].moment->world.tick % truth->info.match.snapshot_ticks == 0;
    }
    FOR_EACH_NODE (node, frame->stepped) {
        const Outbox *outbox = &frame->nodes[node].output.outbox;
        for (const Packet *packet = outbox->packets; packet < outbox->packets + outbox->count;
             packet++) {
            Tick tick = 0;
            if (peek_tick(packet, &tick)) {
                *(packet->bytes[0] == PACKET_MOTION ? &meter->direct : &meter->through_server) += 1;
            }
        }
    }
}

void routes_observe(RoutesMeter *meter, const Truth *truth, const Frame *frame) {
    bool all_play = frame->now_us >= SECOND;
    FOR_EACH_NODE (node, frame->stepped & run_players(&truth->info) & ~truth->info.puppets) {
        const View *view = &frame->nodes[node].output.view;
        all_play = all_play && view->shown == truth_now(truth, 0)->world.present &&
                   view_own_tank(view) != NULL;
        observe_inbox(meter, truth, frame, node);
        observe_screen(meter, truth, view, frame->now_us);
    }
    if (all_play) {
        count_packets(meter, truth, frame);
    }
}
