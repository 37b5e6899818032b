#include "grader/labs/02-lockstep/lockstep_judges.h"

#include "grader/labs/02-lockstep/received_inputs.h"
#include "grader/referee/judges.h"

enum { LEAST_SPEED_PERCENT = 80 };

/* The part of the handout in which commands first travel. */
enum { SENDING_PART = 2 };

static Micros slowest_link(const Review *review) {
    Micros slowest_us = 0;
    FOR_EACH_NODE (from, review->info->nodes) {
        FOR_EACH_NODE (to, review->info->nodes & ~NODE(from)) {
            slowest_us = int_max(slowest_us, layout_delay(&review->layout, from, to, 0));
        }
    }
    return slowest_us;
}

static Micros blackout_time(const Review *review) {
    const Impairment *impairment = &review->scenario->impairments[0];
    return impairment->kind == IMPAIRMENT_BLACKOUT ? impairment->span.for_us : 0;
}

static NodeId furthest_behind(const Review *review) {
    NodeId last = 0;
    FOR_EACH_NODE (node, review->info->nodes) {
        last = review->truth->played[node] < review->truth->played[last] ? node : last;
    }
    return last;
}

static bool explain_stall(Review *review, const ReceivedInputs *received_inputs, NodeId node) {
    const Tick needed = review->truth->played[node] + 1;
    if (needed <= review->info->match.input_delay) {
        return review_because(review,
                              "The first %u ticks need no packet: every player has the idle "
                              "command for them.",
                              review->info->match.input_delay);
    }
    FOR_EACH_NODE (other, review->info->nodes & ~NODE(node)) {
        const InputsFromPeer *theirs = &received_inputs->all_received[other][node];
        if (received_inputs->all_received[node][other].have >= needed) {
            continue;
        }
        if (theirs->sent_end == 0) {
            review->finding.part = SENDING_PART;
            return review_because(review,
                                  "It needs player %u's command, and player %u has not sent one "
                                  "well-formed INPUTS packet.",
                                  other, other);
        }
        if (review->frame->now_us - theirs->sent_us > SECOND / 2) {
            return review_because(review,
                                  "It needs player %u's command, which was lost, and player %u has "
                                  "sent nothing since %s s. A peer that is waiting must keep "
                                  "sending, or both wait for ever.",
                                  other, other, in_seconds(theirs->sent_us).text);
        }
        if (needed < theirs->sent_first || needed >= theirs->sent_end) {
            return review_because(
                review,
                "It needs player %u's command, which never got there and is not in "
                "their packets now. Send a command again until it is acknowledged.",
                other);
        }
        return false;
    }
    return review_because(review, "Every other player's command for that tick had come. An old or "
                                  "repeated packet must not make a peer forget one.");
}

static bool explain_early_timeout(Review *review, const InputsFromPeer *received) {
    if (received->heard) {
        return review_because(review, "Any valid packet is a sign of life, even one with nothing "
                                      "new in it, and even after a timeout.");
    }
    return review_because(
        review, "%s",
        review->info->scripted_peers != 0
            ? "A packet that breaks a rule under INPUTS does not count as hearing from its sender."
            : "The timeout runs only once a player has been heard from.");
}

static bool nobody_is_timed_out(Review *review, const ReceivedInputs *received_inputs) {
    FOR_EACH_NODE (node, review_screens(review)) {
        const PlayerSet timed_out = review_output(review, node)->peer_status.lockstep.timed_out;
        if (timed_out != 0) {
            const NodeId other = nodes_from(timed_out, 0);
            review_fail(review, node, "gave up on player %u, who was still playing.", other);
            return explain_early_timeout(review, &received_inputs->all_received[node][other]);
        }
    }
    return true;
}

