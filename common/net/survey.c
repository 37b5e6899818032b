#include "net/survey.h"

#include "base/integers.h"
#include "net/network.h"

typedef struct {
    Survey *survey;
    SurveyPlan plan;
    Network *network;
    int64_t highest; /* the number of the latest packet to have come, or -1 */
    Micros last_arrival_us;
} Surveyor;

static void send_numbered(Network *network, NodeId from, NodeId to, uint32_t number,
                          Micros now_us) {
    uint8_t bytes[SURVEY_PACKET_BYTES - PACKET_OVERHEAD_BYTES] = {0};
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, number, 32);
    network_send(network, from, to, bytes, sizeof bytes, now_us);
}

static void note_arrival(Surveyor *surveyor, uint32_t number, Micros at_us) {
    Survey *survey = surveyor->survey;
    if (survey->samples.delays_us[number] != SAMPLE_LOST) {
        survey->duplicated++;
        return;
    }
    survey->samples.delays_us[number] = at_us - number * surveyor->plan.interval_us;
    survey->reordered += number < surveyor->highest;

    /* The time that the first packet spends on its way is no gap. */
    const Micros gap_us = surveyor->highest >= 0 ? at_us - surveyor->last_arrival_us
                                                 : number * surveyor->plan.interval_us;
    survey->longest_gap_us = int_max(survey->longest_gap_us, gap_us);
    surveyor->highest = int_max(surveyor->highest, number);
    surveyor->last_arrival_us = at_us;
}

static void collect(Surveyor *surveyor, Micros now_us) {
    const SurveyPlan *plan = &surveyor->plan;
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

bool survey_run(Survey *survey, const Layout *layout, uint64_t seed, SurveyPlan plan) {
    *survey = (Survey){.samples.interval_us = plan.interval_us};
    Surveyor surveyor = {survey, plan, network_create(layout, seed), -1, 0};
    const bool has_memory =
        surveyor.network != NULL && samples_resize(&survey->samples, plan.count);
    for (uint32_t number = 0; has_memory && number < plan.count; number++) {
        collect(&surveyor, number * plan.interval_us);
        send_numbered(surveyor.network, plan.from, plan.to, number, number * plan.interval_us);
    }
    if (has_memory) {
        collect(&surveyor, INT64_MAX);
        const Micros silent_end_us =
            ((int64_t)plan.count - 1 - surveyor.highest) * plan.interval_us;
        survey->longest_gap_us = int_max(survey->longest_gap_us, silent_end_us);
    }
    network_destroy(surveyor.network);
    return has_memory && samples_figures(&survey->samples, &survey->figures);
}
