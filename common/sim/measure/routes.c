#include "sim/measure/routes.h"

#include "base/integers.h"

/* Finds the tick that a MOTION, or a DATA packet's body, starts with, and leaves the reader after
 * it. It reads no further, since this is asked of every packet. */
static bool read_tick(BitReader *reader, Tick *tick) {
    const uint32_t type = bits_read(reader, TYPE_BITS);
    if (type == PACKET_DATA) {
        PayloadHead head;
        bits_read(reader, TOKEN_BITS);
        payload_head_read(reader, &head);
    }
    *tick = bits_read(reader, TICK_BITS);
    return (type == PACKET_DATA || type == PACKET_MOTION) && bits_ok(reader);
}

static bool peek_tick(const Packet *packet, Tick *tick) {
    BitReader reader = packet_reader(packet);
    return read_tick(&reader, tick);
}

/* The stamp of the last command in a client's packet, or 0. */
static Tick peek_last_stamp(const Packet *packet) {
    BitReader reader = packet_reader(packet);
    Tick first = 0;
    const bool has_body = read_tick(&reader, &first) && packet->bytes[0] == PACKET_DATA;
    const uint32_t count = bits_read(&reader, COUNT_BITS);
    return has_body && count > 0 && bits_ok(&reader) ? first + count - 1 : 0;
}

static void observe_server(RoutesMeter *meter, const Truth *truth, const Frame *frame) {
    const NodeId server = run_server(&truth->info);
    const Inbox *inbox = &frame->nodes[server].input.inbox;
    for (uint16_t i = 0; nodes_have(frame->stepped, server) && i < inbox->count; i++) {
        const NodeId from = run_node_at(&truth->info, inbox->packets[i].address);
        const Tick stamp = peek_last_stamp(&inbox->packets[i]);
        if (from < MAX_PLAYERS && stamp > meter->arrivals[from].newest &&
            stamp <= truth->presses[from].newest) {
            meter->arrivals[from].newest = stamp;
        }
    }
    for (size_t i = 0; i < truth->fresh_count; i++) {
        const Tick tick = truth->fresh[i].moment->world.tick;
        FOR_EACH_NODE (node, run_players(&truth->info)) {
            CommandArrivals *arrivals = &meter->arrivals[node];
            /* A host's own commands do not cross the network. */
            arrivals->usable[tick % MEMORY_TICKS] =
                node == server ? tick : (Tick)int_min(tick, arrivals->newest);
        }
    }
}

/* The newest command of `sender` that can have affected the server's world at `tick`. */
static Tick stamp_in_snapshot(const RoutesMeter *meter, const Truth *truth, NodeId sender,
                              Tick tick) {
    return truth_at(truth, 0, tick) != NULL ? meter->arrivals[sender].usable[tick % MEMORY_TICKS]
                                            : tick;
}

static void time_arrival(RoutesMeter *meter, const Truth *truth, NodeId node, NodeId sender,
                         Tick stamp, Micros at_us) {
    const LoggedInput *press = input_log_at(&truth->presses[sender], stamp);
    if (press != NULL && stamp > meter->told[node][sender]) {
        meter->told[node][sender] = stamp;
        durations_add(&meter->travel, at_us - press->pressed_us);
    }
}

static void observe_inbox(RoutesMeter *meter, const Truth *truth, const Frame *frame, NodeId node) {
    const PeerInput *input = &frame->nodes[node].input;
    for (const Packet *packet = input->inbox.packets;
         packet < input->inbox.packets + input->inbox.count; packet++) {
        const NodeId from = run_node_at(&truth->info, packet->address);
        const Micros at_us = frame->now_us - (input->now_us - packet->arrived_us);
        Tick tick = 0;
        if (!peek_tick(packet, &tick)) {
            continue;
        }
        if (packet->bytes[0] == PACKET_MOTION && from < MAX_PLAYERS) {
            time_arrival(meter, truth, node, from, tick, at_us);
        } else if (from == run_server(&truth->info)) {
            FOR_EACH_NODE (sender, run_players(&truth->info) & ~NODE(node)) {
                time_arrival(meter, truth, node, sender,
                             stamp_in_snapshot(meter, truth, sender, tick), at_us);
            }
        }
    }
}

/* The newest command of `sender` whose effect a screen can show, when it draws that tank at `when`.
 * Only lab 11 draws a tank ahead of the playout clock, which it does from MOTION packets. */
static Tick stamp_on_screen(const RoutesMeter *meter, const Truth *truth, const Frame *frame,
                            NodeId node, NodeId sender, GameTime when) {
    const bool is_direct = stage_has_mesh(truth->info.match.stage) &&
                           when > frame->nodes[node].output.peer_status.playout;
    const Tick stamp =
        is_direct ? tick_at(when) : stamp_in_snapshot(meter, truth, sender, tick_at(when));
    const bool hears_by_network = node != run_server(&truth->info);
    return hears_by_network ? (Tick)int_min(stamp, meter->told[node][sender]) : stamp;
}

static void observe_screen(RoutesMeter *meter, const Truth *truth, const Frame *frame,
                           NodeId node) {
    const View *view = &frame->nodes[node].output.view;
    FOR_EACH_NODE (player, view->shown & ~NODE(view->self % MAX_PLAYERS)) {
        const NodeId sender = truth_now(truth, 0)->nodes[player];
        if (sender >= MAX_PLAYERS) {
            continue;
        }
        const GameTime when = view->tanks[player].when;
        const LoggedInput *press = input_log_at(
            &truth->presses[sender], stamp_on_screen(meter, truth, frame, node, sender, when));
        if (press != NULL) {
            durations_add(&meter->on_screen,
                          frame->now_us - press->pressed_us - (when - tick_time(tick_at(when))));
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
    observe_server(meter, truth, frame);
    bool all_play = frame->now_us >= SECOND;
    FOR_EACH_NODE (node, frame->stepped & run_players(&truth->info) & ~truth->info.scripted_peers) {
        const View *view = &frame->nodes[node].output.view;
        all_play = all_play && view->shown == truth_now(truth, 0)->world.present &&
                   view_own_tank(view) != NULL;
        observe_inbox(meter, truth, frame, node);
        observe_screen(meter, truth, frame, node);
    }
    if (all_play) {
        count_packets(meter, truth, frame);
    }
}
