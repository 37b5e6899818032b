#include "sim/live/gauges.h"

#include "base/integers.h"
#include "netcode/protocol.h"
#include "sim/dissect.h"
#include "sim/measure/corrections.h"

/* A gauge is a sum over a count, times this. */
static const struct {
    int64_t times, over;
} scales[GAUGE_COUNT] = {
    [GAUGE_ROUND_TRIP] = {1, MILLISECOND}, [GAUGE_LOSS] = {100, 1},
    [GAUGE_DOWN] = {8 * MILLISECOND, 1},   [GAUGE_UP] = {8 * MILLISECOND, 1},
    [GAUGE_BUFFER] = {1, MILLISECOND},     [GAUGE_CORRECTIONS] = {SECOND, 1},
};

static size_t slot_of(const Gauges *gauges, int64_t slice) {
    return (size_t)slice % COUNT_OF(gauges->ring);
}

static void add(Gauges *gauges, GaugeId id, int64_t sum, int64_t count) {
    GaugeSlice *slice = &gauges->ring[slot_of(gauges, gauges->slice)];
    slice->sums[id] += sum;
    slice->counts[id] += count;
    gauges->total.sums[id] += sum;
    gauges->total.counts[id] += count;
}

/* A payload that comes late was counted as lost, and takes that back. A copy does not. */
static void count_loss(Gauges *gauges, uint16_t sequence) {
    enum { REMEMBERED = 64 };
    const int16_t ahead = (int16_t)(gauges->has_sequence ? sequence - gauges->sequence : 1);
    if (ahead > 0) {
        add(gauges, GAUGE_LOSS, ahead - 1, ahead);
        gauges->sequence = sequence;
        gauges->has_sequence = true;
        gauges->had = (ahead < REMEMBERED ? gauges->had << ahead : 0) | 1;
    } else if (-ahead < REMEMBERED && (gauges->had >> -ahead & 1) == 0) {
        add(gauges, GAUGE_LOSS, -1, 0);
        gauges->had |= UINT64_C(1) << -ahead;
    }
}

static void take_snapshot(Gauges *gauges, const World *world, PlayerId self) {
    const Forecast *forecast = &gauges->forecasts[world->tick % MEMORY_TICKS];
    gauges->snapshots++;
    gauges->newest = (Tick)int_max(gauges->newest, world->tick);
    if (world_is_alive(world, self) && forecast->tick == world->tick) {
        const Tank *real = &world->tanks[self];
        add(gauges, GAUGE_CORRECTIONS,
            real->spawns == forecast->life && forecast_differs(forecast, real), 0);
    }
}

static void take_packet(Gauges *gauges, const Packet *packet, PlayerId self) {
    Dissected dissected;
    Problem flaw;
    if (dissect(packet, true, &dissected, &flaw) && dissected.type == PACKET_DATA &&
        dissected.has_payload) {
        count_loss(gauges, dissected.head.sequence);
        if (dissected.head.has_body) {
            take_snapshot(gauges, &dissected.snapshot.world, self);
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

void gauges_observe(Gauges *gauges, const RunInfo *info, const NodeFrame *frame) {
    const PeerOutput *output = &frame->output;
    const Inbox *inbox = &frame->input.inbox;
    const Micros step_us = gauges->last_us != 0 ? frame->input.now_us - gauges->last_us : TICK_US;
    gauges->last_us = frame->input.now_us;
    while (gauges->slice < gauges->total.counts[GAUGE_UP] / GAUGE_SLICE_US) {
        gauges->ring[slot_of(gauges, ++gauges->slice)] = (GaugeSlice){0};
    }

    gauges->packets += inbox->count;
    add(gauges, GAUGE_DOWN, bytes_in(inbox), step_us);
    add(gauges, GAUGE_UP, bytes_in(&output->outbox), step_us);
    for (uint16_t i = 0; i < inbox->count; i++) {
        if (run_server(info) != NO_NODE && inbox->packets[i].address == info->match.server) {
            take_packet(gauges, &inbox->packets[i], output->view.self);
        }
    }
    for (uint8_t i = 0; i < output->journal.forecast_count; i++) {
        gauges->forecasts[output->journal.forecasts[i].tick % MEMORY_TICKS] =
            output->journal.forecasts[i];
    }
    if (output->readout.ping.known) {
        add(gauges, GAUGE_ROUND_TRIP, output->readout.ping.round_trip_us, 1);
    }
    if (gauges->newest > 0) {
        add(gauges, GAUGE_BUFFER, tick_time(gauges->newest) - output->readout.playout, 1);
        add(gauges, GAUGE_CORRECTIONS, 0,
            stage_base(info->match.stage) >= STAGE_PREDICTION ? step_us : 0);
    }
}

static Figure ratio(GaugeId id, int64_t sum, int64_t count) {
    return figure_ratio((id == GAUGE_LOSS ? int_max(sum, 0) : sum) * scales[id].times,
                        count * scales[id].over);
}

Figure gauges_read(const Gauges *gauges, GaugeId id, int32_t ago) {
    const int64_t end = gauges->slice - ago;
    int64_t sum = 0;
    int64_t count = 0;
    for (int64_t slice = int_max(0, end - GAUGE_SLICES_A_MEAN); slice < end; slice++) {
        sum += gauges->ring[slot_of(gauges, slice)].sums[id];
        count += gauges->ring[slot_of(gauges, slice)].counts[id];
    }
    return ratio(id, sum, count);
}

Figure gauges_mean(const Gauges *gauges, GaugeId id) {
    return ratio(id, gauges->total.sums[id], gauges->total.counts[id]);
}