static bool speed_is_enough(Review *review) {
    const int64_t delay = review->info->match.input_delay;
    const Micros time_us = review->scenario->duration_us - blackout_time(review);
    const int64_t allowed =
        int_min(time_us / TICK_US, time_us * delay / int_max(slowest_link(review), 1));
    const int64_t played = review->truth->played[furthest_behind(review)];
    if (100 * played < LEAST_SPEED_PERCENT * allowed) {
        return review_fail_overall(review,
                                   "The game played %" PRId64 " ticks. An input delay of %" PRId64
                                   " allows %" PRId64
                                   " on this network, and the limit is 80%% of that.",
                                   played, delay, allowed);
    }
    return true;
}

/* Whether the current packet stops short of its sender's newest command. */
static bool holds_back(const Review *review) {
    const SeenPacket *packet = &review->packet;
    return review_is_sent(review, PACKET_INPUTS) &&
           packet->as.first + packet->as.count <=
               review->truth->played[packet->node] + review->info->match.input_delay;
}

bool lockstep_keeps_playing(Review *review) {
    const Micros patience_us = SECOND + 2 * slowest_link(review) + blackout_time(review);
    ReceivedInputs received_inputs = received_inputs_start(review);
    Micros moved_us = 0;
    Tick reached = 0;
    bool held_back = false;
    while (review_next(review)) {
        while (review_next_packet(review)) {
            held_back = held_back || holds_back(review);
            received_inputs_add(&received_inputs, review);
        }
        const NodeId last = furthest_behind(review);
        if (review->truth->played[last] > reached) {
            reached = review->truth->played[last];
            moved_us = review->frame->now_us;
        }
        if (review->frame->now_us - moved_us > patience_us) {
            review_fail(review, last, "had been waiting to play tick %" PRIu32 " since %s s.",
                        reached + 1, in_seconds(moved_us).text);
            return explain_stall(review, &received_inputs, last);
        }
        if (review->truth->desyncs > 0) {
            return review_fail_overall(review, "The peers' worlds differ from tick %" PRIu32 " on.",
                                       review->truth->first_desync);
        }
        if (!nobody_is_timed_out(review, &received_inputs)) {
            return false;
        }
    }
    return speed_is_enough(review) ||
           (held_back && review_because(review, "Some packets left out the newest commands. Put "
                                                "every unacknowledged one in every packet."));
}

/* Shows each INPUTS packet that lab code sends to `is_right`, with the sender's account. */
static bool all_sent_inputs(Review *review, bool (*is_right)(Review *, const InputsFromPeer *)) {
    ReceivedInputs received_inputs = received_inputs_start(review);
    const SeenPacket *packet = &review->packet;
    while (review_next(review)) {
        while (review_next_packet(review)) {
            if (review_is_sent(review, PACKET_INPUTS) &&
                nodes_have(review_students(review), packet->node) &&
                !is_right(review, &received_inputs.all_received[packet->node][packet->other])) {
                return false;
            }
            received_inputs_add(&received_inputs, review);
        }
    }
    return true;
}

static bool packet_is_true(Review *review, const InputsFromPeer *received) {
    const SeenPacket *packet = &review->packet;
    const Dissected *inputs = &packet->as;
    for (uint8_t i = 0; i < inputs->count; i++) {
        const Tick tick = inputs->commands[i].tick;
        const LoggedInput *press = input_log_at(&review->truth->presses[packet->node], tick);
        if (press == NULL || !command_equal(press->command, inputs->commands[i].command)) {
            return review_fail(review, packet->node,
                               "sent a command for tick %" PRIu32
                               " that it had not submitted for that tick.",
                               tick);
        }
    }
    if (inputs->ack != received->have) {
        review_fail(review, packet->node,
                    "sent player %u an ack of %" PRIu32
                    ". It had their commands up to tick %" PRIu32 ".",
                    packet->other, inputs->ack, received->have);
        return review_because(review, "An ack is the last tick up to which all of their commands "
                                      "have come in valid packets. It starts at D.");
    }
    return true;
}

bool lockstep_packets_are_true(Review *review) {
    return all_sent_inputs(review, packet_is_true);
}

