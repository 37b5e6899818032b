/* Lab 9: relevance, priority and backing off. The handout is labs/09-bandwidth/README.md, and the
 * manual of these functions is common/netcode/relevance.h. */
#include "netcode/relevance.h"

#include "base/integers.h"
#include "wire/codec.h"

#include <stdlib.h>

struct InterestManager {
    /* TODO: Add what you need to remember. It starts as zeros. */
    int unused;
};

InterestManager *interest_manager_create(void) {
    return calloc(1, sizeof(InterestManager));
}

void interest_manager_destroy(InterestManager *interest_manager) {
    free(interest_manager);
}

bool interest_manager_write(InterestManager *interest_manager, SendContext send_context,
                            const Horde *horde, BitWriter *writer) {
    /* TODO: Part 3: tell of what is in view, if it matters. Part 4: the most urgent first. */
    (void)interest_manager;
    (void)send_context;
    (void)horde;
    (void)writer;
    return false;
}

void interest_manager_report(InterestManager *interest_manager, Report report) {
    /* TODO: Part 3: what was lost is told again, as it is by then. */
    (void)interest_manager;
    (void)report;
}

PriorityDebug interest_manager_priority_debug(const InterestManager *interest_manager,
                                              uint16_t id) {
    /* TODO: Part 4: if you would like to see your priorities in the demo. */
    (void)interest_manager;
    (void)id;
    return (PriorityDebug){0};
}

struct EntityCache {
    /* TODO: Add what you need to remember. It starts as zeros. */
    int unused;
};

EntityCache *entity_cache_create(void) {
    return calloc(1, sizeof(EntityCache));
}

void entity_cache_destroy(EntityCache *entity_cache) {
    free(entity_cache);
}

void entity_cache_read(EntityCache *entity_cache, uint16_t sequence, Tick tick, BitReader *reader) {
    /* TODO: Part 3: read the updates. An older packet can come after a newer one. */
    (void)entity_cache;
    (void)sequence;
    (void)tick;
    (void)reader;
}

void entity_cache_draw(EntityCache *entity_cache, GameTime when, SeenHorde *seen) {
    /* TODO: Part 3: carry each creature, and its animation, on from what was last heard. */
    (void)entity_cache;
    (void)when;
    (void)seen;
}

struct Throttle {
    uint32_t budget, rate;
    /* TODO: Add what you need to remember. It starts as zeros. */
};

Throttle *throttle_create(uint32_t budget) {
    Throttle *throttle = calloc(1, sizeof *throttle);
    if (throttle != NULL) {
        throttle->budget = budget;
        throttle->rate = budget;
    }
    return throttle;
}

void throttle_destroy(Throttle *throttle) {
    free(throttle);
}

void throttle_sent(Throttle *throttle, uint16_t sequence, Micros now_us) {
    /* TODO: Part 5: note when it left. */
    (void)throttle;
    (void)sequence;
    (void)now_us;
}

void throttle_report(Throttle *throttle, Report report, Micros now_us) {
    /* TODO: Part 5: cut the rate when the round trip grows, and win it back slowly. */
    (void)throttle;
    (void)report;
    (void)now_us;
}

uint32_t throttle_rate(const Throttle *throttle) {
    return throttle->rate;
}
