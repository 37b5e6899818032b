#include "net/simulated/probe_run.h"

#include "base/integers.h"
#include "net/simulated/network.h"

typedef struct {
    ProbeRun *probe_run;
    ProbeRunPlan plan;
    Network *network;
    int64_t highest; /* the number of the latest packet to have come, or -1 */
    Micros last_arrival_us;
} Prober;

static void send_numbered(Network *network, NodeId from, NodeId to, uint32_t number,
                          Micros now_us) {
    uint8_t bytes[PROBE_RUN_PACKET_BYTES - PACKET_OVERHEAD_BYTES] = {0};
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, number, 32);
    network_send(network, from, to, bytes, sizeof bytes, now_us);
}

static void note_arrival(Prober *prober, uint32_t number, Micros at_us) {
    ProbeRun *probe_run = prober->probe_run;
    if (probe_run->samples.delays_us[number] != SAMPLE_LOST) {
        probe_run->duplicated++;
        return;
    }
    probe_run->samples.delays_us[number] = at_us - number * prober->plan.interval_us;
    probe_run->reordered += number < prober->highest;

    /* The time that the first packet spends on its way is no gap. */
    const Micros gap_us =
        prober->highest >= 0 ? at_us - prober->last_arrival_us : number * prober->plan.interval_us;
    probe_run->longest_gap_us = int_max(probe_run->longest_gap_us, gap_us);
    prober->highest = int_max(prober->highest, number);
    prober->last_arrival_us = at_us;
}

static void collect(Prober *prober, Micros now_us) {
    const ProbeRunPlan *plan = &prober->plan;
    const Arrival *arrival = NULL;
    while ((arrival = network_receive(prober->network, now_us)) != NULL) {
        BitReader reader = bits_reader(arrival->bytes, arrival->size);
        const uint32_t number = bits_read(&reader, 32);
        if (number >= plan->count) {
            continue; /* garbage */
        }
        if (plan->echoed && arrival->to == plan->to) {
            send_numbered(prober->network, plan->to, plan->from, number, arrival->at_us);
        } else {
            note_arrival(prober, number, arrival->at_us);
        }
    }
}

bool probe_run_run(ProbeRun *probe_run, const Layout *layout, uint64_t seed, ProbeRunPlan plan) {
    *probe_run = (ProbeRun){.samples.interval_us = plan.interval_us};
    Prober prober = {probe_run, plan, network_create(layout, seed), -1, 0};
    const bool has_memory =
        prober.network != NULL && samples_resize(&probe_run->samples, plan.count);
    for (uint32_t number = 0; has_memory && number < plan.count; number++) {
        collect(&prober, number * plan.interval_us);
        send_numbered(prober.network, plan.from, plan.to, number, number * plan.interval_us);
    }
    if (has_memory) {
        collect(&prober, INT64_MAX);
        const Micros silent_end_us = ((int64_t)plan.count - 1 - prober.highest) * plan.interval_us;
        probe_run->longest_gap_us = int_max(probe_run->longest_gap_us, silent_end_us);
    }
    network_destroy(prober.network);
    return has_memory && samples_figures(&probe_run->samples, &probe_run->figures);
}