static bool packet_holds_what_is_owed(Review *review, const InputsFromPeer *received) {
    const SeenPacket *packet = &review->packet;
    const Dissected *inputs = &packet->as;
    const Tick newest = review->truth->played[packet->node] + review->info->match.input_delay;
    const Micros gap_us = review->frame->now_us - received->sent_us;
    if (review->frame->now_us > 0 && gap_us != review->info->step_us) {
        review_fail(review, packet->node,
                    "sent player %u a packet %s ms after the last. There must be one each step.",
                    packet->other, in_ms(gap_us).text);
        return review_because(
            review, "%s",
            gap_us < review->info->step_us
                ? "Copies only fill the link. The next packet repeats all that is owed."
                : "Send one even if it holds no command: its ack is needed too.");
    }
    if (inputs->first == received->acked + 1 && inputs->count == newest - received->acked) {
        return true;
    }
    review_fail(review, packet->node,
                "sent player %u %u commands, from tick %" PRIu32
                ". They had acknowledged tick %" PRIu32 ", so they were owed %" PRIu32
                ", from tick %" PRIu32 ".",
                packet->other, inputs->count, inputs->first, received->acked,
                newest - received->acked, received->acked + 1);
    const bool took_old_ack = received->heard && received->last_ack < received->acked &&
                              inputs->first == received->last_ack + 1;
    if (inputs->first < received->sent_first || took_old_ack) {
        return review_because(review, "An overtaken packet carries an old ack. Keep the highest.");
    }
    if (review->info->scripted_peers != 0) {
        return review_because(review, "That player's packets break the rules under INPUTS in "
                                      "docs/protocol.md, so their acks must be ignored.");
    }
    return false;
}

bool lockstep_sends_what_is_owed(Review *review) {
    return all_sent_inputs(review, packet_holds_what_is_owed);
}

static bool is_checksum_of(const Review *review, uint32_t checksum, Tick tick) {
    const TruthTick *moment = truth_at(review->truth, 0, tick);
    return moment != NULL && checksum == dissect_checksum(&moment->world);
}

/* The newest command of each packet is enough: every command is the newest once. */
static bool checksum_is_right(Review *review, const InputsFromPeer *received) {
    (void)received;
    const Dissected *inputs = &review->packet.as;
    if (inputs->count == 0) {
        return true;
    }
    const Tick tick = inputs->first + inputs->count - 1;
    const Tick checked = tick - review->info->match.input_delay;
    const uint32_t checksum = inputs->checksums[inputs->count - 1];
    if (is_checksum_of(review, checksum, checked)) {
        return true;
    }
    review_fail(review, review->packet.node,
                "sent the checksum %08" PRIx32 " with its command for tick %" PRIu32
                ". That is not the checksum of the world at tick %" PRIu32 ".",
                checksum, tick, checked);
    if (is_checksum_of(review, checksum, checked - 1)) {
        return review_because(review, "It is that of the tick before.");
    }
    if (checked > 1) {
        return review_because(
            review,
            "Earlier ticks were right, so look at what is new: a projectile, a "
            "negative velocity, a pick-up, or two swapped fields that were equal until now.");
    }
    return review_because(review, "Fold in the numbers that docs/protocol.md lists, in its order.");
}

bool lockstep_checksums_are_right(Review *review) {
    return all_sent_inputs(review, checksum_is_right);
}

static const char *flipped_part(const Scenario *scenario) {
    static const char *const parts[FLIP_COUNT] = {
        [FLIP_POSITION] = "a tank's position",         [FLIP_AMMO] = "a tank's slugs",
        [FLIP_PROJECTILE] = "a projectile's position", [FLIP_CRATE] = "the destroyed crates",
        [FLIP_PICKUP] = "a pick-up's timer",           [FLIP_ROUND] = "the match's round",
        [FLIP_RANDOM] = "the world's random state",
    };
    for (NodeId node = 0; node < scenario->players; node++) {
        if (scenario->node_configs[node].flip != FLIP_NOTHING) {
            return parts[scenario->node_configs[node].flip];
        }
    }
    return NULL;
}

