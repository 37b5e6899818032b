#include "sim/live/door.h"

Door door_make(const RunInfo *info) {
    return (Door){.info = *info, .secret = secret_make(), .pair_secret = secret_make()};
}

static bool is_here(const DoorGuest *guest, Micros now_us) {
    return guest->is_taken && !guest->has_left && now_us - guest->heard_us < DOOR_IDLE_US;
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

/* The place of a guest who has only just left is the last choice, since lab code may still remember
 * that guest: its BYE may have been lost, and stage 1 has none. */
static NodeId find_free_place(const Door *door, Micros now_us) {
    NodeId oldest = NO_NODE;
    FOR_EACH_NODE (node, hub_guests(&door->info)) {
        const DoorGuest *guest = &door->guests[node];
        if (guest->is_taken) {
            continue;
        }
        if (!guest->has_left || now_us - guest->heard_us >= DOOR_IDLE_US) {
            return node;
        }
        if (oldest == NO_NODE || guest->heard_us < door->guests[oldest].heard_us) {
            oldest = node;
        }
    }
    return oldest;
}

static NodeId admit(Door *door, Endpoint from, const Knock *knock, Micros now_us) {
    NodeId node = find_guest(door, from, now_us);
    if (node == NO_NODE) {
        clear_places(door, now_us);
        node = find_free_place(door, now_us);
    } else if (door->guests[node].nonce == knock->nonce) {
        return node;
    } else if (stage_base(door->info.match.stage) == STAGE_LOCKSTEP) {
        return NO_NODE; /* the guest has restarted */
    }
    if (node != NO_NODE) {
        door->guests[node] = (DoorGuest){.is_taken = true,
                                         .id = ++door->last_id,
                                         .endpoint = from,
                                         .nonce = knock->nonce,
                                         .revision = knock->revision};
    }
    return node;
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
    answer->node = admit(door, from, knock, now_us);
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

/* A guest of an earlier revision does not know KNOCK_NEEDS_CODE. It does understand that the hub
 * has a later version. */
bool door_refuse(Datagram *datagram) {
    Knock knock;
    if (!knock_read(datagram, &knock) || knock.kind != LIVE_KNOCK) {
        return false;
    }
    const bool knows_codes = knock.revision >= KNOCK_REVISION;
    knock_write(&(Knock){.kind = LIVE_ANSWER,
                         .version = knows_codes ? PROTOCOL_VERSION : KNOCK_REVISION,
                         .verdict = knows_codes ? KNOCK_NEEDS_CODE : KNOCK_OTHER_VERSION,
                         .nonce = knock.nonce},
                datagram);
    return true;
}

bool door_take_leave(Door *door, const Datagram *datagram, Micros now_us) {
    Knock leave;
    if (!knock_read(datagram, &leave) || leave.kind != LIVE_LEAVE ||
        leave.cookie != secret_cookie(&door->secret, datagram->other, leave.nonce)) {
        return false;
    }
    const NodeId node = find_guest(door, datagram->other, now_us);
    if (node != NO_NODE && door->guests[node].nonce != leave.nonce) {
        return false; /* it is from an earlier guest at the same endpoint */
    }
    if (node != NO_NODE) {
        door->guests[node].has_left = true;
    }
    return true;
}

bool door_write_hub_left(const Door *door, NodeId node, Micros now_us, Datagram *datagram) {
    if (!door_locate(door, node, now_us, &datagram->other)) {
        return false;
    }
    knock_write(&(Knock){.kind = LIVE_ANSWER,
                         .version = PROTOCOL_VERSION,
                         .verdict = KNOCK_HUB_LEFT,
                         .nonce = door->guests[node].nonce},
                datagram);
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
