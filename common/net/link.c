#include "net/link.h"

#include "base/integers.h"

bool link_loses(Link *link, uint8_t type) {
    const LinkSpec *spec = &link->spec;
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

bool link_duplicates(Link *link) {
    return random_chance(&link->random, link->spec.duplicate);
}

bool link_has_room(const Link *link) {
    return link->carrying < (link->spec.limit > 0 ? link->spec.limit : LINK_DEFAULT_LIMIT);
}

static Micros sending_time(Link *link, size_t size) {
    const int64_t work = (int64_t)size * 8 * SECOND + link->leftover;
    link->leftover = work % link->spec.bits_per_second;
    return work / link->spec.bits_per_second;
}

Micros link_arrival(Link *link, Micros now_us, size_t size) {
    const LinkSpec *spec = &link->spec;
    const Micros jitter_us = random_between(&link->random, -spec->jitter_us, spec->jitter_us);
    if (random_chance(&link->random, spec->reorder)) {
        return now_us;
    }
    Micros arrival_us = now_us + int_max(0, spec->delay_us + jitter_us);
    if (spec->keeps_order || spec->bits_per_second > 0) {
        arrival_us = int_max(arrival_us, link->last_arrival_us);
    }
    if (spec->bits_per_second > 0) {
        arrival_us += sending_time(link, size);
    }
    link->last_arrival_us = arrival_us;
    return arrival_us;
}
