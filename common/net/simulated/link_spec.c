#include "net/simulated/link_spec.h"

Micros link_mean_delay(const LinkSpec *spec) {
    const Handover handover = spec->handover;
    const Micros usual_us = spec->delay_us + (spec->pings != NULL ? spec->pings->mean.delay_us : 0);
    const Micros delay_us =
        usual_us + distribution_mean(spec->distribution, spec->jitter_us) +
        distribution_floor_gain(spec->distribution, spec->jitter_us, usual_us) +
        (handover.every_us > 0 ? handover.spike_us * HANDOVER_US / handover.every_us : 0);

    /* What is left of an exponential stall is, on average, as long as a whole one. */
    const Micros stalled_us = spec->stalls.length_us * outages_share(spec->stalls) / CHANCE_CERTAIN;
    return delay_us * (CHANCE_CERTAIN - spec->reorder) / CHANCE_CERTAIN + stalled_us;
}

static Chance either_of(Chance a, Chance b) {
    return a + (Chance)((int64_t)(CHANCE_CERTAIN - a) * b / CHANCE_CERTAIN);
}

static Chance random_loss(const LinkSpec *spec) {
    const int64_t changes = (int64_t)spec->burst_starts + spec->burst_ends;
    if (changes == 0) {
        return spec->loss;
    }
    return (Chance)(((int64_t)spec->burst_starts * spec->loss_in_burst +
                     (int64_t)spec->burst_ends * spec->loss) /
                    changes);
}

Chance link_mean_loss(const LinkSpec *spec) {
    const Chance recorded = spec->pings != NULL ? spec->pings->mean.loss : 0;
    return either_of(either_of(random_loss(spec), spec->corrupt),
                     either_of(outages_share(spec->outages), recorded));
}
