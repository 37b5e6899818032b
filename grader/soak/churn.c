#include "grader/soak/churn.h"

#define SHORTEST_STAY_US (20 * SECOND)
#define LONGEST_STAY_US (600 * SECOND)

/* The server has noticed that a player is gone before they come back. */
#define SHORTEST_ABSENCE_US (2 * TIMEOUT_US)
#define LONGEST_ABSENCE_US (120 * SECOND)

/* A player's last words would be lost with them, so they fall silent this long before they go. */
#define HUSH_US (10 * SECOND)
#define CHAT_EVERY_US (7 * SECOND)

static NodeConfig plan_stay(Random *random, Micros start_us) {
    const Micros stop_us = start_us + random_between(random, SHORTEST_STAY_US, LONGEST_STAY_US);
    const bool says_goodbye = random_chance(random, CHANCE_CERTAIN / 2);
    return (NodeConfig){
        .start_us = start_us, .leave_us = says_goodbye ? stop_us - SECOND : 0, .stop_us = stop_us};
}

static void direct_player(Churn *churn, NodeConfig *node_config, Micros now_us) {
    if (now_us == 0) {
        *node_config = plan_stay(&churn->random, 0);
    } else if (now_us >= node_config->stop_us) {
        churn->goodbyes += node_config->leave_us != 0;
        churn->vanishings += node_config->leave_us == 0;
        const Micros away_us =
            random_between(&churn->random, SHORTEST_ABSENCE_US, LONGEST_ABSENCE_US);
        *node_config = plan_stay(&churn->random, now_us + away_us);
    }
    node_config->chat_every_us = now_us < node_config->stop_us - HUSH_US ? CHAT_EVERY_US : 0;
}

void churn_direct(Churn *churn, Scenario *scenario, Micros now_us) {
    scenario->node_configs[0].chat_every_us = CHAT_EVERY_US;
    for (NodeId node = 1; node < scenario->players; node++) {
        direct_player(churn, &scenario->node_configs[node], now_us);
    }
}
