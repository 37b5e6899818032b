#include "app/session/net_stats.h"

#include "base/integers.h"
#include "netcode/protocol.h"
#include "sim/dissect.h"
#include "sim/measure/corrections.h"

/* A statistic is a sum over a count, times this. */
static const struct {
    int64_t times, over;
} scales[NET_STAT_COUNT] = {
    [NET_STAT_ROUND_TRIP] = {1, MILLISECOND}, [NET_STAT_LOSS] = {100, 1},
    [NET_STAT_DOWN] = {8 * MILLISECOND, 1},   [NET_STAT_UP] = {8 * MILLISECOND, 1},
    [NET_STAT_BUFFER] = {1, MILLISECOND},     [NET_STAT_CORRECTIONS] = {SECOND, 1},
};

static size_t slot_of(const NetStats *net_stats, int64_t slice) {
    return (size_t)slice % COUNT_OF(net_stats->ring);
}

static void add(NetStats *net_stats, NetStatId id, int64_t sum, int64_t count) {
    NetStatSlice *slice = &net_stats->ring[slot_of(net_stats, net_stats->slice)];
    slice->sums[id] += sum;
    slice->counts[id] += count;
    net_stats->total.sums[id] += sum;
    net_stats->total.counts[id] += count;
}

/* A payload that comes late was counted as lost, and takes that back. A copy does not. */
static void count_loss(NetStats *net_stats, uint16_t sequence) {
    enum { REMEMBERED = 64 };
    const int16_t ahead = (int16_t)(net_stats->has_sequence ? sequence - net_stats->sequence : 1);
    if (ahead > 0) {
        add(net_stats, NET_STAT_LOSS, ahead - 1, ahead);
        net_stats->sequence = sequence;
        net_stats->has_sequence = true;
        net_stats->had = (ahead < REMEMBERED ? net_stats->had << ahead : 0) | 1;
    } else if (-ahead < REMEMBERED && (net_stats->had >> -ahead & 1) == 0) {
        add(net_stats, NET_STAT_LOSS, -1, 0);
        net_stats->had |= UINT64_C(1) << -ahead;
    }
}

static void take_snapshot(NetStats *net_stats, const World *world, PlayerId self) {
    const PredictedState *predicted_state =
        &net_stats->predicted_states[world->tick % MEMORY_TICKS];
    net_stats->snapshots++;
    net_stats->newest = (Tick)int_max(net_stats->newest, world->tick);
    if (world_is_alive(world, self) && predicted_state->tick == world->tick) {
        const Tank *real = &world->tanks[self];
        add(net_stats, NET_STAT_CORRECTIONS,
            real->spawns == predicted_state->life && predicted_state_differs(predicted_state, real),
            0);
    }
}

static void take_packet(NetStats *net_stats, const Packet *packet, PlayerId self) {
    Dissected dissected;
    Problem flaw;
    if (dissect(packet, true, &dissected, &flaw) && dissected.type == PACKET_DATA &&
        dissected.has_payload) {
        count_loss(net_stats, dissected.head.sequence);
        if (dissected.head.has_body) {
            take_snapshot(net_stats, &dissected.snapshot.world, self);
        }
    }
}

static int64_t bytes_in(const Mailbox *mailbox) {
    int64_t bytes = 0;
    for (uint16_t i = 0; i < mailbox->count; i++) {
        bytes += mailbox->packets[i].size + PACKET_OVERHEAD_BYTES;
    }
    return bytes;
}

void net_stats_observe(NetStats *net_stats, const RunInfo *info, const NodeFrame *frame) {
    const PeerOutput *output = &frame->output;
    const Inbox *inbox = &frame->input.inbox;
    const Micros step_us =
        net_stats->last_us != 0 ? frame->input.now_us - net_stats->last_us : TICK_US;
    net_stats->last_us = frame->input.now_us;
    while (net_stats->slice < net_stats->total.counts[NET_STAT_UP] / NET_STAT_SLICE_US) {
        net_stats->ring[slot_of(net_stats, ++net_stats->slice)] = (NetStatSlice){0};
    }

    net_stats->packets += inbox->count;
    add(net_stats, NET_STAT_DOWN, bytes_in(inbox), step_us);
    add(net_stats, NET_STAT_UP, bytes_in(&output->outbox), step_us);
    for (uint16_t i = 0; i < inbox->count; i++) {
        if (run_server(info) != NO_NODE && inbox->packets[i].address == info->match.server) {
            take_packet(net_stats, &inbox->packets[i], output->view.self);
        }
    }
    for (uint8_t i = 0; i < output->journal.predicted_state_count; i++) {
        net_stats->predicted_states[output->journal.predicted_states[i].tick % MEMORY_TICKS] =
            output->journal.predicted_states[i];
    }
    if (output->peer_status.ping.known) {
        add(net_stats, NET_STAT_ROUND_TRIP, output->peer_status.ping.round_trip_us, 1);
    }
    if (net_stats->newest > 0) {
        add(net_stats, NET_STAT_BUFFER, tick_time(net_stats->newest) - output->peer_status.playout,
            1);
        add(net_stats, NET_STAT_CORRECTIONS, 0,
            stage_get(info->match.stage)->predicts ? step_us : 0);
    }
}

static Figure ratio(NetStatId id, int64_t sum, int64_t count) {
    return figure_ratio((id == NET_STAT_LOSS ? int_max(sum, 0) : sum) * scales[id].times,
                        count * scales[id].over);
}

Figure net_stats_read(const NetStats *net_stats, NetStatId id, int32_t ago) {
    const int64_t end = net_stats->slice - ago;
    int64_t sum = 0;
    int64_t count = 0;
    for (int64_t slice = int_max(0, end - NET_STAT_SLICES_A_MEAN); slice < end; slice++) {
        sum += net_stats->ring[slot_of(net_stats, slice)].sums[id];
        count += net_stats->ring[slot_of(net_stats, slice)].counts[id];
    }
    return ratio(id, sum, count);
}

Figure net_stats_mean(const NetStats *net_stats, NetStatId id) {
    return ratio(id, net_stats->total.sums[id], net_stats->total.counts[id]);
}
