#include "grader/soak/network_schedule.h"

#include "base/integers.h"

#define SHORTEST_OUTAGE_US (15 * SECOND)
#define BLACKOUT_US (TIMEOUT_US / 3)

static const char *const networks[] = {
    "lan",
    "home-wifi",
    "crowded-wifi",
    "lte-driving",
    "transatlantic",
    "starlink",
    "geostationary",
    "awful",
    "delay 60ms 40ms loss 5% duplicate 5% reorder 5% corrupt 1%",
    "delay 40ms 10ms loss gemodel 3% 30%",
};

static NodeSet pick_player(const Scenario *scenario, Random *random) {
    return NODE(random_between(random, 0, scenario->players - 1));
}

/* The time between things of which the layout has room for only `most`. */
static Micros spacing_us(const Scenario *scenario, int64_t most) {
    return int_max(SHORTEST_OUTAGE_US, scenario->duration_us / most + 1);
}

static bool lay_changes(Layout *layout, const Scenario *scenario, Random *random,
                        Problem *problem) {
    const Micros every_us = spacing_us(scenario, LAYOUT_RULES);
    for (Micros at_us = 0; at_us < scenario->duration_us; at_us += every_us) {
        Netem netem;
        const char *network = networks[random_u32(random) % COUNT_OF(networks)];
        if (!preset_or_netem(network, &netem, problem)) {
            return false;
        }
        const NodeSet either = at_us > 0 ? pick_player(scenario, random) : 0;
        layout_add_rule(layout, (Scope){.either = either, .span = {.at_us = at_us}}, &netem.link);
    }
    return true;
}

static void lay_blackouts(Layout *layout, const Scenario *scenario, Random *random) {
    const Micros every_us = spacing_us(scenario, LAYOUT_IMPAIRMENTS);
    for (Micros at_us = every_us / 2; at_us < scenario->duration_us; at_us += every_us) {
        layout_add_impairment(layout,
                              &(Impairment){IMPAIRMENT_BLACKOUT, .span = {at_us, BLACKOUT_US},
                                            .either = pick_player(scenario, random)});
    }
}

bool network_schedule_build(Layout *layout, const Scenario *scenario, Random random,
                            Problem *problem) {
    lay_blackouts(layout, scenario, &random);
    return lay_changes(layout, scenario, &random, problem);
}
