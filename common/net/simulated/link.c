#include "net/simulated/link.h"

#include "base/integers.h"

void link_set(Link *link, const LinkSpec *spec, uint64_t seed) {
    link->spec = spec;
    link->in_burst = false;
    link->leftover = 0;
    link->outages = (OutageModel){.random = random_stream(seed, 0)};
    link->stalls = (OutageModel){.random = random_stream(seed, 1)};
    link->routes_seed = seed + 1;
    link->queue = (CapacityQueue){0};
}

static bool loses_at_random(Link *link, uint8_t type) {
    const LinkSpec *spec = link->spec;
    if (random_chance(&link->random, link->in_burst ? spec->burst_ends : spec->burst_starts)) {
        link->in_burst = !link->in_burst;
    }
    const bool unlucky =
        random_chance(&link->random, link->in_burst ? spec->loss_in_burst : spec->loss);
    uint32_t *of_type = &link->lost_of_type[type % LINK_TYPES];
    const bool spared = spec->max_lost_in_a_row > 0 &&
                        int_max(link->lost_in_a_row, *of_type) >= spec->max_lost_in_a_row;
    const bool lost = unlucky && !spared;
    link->lost_in_a_row = lost ? link->lost_in_a_row + 1 : 0;
    *of_type = lost ? *of_type + 1 : 0;
    return lost;
}

bool link_loses(Link *link, uint8_t type, Micros now_us) {
    const LinkSpec *spec = link->spec;
    return loses_at_random(link, type) || outages_left(&link->outages, spec->outages, now_us) > 0 ||
           (spec->pings != NULL &&
            random_chance(&link->random,
                          ping_replay_at(spec->pings, spec->start_us + now_us).loss));
}

bool link_corrupts(Link *link) {
    return link->spec->corrupt > 0 && random_chance(&link->random, link->spec->corrupt);
}

bool link_duplicates(Link *link) {
    return random_chance(&link->random, link->spec->duplicate);
}

bool link_has_room(const Link *link) {
    return link->carrying < (link->spec->limit > 0 ? link->spec->limit : LINK_DEFAULT_LIMIT);
}

/* When a packet has got past any stall, and had its turn in a recorded capacity. */
static Micros departure(Link *link, Micros now_us, size_t size) {
    const LinkSpec *spec = link->spec;
    now_us += outages_left(&link->stalls, spec->stalls, now_us);
    if (spec->capacity == NULL) {
        return now_us;
    }
    return capacity_pass(spec->capacity, &link->queue, spec->start_us + now_us, size) -
           spec->start_us;
}

static Micros route_delay(const Link *link, Micros now_us) {
    const Handover handover = link->spec->handover;
    if (handover.every_us == 0) {
        return 0;
    }
    const int64_t route = now_us / handover.every_us;
    Random random = random_stream(link->routes_seed, (uint64_t)route);
    const bool is_changing = route > 0 && now_us % handover.every_us < HANDOVER_US;
    return distribution_draw(DISTRIBUTION_UNIFORM, handover.spike_us / 4, &random) +
           (is_changing ? handover.spike_us : 0);
}

static Micros usual_delay(const Link *link, Micros now_us) {
    const LinkSpec *spec = link->spec;
    return spec->delay_us + route_delay(link, now_us) +
           (spec->pings != NULL ? ping_replay_at(spec->pings, spec->start_us + now_us).delay_us
                                : 0);
}

static Micros sending_time(Link *link, size_t size) {
    const int64_t work = (int64_t)size * 8 * SECOND + link->leftover;
    link->leftover = work % link->spec->bits_per_second;
    return work / link->spec->bits_per_second;
}

Micros link_draw_jitter(Link *link) {
    const LinkSpec *spec = link->spec;
    const Micros jitter_us = distribution_draw(spec->distribution, spec->jitter_us, &link->random);
    return random_chance(&link->random, spec->reorder) ? LINK_SKIPS_DELAY : jitter_us;
}

Micros link_arrival(Link *link, Micros now_us, size_t size, Micros jitter_us) {
    const LinkSpec *spec = link->spec;
    const Micros leaves_us = departure(link, now_us, size);
    if (jitter_us == LINK_SKIPS_DELAY) {
        return leaves_us;
    }
    Micros arrival_us = leaves_us + int_max(0, usual_delay(link, now_us) + jitter_us);
    if (spec->keeps_order || spec->bits_per_second > 0) {
        arrival_us = int_max(arrival_us, link->last_arrival_us);
    }
    if (spec->bits_per_second > 0) {
        arrival_us += sending_time(link, size);
    }
    link->last_arrival_us = arrival_us;
    return arrival_us;
}
