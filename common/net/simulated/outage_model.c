#include "net/simulated/outage_model.h"

#include "net/simulated/delay_distribution.h"

Micros outages_left(OutageModel *outages, OutageSpec spec, Micros now_us) {
    if (spec.length_us == 0) {
        return 0;
    }
    while (outages->ends_us <= now_us) {
        outages->starts_us =
            outages->ends_us +
            distribution_exponential(spec.every_us - spec.length_us, &outages->random);
        outages->ends_us =
            outages->starts_us + distribution_exponential(spec.length_us, &outages->random);
    }
    return now_us >= outages->starts_us ? outages->ends_us - now_us : 0;
}

Chance outages_share(OutageSpec spec) {
    return spec.length_us > 0 ? (Chance)(spec.length_us * CHANCE_CERTAIN / spec.every_us) : 0;
}
