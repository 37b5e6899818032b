#include "grader/labs/01-broadcast/broadcast_judges.h"

#include "grader/labs/01-broadcast/scripted_peers.h"
#include "grader/referee/judges.h"

static bool sent_state_is_right(Review *review) {
    const SeenPacket *packet = &review->packet;
    const Dissected *state = &packet->as;
    const Tick newest = review->truth->played[packet->node];
    const Tank *tank = truth_tank(review->truth, packet->node, state->tick);
    if (tank == NULL ||
        newest - state->tick >= review_output(review, packet->node)->journal.tick_count) {
        return review_fail(review, packet->node,
                           "sent a STATE with tick %" PRIu32 " at its tick %" PRIu32 ".",
                           state->tick, newest);
    }
    const uint16_t sequence = (uint16_t)(review->scenario->first_sequence + state->tick - 1);
    if (state->sequence != sequence) {
        review_fail(review, packet->node, "sent a STATE with sequence number %u, not %u.",
                    state->sequence, sequence);
        return review_because(review,
                              "It starts at config.first_sequence, and goes up by one for each "
                              "call of broadcast_send, not for each packet.");
    }
    return fields_match(review, packet->node, "sent its tank's", tank_fields, &state->tank, tank);
}

bool each_peer_gets_each_state(Review *review) {
    const SeenPacket *packet = &review->packet;
    while (review_next(review)) {
        uint32_t sent[MAX_NODES][MAX_NODES] = {{0}};
        while (review_next_packet(review)) {
            if (review_is_sent(review, PACKET_STATE) &&
                nodes_have(review_students(review), packet->node)) {
                sent[packet->node][packet->other]++;
                if (!sent_state_is_right(review)) {
                    return false;
                }
            }
        }
        FOR_EACH_NODE (from, review_screens(review)) {
            const uint32_t ticks = review_output(review, from)->journal.tick_count;
            FOR_EACH_NODE (to, review->info->nodes & ~NODE(from)) {
                if (sent[from][to] != ticks) {
                    return review_fail(review, from,
                                       "sent player %u %" PRIu32
                                       " STATE packets in a step of %" PRIu32
                                       " tick. Each other player gets one a tick.",
                                       to, sent[from][to], ticks);
                }
            }
        }
    }
    return true;
}

typedef struct {
    uint16_t sequence;
    Micros arrived_us;
    RemoteTank remote;
} State;

/* What one screen should know of one other player, from the packets that it was given. */
typedef struct {
    bool known;
    State newest;
    State latest;           /* the last valid one to come, newer or not */
    uint16_t compared_with; /* the sequence number that was the newest until then */

    bool was_forgotten;
    Tick last_shown;
    Problem flaw; /* of an invalid packet in this step, or empty */
} ReceivedState;

static void learn(const Review *review, ReceivedState *received) {
    const SeenPacket *packet = &review->packet;
    const Tank *tank = &packet->as.tank;
    if (!review_is_received(review, PACKET_STATE)) {
        received->flaw = packet->flaw;
    } else if (tank->health > TANK_FULL_HEALTH || tank->weapon >= WEAPON_COUNT) {
        problem_set(&received->flaw, "a STATE with health %u and weapon %u", tank->health,
                    tank->weapon);
    } else {
        received->latest =
            (State){packet->as.sequence, packet->raw->arrived_us, {packet->as.tick, *tank}};
        received->compared_with = received->newest.sequence;
        if (!received->known ||
            (uint16_t)(packet->as.sequence - received->compared_with - 1) < INT16_MAX) {
            received->known = true;
            received->newest = received->latest;
        }
    }
}

static bool explain_flaw(Review *review, const ReceivedState *received) {
    if (received->flaw.text[0] != '\0') {
        review_because(review,
                       "It had just been sent %s. An invalid packet must change nothing: read "
                       "into a temporary, check it, and only then keep it.",
                       received->flaw.text);
    }
    return false;
}

static bool explain_entity_cache(Review *review, NodeId node) {
    const uint16_t waiting = review->frame->nodes[node].input.inbox.count;
    return waiting > 1 && review_because(review,
                                         "%u packets came in this step. Each must be looked at, "
                                         "and the newest from each player kept.",
                                         waiting);
}

static bool explain_stale(Review *review, NodeId node, const ReceivedState *received, Tick shown) {
    const State *newest = &received->newest;
    const int64_t behind = (int64_t)newest->remote.tick - shown;
    const uint16_t shown_sequence = (uint16_t)(newest->sequence - behind);
    const uint16_t waiting = review->frame->nodes[node].input.inbox.count;
    explain_flaw(review, received);
    if (received->was_forgotten) {
        return review_because(review, "That player has restarted, with an older sequence number. "
                                      "Forgetting a player means forgetting their number too.");
    }
    if (review->scenario->node_configs[1].scripted_peer == &scripted_peer_leaping_sequence) {
        return review_because(review,
                              "Sequence number %u came after %u. A state is newer if its number, "
                              "whatever its tick, is from 1 to 32,767 steps ahead.",
                              received->latest.sequence, received->compared_with);
    }
    if (behind > 0 && shown_sequence > newest->sequence) {
        return review_because(review,
                              "The sequence number went from %u to %u: it wraps, so < and > "
                              "give the wrong answer.",
                              shown_sequence, newest->sequence);
    }
    if (shown < received->last_shown || shown == received->latest.remote.tick) {
        return review_because(review,
                              "The tank jumped back in time. An old packet was overtaken on the "
                              "way, and must not replace a newer one.");
    }
    if (behind > waiting) {
        return review_because(
            review,
            "Many states in a row were lost. One that is up to 32,767 steps ahead is still newer.");
    }
    return explain_entity_cache(review, node);
}

