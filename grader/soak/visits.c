#include "grader/soak/visits.h"

#define SHORTEST_STAY_US (20 * SECOND)
#define LONGEST_STAY_US (600 * SECOND)

/* The server has noticed that a player is gone before they come back. */
#define SHORTEST_ABSENCE_US (2 * TIMEOUT_US)
#define LONGEST_ABSENCE_US (120 * SECOND)

/* A player's last words would be lost with them, so they fall silent this long before they go. */
#define HUSH_US (10 * SECOND)
#define CHAT_EVERY_US (7 * SECOND)

static Actor plan_visit(Random *random, Micros start_us) {
    const Micros stop_us = start_us + random_between(random, SHORTEST_STAY_US, LONGEST_STAY_US);
    const bool says_goodbye = random_chance(random, CHANCE_CERTAIN / 2);
    return (Actor){
        .start_us = start_us, .leave_us = says_goodbye ? stop_us - SECOND : 0, .stop_us = stop_us};
}

static void direct_visitor(Visits *visits, Actor *actor, Micros now_us) {
    if (now_us == 0) {
        *actor = plan_visit(&visits->random, 0);
    } else if (now_us >= actor->stop_us) {
        visits->goodbyes += actor->leave_us != 0;
        visits->vanishings += actor->leave_us == 0;
        const Micros away_us =
            random_between(&visits->random, SHORTEST_ABSENCE_US, LONGEST_ABSENCE_US);
        *actor = plan_visit(&visits->random, now_us + away_us);
    }
    actor->chat_every_us = now_us < actor->stop_us - HUSH_US ? CHAT_EVERY_US : 0;
}

void visits_direct(Visits *visits, Scenario *scenario, Micros now_us) {
    scenario->actors[0].chat_every_us = CHAT_EVERY_US;
    for (NodeId node = 1; node < scenario->players; node++) {
        direct_visitor(visits, &scenario->actors[node], now_us);
    }
}
