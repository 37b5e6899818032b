#include "grader/labs/02-lockstep/lockstep_judges.h"

#include "grader/labs/02-lockstep/received_inputs.h"
#include "grader/labs/02-lockstep/traffic.h"
#include "grader/referee/judges.h"

enum { LEAST_SPEED_PERCENT = 80 };

/* The parts of the handout, other than SENDING_PART, that a cause can lie in. */
enum { SCHEDULING_PART = 1, SILENCE_PART = 4 };

/* After a blackout or a freeze, the first packets each way make up for all that was missed. */
#define RECOVERY_US (500 * MILLISECOND)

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

/* When the last blackout or freeze ends, or 0 if there is none. */
static Micros trouble_end(const Review *review) {
    const Span blackout = review->scenario->impairments[0].span;
    Micros end_us = blackout_time(review) > 0 ? blackout.at_us + blackout.for_us : 0;
    FOR_EACH_NODE (node, review->info->nodes) {
        const Span pause = review->scenario->node_configs[node].pause;
        end_us = int_max(end_us, pause.at_us + pause.for_us);
    }
    return end_us;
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
        review->finding.part = SCHEDULING_PART;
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
        review->finding.part = SENDING_PART;
        if (theirs->sent_end == 0) {
            return review_because(review,
                                  "It needs player %u's command, and player %u has not sent one "
                                  "well-formed INPUTS packet.",
                                  other, other);
        }
        const bool has_given_up =
            players_has(review_output(review, other)->peer_status.lockstep.timed_out, node);
        if (review->frame->now_us - theirs->sent_us > SECOND / 2 && has_given_up) {
            review->finding.part = SILENCE_PART;
            return review_because(
                review,
                "Player %u has it in `timed_out`, and has sent it nothing since %s s. "
                "Keep sending to a player who has timed out, or neither can "
                "hear the other again.",
                other, in_seconds(theirs->sent_us).text);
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
    return review_because(review,
                          "Every other player's command for that tick had come in a valid "
                          "packet. It was refused, forgotten, or not recognised as a command.");
}

static bool explain_early_timeout(Review *review, const InputsFromPeer *received) {
    review->finding.part = SILENCE_PART;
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

/* How the slowest peer has got on. */
typedef struct {
    Tick reached;
    Micros moved_us;
    Tick recovered_at;          /* the tick that it had reached RECOVERY_US after trouble_end */
    WorstInstance longest_wait; /* outside a blackout or a freeze */
    bool held_back;             /* a packet stopped short of its sender's newest command */
    bool skipped_a_step;        /* a peer sent fewer packets than there are other players */
} Progress;

static bool holds_back(const Review *review) {
    const SeenPacket *packet = &review->packet;
    return review_is_sent(review, PACKET_INPUTS) &&
           packet->as.first + packet->as.count <=
               review->truth->played[packet->node] + review->info->match.input_delay;
}

/* Reads the current frame's packets too. */
static void follow_frame(Review *review, Progress *progress, ReceivedInputs *received_inputs) {
    const Micros now_us = review->frame->now_us;
    while (review_next_packet(review)) {
        progress->held_back = progress->held_back || holds_back(review);
        received_inputs_add(received_inputs, review);
    }
    FOR_EACH_NODE (node, review_students(review)) {
        progress->skipped_a_step |=
            review_output(review, node)->outbox.count + 1 < review->scenario->players;
    }
    const NodeId last = furthest_behind(review);
    if (review->truth->played[last] > progress->reached) {
        progress->reached = review->truth->played[last];
        progress->moved_us = now_us;
    }
    if (now_us <= trouble_end(review) + RECOVERY_US) {
        progress->recovered_at = progress->reached;
    }
    review_note_instance(review, &progress->longest_wait,
                         now_us - int_max(progress->moved_us, trouble_end(review)), last,
                         NO_PLAYER);
}

static bool is_not_stuck(Review *review, const Progress *progress,
                         const ReceivedInputs *received_inputs) {
    const Micros waited_us =
        review->frame->now_us - progress->moved_us -
        (progress->moved_us < trouble_end(review) + RECOVERY_US ? blackout_time(review) : 0);
    if (waited_us <= SECOND + 2 * slowest_link(review)) {
        return true;
    }
    const NodeId last = furthest_behind(review);
    review_fail(review, last, "had been waiting to play tick %" PRIu32 " since %s s.",
                progress->reached + 1, in_seconds(progress->moved_us).text);
    return explain_stall(review, received_inputs, last);
}

static int64_t allowed_ticks(const Review *review, Micros time_us) {
    return int_min(time_us / TICK_US,
                   time_us * review->info->match.input_delay / int_max(slowest_link(review), 1));
}

static bool explain_slowness(Review *review, const Progress *progress) {
    review_show_worst(review, progress->longest_wait, "had waited %s ms for a tick.",
                      in_ms(progress->longest_wait.size).text);
    if (progress->held_back) {
        review->finding.part = SENDING_PART;
        return review_because(review, "Some packets left out the newest commands. Put every "
                                      "unacknowledged one in every packet.");
    }
    if (progress->skipped_a_step) {
        review->finding.part = SENDING_PART;
        return review_because(review, "In some steps a player was sent no packet. Send one every "
                                      "step, however long the game has been waiting.");
    }
    return false;
}

static bool speed_is_enough(Review *review, const Progress *progress) {
    const int64_t allowed =
        allowed_ticks(review, review->scenario->duration_us - blackout_time(review));
    if (100 * (int64_t)progress->reached >= LEAST_SPEED_PERCENT * allowed) {
        return true;
    }
    review_fail_overall(review,
                        "The game played %" PRIu32 " ticks. An input delay of %u allows %" PRId64
                        " on this network, and the limit is 80%% of that.",
                        progress->reached, review->info->match.input_delay, allowed);
    return explain_slowness(review, progress);
}

static bool speed_recovers(Review *review, const Progress *progress) {
    const Micros from_us = trouble_end(review) + RECOVERY_US;
    const int64_t allowed = allowed_ticks(review, review->scenario->duration_us - from_us);
    const int64_t played = progress->reached - progress->recovered_at;
    if (trouble_end(review) == 0 || 100 * played >= LEAST_SPEED_PERCENT * allowed) {
        return true;
    }
    review_fail_overall(review,
                        "Packets were getting through again at %s s. From half a second later, the "
                        "game played %" PRId64 " ticks of %" PRId64 ". The limit is 80%%.",
                        in_seconds(trouble_end(review)).text, played, allowed);
    return explain_slowness(review, progress);
}

static bool keeps_playing(Review *review, Traffic *traffic) {
    ReceivedInputs received_inputs = received_inputs_start(review);
    Progress progress = {0};
    while (review_next(review)) {
        follow_frame(review, &progress, &received_inputs);
        traffic_add_frame(traffic, review, &received_inputs);
        if (!is_not_stuck(review, &progress, &received_inputs) ||
            !nobody_is_timed_out(review, &received_inputs)) {
            return false;
        }
        if (review->truth->desyncs > 0) {
            return review_fail_overall(review, "The peers' worlds differ from tick %" PRIu32 " on.",
                                       review->truth->first_desync);
        }
    }
    return speed_recovers(review, &progress) && speed_is_enough(review, &progress);
}

bool lockstep_keeps_playing(Review *review) {
    return keeps_playing(review, &(Traffic){0});
}

bool lockstep_keeps_playing_without_flooding(Review *review) {
    Traffic traffic = {0};
    return keeps_playing(review, &traffic) && traffic_is_within_limit(&traffic, review);
}

/* Shows each INPUTS packet that lab code sends to `is_right`, with the sender's account. */
static bool all_sent_inputs(Review *review, bool (*is_right)(Review *, const InputsFromPeer *)) {
    ReceivedInputs received_inputs = received_inputs_start(review);
    const SeenPacket *packet = &review->packet;
    bool has_sent_a_command = false;
    while (review_next(review)) {
        while (review_next_packet(review)) {
            if (review_is_sent(review, PACKET_INPUTS) &&
                nodes_have(review_students(review), packet->node)) {
                has_sent_a_command = has_sent_a_command || packet->as.count > 0;
                if (!is_right(review, &received_inputs.all_received[packet->node][packet->other])) {
                    return false;
                }
            }
            received_inputs_add(&received_inputs, review);
        }
    }
    return has_sent_a_command ||
           review_fail_untested(review,
                                "No peer sent a well-formed INPUTS packet with a command in it.");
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
        return review_maybe_because(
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

/* What the peers sent as the checksum of the first tick that differs. */
typedef struct {
    NodeSet senders;
    uint32_t first_sent;
    bool differ;
} DesyncChecksums;

static void note_checksum(const Review *review, DesyncChecksums *checksums) {
    const Dissected *inputs = &review->packet.as;
    const Tick tick = review->truth->first_desync + review->info->match.input_delay;
    if (review->truth->first_desync == 0 || !review_is_sent(review, PACKET_INPUTS) ||
        tick - inputs->first >= inputs->count) {
        return;
    }
    const uint32_t checksum = inputs->checksums[tick - inputs->first];
    checksums->first_sent = checksums->senders == 0 ? checksum : checksums->first_sent;
    checksums->differ = checksums->differ || checksum != checksums->first_sent;
    checksums->senders |= NODE(review->packet.node);
}

static bool explain_missed_desync(Review *review, const DesyncChecksums *checksums) {
    if (checksums->differ) {
        return review_because(review, "The checksums that were sent for that tick do differ. "
                                      "Compare every player's for every tick, even one that "
                                      "comes before this peer has played that tick.");
    }
    return checksums->senders == review->info->nodes &&
           review_because(review, "Every peer sent the same checksum for that tick. It must cover "
                                  "all of the world, as it was after that tick.");
}

static bool report_is_right(Review *review, NodeId node, const DesyncChecksums *checksums) {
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
        return review_maybe_because(
            review, "Compare two checksums of the same tick. The one that comes with the "
                    "command for tick T is of tick T - D, so keep your own for that long.");
    }
    if (reported == 0) {
        review_fail(review, node,
                    "had not noticed that one bit of %s was flipped in one peer at tick %" PRIu32
                    ".",
                    flipped_part(review->scenario), real);
        return explain_missed_desync(review, checksums);
    }
    review_fail(review, node,
                "reported a desync at tick %" PRIu32 ". One bit of %s was flipped at tick %" PRIu32
                ".",
                reported, flipped_part(review->scenario), real);
    if (reported > real && !checksums->differ) {
        return explain_missed_desync(review, checksums);
    }
    return review_maybe_because(
        review, "Report the tick that the checksum is of, and keep the first that differs.");
}

bool lockstep_reports_the_desync(Review *review) {
    ReceivedInputs received_inputs = received_inputs_start(review);
    DesyncChecksums checksums = {0};
    Traffic traffic = {0};
    while (review_next(review)) {
        while (review_next_packet(review)) {
            received_inputs_add(&received_inputs, review);
            note_checksum(review, &checksums);
        }
        traffic_add_frame(&traffic, review, &received_inputs);
        FOR_EACH_NODE (node, review_screens(review)) {
            if (!report_is_right(review, node, &checksums)) {
                return false;
            }
        }
    }
    const Tick reached = review->truth->played[furthest_behind(review)];
    const Tick flipped = review->truth->first_desync;
    if (flipped_part(review->scenario) != NULL &&
        (flipped == 0 || reached < flipped + review->info->match.input_delay)) {
        return review_fail_untested(review,
                                    "The game did not get far enough to show a desync. It must "
                                    "play on after one, so that every peer finds out.");
    }
    return traffic_is_within_limit(&traffic, review);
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
        return review_because(review, "The glue asks lockstep_command who is holding up the game.");
    }
    return true;
}

static bool names_the_missing(Review *review, Progress *progress, ReceivedInputs *received_inputs) {
    bool named_anyone = false;
    while (review_next(review)) {
        follow_frame(review, progress, received_inputs);
        FOR_EACH_NODE (node, review_screens(review)) {
            named_anyone =
                named_anyone || review_output(review, node)->peer_status.waiting_for != 0;
            FOR_EACH_NODE (other, review->info->nodes & ~NODE(node)) {
                if (!knows_about(review, node, other,
                                 &received_inputs->all_received[node][other])) {
                    return false;
                }
            }
        }
    }
    return named_anyone ||
           review_fail_untested(review, "No peer ever waited for a player, as lockstep_command "
                                        "tells it, though commands were missing.");
}

bool lockstep_names_the_missing(Review *review) {
    ReceivedInputs received_inputs = received_inputs_start(review);
    return names_the_missing(review, &(Progress){0}, &received_inputs);
}

bool lockstep_names_the_missing_and_plays_on(Review *review) {
    ReceivedInputs received_inputs = received_inputs_start(review);
    Progress progress = {0};
    return names_the_missing(review, &progress, &received_inputs) &&
           is_not_stuck(review, &progress, &received_inputs) && speed_recovers(review, &progress);
}