static bool report_is_right(Review *review, NodeId node) {
    const Tick real = review->truth->first_desync;
    const Tick reported = review_output(review, node)->peer_status.lockstep.desync_tick;
    const bool is_due =
        real > 0 && review->truth->played[node] >= real + review->info->match.input_delay;
    if (reported == real || (reported == 0 && !is_due)) {
        return true;
    }
    if (real == 0) {
        review_fail(review, node,
                    "reported a desync at tick %" PRIu32 ", but every world was the same.",
                    reported);
        return review_because(
            review, "Compare two checksums of the same tick. The one that comes with the "
                    "command for tick T is of tick T - D, so keep your own for that long.");
    }
    if (reported == 0) {
        review_fail(review, node,
                    "had not noticed that one bit of %s was flipped in one peer at tick %" PRIu32
                    ".",
                    flipped_part(review->scenario), real);
        return review_because(review, "The checksum must cover all of the world, and be compared "
                                      "with every other player's for every tick.");
    }
    review_fail(review, node,
                "reported a desync at tick %" PRIu32 ". One bit of %s was flipped at tick %" PRIu32
                ".",
                reported, flipped_part(review->scenario), real);
    return review_because(
        review, "Report the tick that the checksum is of, and keep the first that differs.");
}

bool lockstep_reports_the_desync(Review *review) {
    while (review_next(review)) {
        FOR_EACH_NODE (node, review_screens(review)) {
            if (!report_is_right(review, node)) {
                return false;
            }
        }
    }
    const Tick reached = review->truth->played[furthest_behind(review)];
    const Tick flipped = review->truth->first_desync;
    if (flipped_part(review->scenario) != NULL &&
        (flipped == 0 || reached < flipped + review->info->match.input_delay)) {
        return review_fail_overall(review,
                                   "The game did not get far enough to show a desync. It must "
                                   "play on after one, so that every peer finds out.");
    }
    return true;
}

static bool knows_about(Review *review, NodeId node, NodeId other, const InputsFromPeer *received) {
    const PeerOutput *output = review_output(review, node);
    const Micros silence_us = review->frame->nodes[node].input.now_us - received->heard_us;
    const bool timed_out = players_has(output->peer_status.lockstep.timed_out, other);
    const Tick needed = review->truth->played[node] + 1;
    if (timed_out && !received->heard) {
        review_fail(review, node, "gave up on player %u, from whom nothing valid had yet come.",
                    other);
        return explain_early_timeout(review, received);
    }
    if (received->heard && timed_out != (silence_us >= TIMEOUT_US) &&
        int_abs(silence_us - TIMEOUT_US) > TIMER_SLACK_US) {
        review_fail(review, node,
                    "%s player %u in `timed_out`, after %s s of silence. The timeout is 5 s.",
                    timed_out ? "included" : "did not include", other, in_seconds(silence_us).text);
        return timed_out && explain_early_timeout(review, received);
    }
    if (output->peer_status.waiting_for != 0 &&
        players_has(output->peer_status.waiting_for, other) != (received->have < needed)) {
        review_fail(review, node,
                    "was wrong about whether it had player %u's command for tick %" PRIu32 ".",
                    other, needed);
        return review_because(review, "That is what lockstep_command says.");
    }
    return true;
}

bool lockstep_names_the_missing(Review *review) {
    ReceivedInputs received_inputs = received_inputs_start(review);
    bool named_anyone = false;
    while (review_next(review)) {
        while (review_next_packet(review)) {
            received_inputs_add(&received_inputs, review);
        }
        FOR_EACH_NODE (node, review_screens(review)) {
            named_anyone =
                named_anyone || review_output(review, node)->peer_status.waiting_for != 0;
            FOR_EACH_NODE (other, review->info->nodes & ~NODE(node)) {
                if (!knows_about(review, node, other, &received_inputs.all_received[node][other])) {
                    return false;
                }
            }
        }
    }
    return named_anyone ||
           review_fail_overall(review,
                               "No peer ever said whom it was waiting for: lockstep_command "
                               "claimed to have commands that had not come.");
}
