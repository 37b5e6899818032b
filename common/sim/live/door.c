#include "sim/live/door.h"

Door door_make(const RunInfo *info) {
    return (Door){.info = *info, .secret = secret_make()};
}

static bool is_here(const DoorGuest *guest, Micros now_us) {
    return guest->is_taken && now_us - guest->heard_us < DOOR_IDLE_US;
}

static NodeId find_guest(const Door *door, Endpoint endpoint, Micros now_us) {
    FOR_EACH_NODE (node, hub_guests(&door->info)) {
        const DoorGuest *guest = &door->guests[node];
        if (is_here(guest, now_us) && endpoint_equal(guest->endpoint, endpoint)) {
            return node;
        }
    }
    return NO_NODE;
}

/* Nobody can take over a player in lockstep. Its places come free only once all have gone. */
static void clear_places(Door *door, Micros now_us) {
    bool is_under_way = door->info.hosted;
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        is_under_way = is_under_way || is_here(&door->guests[node], now_us);
    }
    if (stage_base(door->info.match.stage) == STAGE_LOCKSTEP && is_under_way) {
        return;
    }
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        door->guests[node].is_taken = is_here(&door->guests[node], now_us);
    }
}

static NodeId admit(Door *door, Endpoint from, uint32_t nonce, Micros now_us) {
    const NodeId known = find_guest(door, from, now_us);
    if (known != NO_NODE) {
        const bool has_restarted = door->guests[known].nonce != nonce;
        if (has_restarted && stage_base(door->info.match.stage) == STAGE_LOCKSTEP) {
            return NO_NODE;
        }
        door->guests[known].nonce = nonce;
        return known;
    }
    clear_places(door, now_us);
    FOR_EACH_NODE (node, hub_guests(&door->info)) {
        if (!door->guests[node].is_taken) {
            door->guests[node] = (DoorGuest){.is_taken = true, .endpoint = from, .nonce = nonce};
            return node;
        }
    }
    return NO_NODE;
}

static uint8_t decide(Door *door, const Knock *knock, Endpoint from, Micros now_us, Knock *answer) {
    if (knock->version != PROTOCOL_VERSION) {
        return KNOCK_OTHER_VERSION;
    }
    if (knock->match.stage != ANY_STAGE && knock->match.stage != door->info.match.stage) {
        return KNOCK_OTHER_STAGE;
    }
    if (knock->cookie != answer->cookie) {
        return KNOCK_PROVE_IT;
    }
    answer->node = admit(door, from, knock->nonce, now_us);
    if (answer->node == NO_NODE) {
        return KNOCK_FULL;
    }
    door->guests[answer->node].heard_us = now_us;
    return KNOCK_WELCOME;
}

bool door_answer(Door *door, Datagram *datagram, Micros now_us) {
    Knock knock;
    if (!knock_read(datagram, &knock) || knock.kind != LIVE_KNOCK) {
        return false;
    }
    Knock answer = {
        .kind = LIVE_ANSWER,
        .version = PROTOCOL_VERSION,
        .nonce = knock.nonce,
        .cookie = secret_cookie(&door->secret, datagram->other, knock.nonce),
        .hosted = door->info.hosted,
        .match = door->info.match,
    };
    if (stage_has_server(door->info.match.stage)) {
        answer.match.world.seed = 0; /* where tanks will spawn is the server's secret */
    }
    answer.verdict = decide(door, &knock, datagram->other, now_us, &answer);
    knock_write(&answer, datagram);
    return true;
}

NodeId door_pass(Door *door, Endpoint from, Micros now_us) {
    const Micros cost_us = SECOND / DOOR_RATE;
    const NodeId node = find_guest(door, from, now_us);
    if (node == NO_NODE ||
        !allowance_spend(&door->guests[node].packets, cost_us, DOOR_BURST * cost_us, now_us)) {
        return NO_NODE;
    }
    door->guests[node].heard_us = now_us;
    return node;
}

bool door_locate(const Door *door, NodeId node, Micros now_us, Endpoint *endpoint) {
    if (node >= MAX_PLAYERS || !is_here(&door->guests[node], now_us)) {
        return false;
    }
    *endpoint = door->guests[node].endpoint;
    return true;
}
