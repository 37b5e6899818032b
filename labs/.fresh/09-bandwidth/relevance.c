/* Lab 9: relevance, priority and backing off. The handout is labs/09-bandwidth/README.md, and the
 * manual of these functions is common/netcode/relevance.h. */
#include "netcode/relevance.h"

#include "base/integers.h"
#include "wire/codec.h"

#include <stdlib.h>

struct Teller {
    /* TODO: Add what you need to remember. It starts as zeros. */
    int unused;
};

Teller *teller_create(void) {
    return calloc(1, sizeof(Teller));
}

void teller_destroy(Teller *teller) {
    free(teller);
}

bool teller_write(Teller *teller, Occasion occasion, const Horde *horde, BitWriter *writer) {
    /* TODO: Part 3: tell of what is in view, if it matters. Part 4: the most urgent first. */
    (void)teller;
    (void)occasion;
    (void)horde;
    (void)writer;
    return false;
}

void teller_report(Teller *teller, Report report) {
    /* TODO: Part 3: what was lost is told again, as it is by then. */
    (void)teller;
    (void)report;
}

Urgency teller_urgency(const Teller *teller, uint16_t id) {
    /* TODO: Part 4: if you would like to see your priorities in the demo. */
    (void)teller;
    (void)id;
    return (Urgency){0};
}

struct Crowd {
    /* TODO: Add what you need to remember. It starts as zeros. */
    int unused;
};

Crowd *crowd_create(void) {
    return calloc(1, sizeof(Crowd));
}

void crowd_destroy(Crowd *crowd) {
    free(crowd);
}

void crowd_read(Crowd *crowd, uint16_t sequence, Tick tick, BitReader *reader) {
    /* TODO: Part 3: read the updates. An older packet can come after a newer one. */
    (void)crowd;
    (void)sequence;
    (void)tick;
    (void)reader;
}

void crowd_draw(Crowd *crowd, GameTime when, SeenHorde *seen) {
    /* TODO: Part 3: carry each creature, and its animation, on from what was last heard. */
    (void)crowd;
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