static bool explain_missing(Review *review, NodeId node, const ReceivedState *received) {
    if (received->was_forgotten) {
        return explain_stale(review, node, received, 0);
    }
    explain_flaw(review, received);
    if (received->last_shown == 0 && received->newest.sequence > INT16_MAX) {
        return review_because(review,
                              "Its sequence number was %u. The first state from a player is new, "
                              "whatever its number.",
                              received->newest.sequence);
    }
    if (received->last_shown == 0) {
        return explain_entity_cache(review, node);
    }
    return review_because(review, "A player is forgotten only after TIMEOUT_US of silence.");
}

static bool explain_lingering(Review *review, NodeId node, const ReceivedState *received) {
    explain_flaw(review, received);
    if (received->latest.arrived_us > received->newest.arrived_us) {
        return review_because(review, "That player has restarted, and stays frozen. A state that "
                                      "is not newer must not put off the timeout.");
    }
    if (review->scenario->players == 2 && review->frame->nodes[node].input.inbox.count == 0) {
        return review_because(review, "Time a silence from the packet's arrived_us, and look for "
                                      "one in every step, even with an empty inbox.");
    }
    return review_because(
        review, "UDP has no goodbye. Forget a player whose newest state is TIMEOUT_US old.");
}

/* Within the slack of a timeout, a screen may have the old state, or none, or have forgotten the
 * player and at once taken a state that would not otherwise be new. */
static bool forgets_in_time(Review *review, NodeId node, PlayerId player, ReceivedState *received,
                            Micros silence_us) {
    const View *view = &review_output(review, node)->view;
    const bool is_shown = players_has(view->shown, player);
    const Tick shown = tick_at(view->tanks[player].when);
    if (is_shown && shown != received->newest.remote.tick &&
        shown == received->latest.remote.tick) {
        received->newest = received->latest;
    } else if (is_shown && silence_us > TIMEOUT_US + TIMER_SLACK_US) {
        review_fail(review, node,
                    "still drew tank %u, %s s after its newest valid state. The timeout is 5 s.",
                    player, in_seconds(silence_us).text);
        return explain_lingering(review, node, received);
    }
    received->known = is_shown;
    received->was_forgotten = !is_shown;
    return true;
}

static bool shows_what_it_knows(Review *review, NodeId node, PlayerId player,
                                ReceivedState *received) {
    const View *view = &review_output(review, node)->view;
    const bool is_shown = players_has(view->shown, player);
    const Tick shown = tick_at(view->tanks[player].when);
    const Micros silence_us = review->frame->nodes[node].input.now_us - received->newest.arrived_us;
    review->finding.player = player;
    if (received->known && silence_us >= TIMEOUT_US - TIMER_SLACK_US) {
        return forgets_in_time(review, node, player, received, silence_us);
    }
    if (!received->known) {
        return !is_shown ||
               review_fail(review, node, "drew tank %u, though no valid state of it had come.",
                           player) ||
               explain_flaw(review, received);
    }
    if (!is_shown) {
        review_fail(review, node, "did not draw tank %u, whose newest state came %s s before.",
                    player, in_seconds(silence_us).text);
        return explain_missing(review, node, received);
    }
    if (shown != received->newest.remote.tick) {
        review_fail(review, node,
                    "drew tank %u as of tick %" PRIu32
                    ". The newest state that had come was of tick %" PRIu32 ".",
                    player, shown, received->newest.remote.tick);
        return explain_stale(review, node, received, shown);
    }
    received->last_shown = shown;
    received->was_forgotten = false;
    return fields_match(review, node, "read a tank's", tank_fields, &view->tanks[player].tank,
                        &received->newest.remote.tank) ||
           explain_flaw(review, received);
}

bool screens_show_the_newest(Review *review) {
    ReceivedState received[MOST_PLAYERS][MOST_PLAYERS] = {0};
    const SeenPacket *packet = &review->packet;
    while (review_next(review)) {
        FOR_EACH_NODE (node, review->frame->stepped) {
            FOR_EACH_NODE (other, review->info->nodes) {
                received[node][other].known &= !nodes_have(review->frame->started, node);
                received[node][other].flaw.text[0] = '\0';
            }
        }
        while (review_next_packet(review)) {
            if (!packet->outgoing) {
                learn(review, &received[packet->node][packet->other]);
            }
        }
        FOR_EACH_NODE (node, review_screens(review)) {
            FOR_EACH_NODE (other, review->info->nodes & ~NODE(node)) {
                if (!shows_what_it_knows(review, node, other, &received[node][other])) {
                    return false;
                }
            }
        }
    }
    return true;
}

#define PARKED_BY_US (3500 * MILLISECOND)

bool parked_tanks_are_seen_parked(Review *review) {
    while (review_next(review)) {
        FOR_EACH_NODE (node, review->frame->now_us >= PARKED_BY_US ? review_screens(review) : 0) {
            const View *view = &review_output(review, node)->view;
            const PlayerId other = node == 0 ? 1 : 0;
            const Vec parked = truth_now(review->truth, other)->world.tanks[other].position;
            const int32_t error = vec_distance(view->tanks[other].tank.position, parked);
            review->finding.player = other;
            if (!players_has(view->shown, other)) {
                review_fail(review, node, "lost sight of tank %u, which was only standing still.",
                            other);
                return review_because(review, "A peer with nothing new to say must still say it.");
            }
            if (error > 0) {
                review_fail(review, node,
                            "drew tank %u %s tiles from where it had parked, 0.5 s after the "
                            "network came back.",
                            other, decimal(error, TILE, 2).text);
                return review_because(review,
                                      "Its last change was lost. Send the state every tick, "
                                      "changed or not, and the next packet makes up for the loss.");
            }
        }
    }
    return true;
}
