#include "net/simulated/probe_run.h"

#include "base/integers.h"
#include "net/simulated/network.h"

typedef struct {
    ProbeRun *probe_run;
    ProbeRunPlan plan;
    Network *network;
    int64_t highest; /* the number of the latest packet to have come, or -1 */
    Micros last_arrival_us;
} Surveyor;

static void send_numbered(Network *network, NodeId from, NodeId to, uint32_t number,
                          Micros now_us) {
    uint8_t bytes[PROBE_RUN_PACKET_BYTES - PACKET_OVERHEAD_BYTES] = {0};
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, number, 32);
    network_send(network, from, to, bytes, sizeof bytes, now_us);
}

static void note_arrival(Surveyor *surveyor, uint32_t number, Micros at_us) {
    ProbeRun *probe_run = surveyor->probe_run;
    if (probe_run->samples.delays_us[number] != SAMPLE_LOST) {
        probe_run->duplicated++;
        return;
    }
    probe_run->samples.delays_us[number] = at_us - number * surveyor->plan.interval_us;
    probe_run->reordered += number < surveyor->highest;

    /* The time that the first packet spends on its way is no gap. */
    const Micros gap_us = surveyor->highest >= 0 ? at_us - surveyor->last_arrival_us
                                                 : number * surveyor->plan.interval_us;
    probe_run->longest_gap_us = int_max(probe_run->longest_gap_us, gap_us);
    surveyor->highest = int_max(surveyor->highest, number);
    surveyor->last_arrival_us = at_us;
}

static void collect(Surveyor *surveyor, Micros now_us) {
    const ProbeRunPlan *plan = &surveyor->plan;
    const Arrival *arrival = NULL;
    while ((arrival = network_receive(surveyor->network, now_us)) != NULL) {
        BitReader reader = bits_reader(arrival->bytes, arrival->size);
        const uint32_t number = bits_read(&reader, 32);
        if (number >= plan->count) {
            continue; /* garbage */
        }
        if (plan->echoed && arrival->to == plan->to) {
            send_numbered(surveyor->network, plan->to, plan->from, number, arrival->at_us);
        } else {
            note_arrival(surveyor, number, arrival->at_us);
        }
    }
}

bool probe_run_run(ProbeRun *probe_run, const Layout *layout, uint64_t seed, ProbeRunPlan plan) {
    *probe_run = (ProbeRun){.samples.interval_us = plan.interval_us};
    Surveyor surveyor = {probe_run, plan, network_create(layout, seed), -1, 0};
    const bool has_memory =
        surveyor.network != NULL && samples_resize(&probe_run->samples, plan.count);
    for (uint32_t number = 0; has_memory && number < plan.count; number++) {
        collect(&surveyor, number * plan.interval_us);
        send_numbered(surveyor.network, plan.from, plan.to, number, number * plan.interval_us);
    }
    if (has_memory) {
        collect(&surveyor, INT64_MAX);
        const Micros silent_end_us =
            ((int64_t)plan.count - 1 - surveyor.highest) * plan.interval_us;
        probe_run->longest_gap_us = int_max(probe_run->longest_gap_us, silent_end_us);
    }
    network_destroy(surveyor.network);
    return has_memory && samples_figures(&probe_run->samples, &probe_run->figures);
}
