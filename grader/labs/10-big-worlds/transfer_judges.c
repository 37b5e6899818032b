#include "grader/labs/10-big-worlds/transfer_judges.h"

#include "base/integers.h"
#include "netcode/stages/10-big-worlds/transfer_section.h"
#include "netcode/transfer.h"

#include <string.h>

enum {
    LEAST_EDITS = 20,
    SLOWEST_PERCENT = 130,
    MOST_EXTRA_PERCENT = 10,

    LEAST_TERRAIN_PERCENT = 95,
    MOST_ACK_KBIT = 80,
    SPARE_COPIES = 4
};

#define PLAYING_US (2 * SECOND)
#define EXTRA_LOSS_US (300 * MILLISECOND)

/* What the fragments for one client have been. */
typedef struct {
    int64_t sent, distinct, arrived;
    int64_t repeats, early_repeats; /* of those sent; an early one is before any ack was due */
    Micros sent_us[FRAGMENT_COUNT];
    bool was_sent[FRAGMENT_COUNT], has_arrived[FRAGMENT_COUNT];
    Micros last_sent_us, whole_us;
    WorstInstance earliest; /* by how long before its ack was due */
} Fragments;

static void count_sent(const Review *review, uint16_t index, Fragments *fragments) {
    const Micros now_us = review->frame->now_us;
    if (fragments->was_sent[index]) {
        const Micros early_us = fragments->sent_us[index] + 2 * review->link.delay_us - now_us;
        fragments->repeats++;
        fragments->early_repeats += early_us > 0;
        review_note_instance(review, &fragments->earliest, early_us, SERVER_NODE, NO_PLAYER);
    }
    fragments->sent++;
    fragments->distinct += !fragments->was_sent[index];
    fragments->was_sent[index] = true;
    fragments->last_sent_us = fragments->sent_us[index] = now_us;
}

static bool explain_repeats(Review *review, const Fragments *fragments) {
    review->finding.part = 1;
    if (4 * fragments->early_repeats > fragments->repeats) {
        return review_because(review,
                              "%" PRId64
                              " fragments were sent again before an ack could have arrived. Wait "
                              "for the round trip in `ping` plus 100 ms before you resend.",
                              fragments->early_repeats);
    }
    return review_maybe_because(review,
                                "Resend only lost fragments. Wait for one round trip plus 100 ms "
                                "before you resend, and list each fragment in more than one ack.");
}

static void count_fragments(Review *review, NodeId node, Fragments *fragments) {
    const SeenPacket *packet = &review->packet;
    while (review_next(review)) {
        if (nodes_have(review->frame->started, node)) {
            *fragments = (Fragments){0};
        }
        while (review_next_packet(review)) {
            const uint16_t index = packet->as.transfer_packet.fragment.index;
            if (review_is_sent(review, PACKET_FRAGMENT) && packet->other == node) {
                count_sent(review, index, fragments);
            } else if (review_is_received(review, PACKET_FRAGMENT) && packet->node == node &&
                       !fragments->has_arrived[index]) {
                fragments->has_arrived[index] = true;
                fragments->whole_us =
                    ++fragments->arrived == FRAGMENT_COUNT ? review->frame->now_us : 0;
            }
        }
    }
}

static bool explain_missing(Review *review, NodeId node) {
    Fragments fragments = {0};
    count_fragments(review, node, &fragments);
    const unsigned chunks = review->measures->terrain.of[node].digest_table.count;
    review->finding.part = 1;
    const bool has_stopped = fragments.last_sent_us + SECOND < review->frame->now_us;
    if (!has_stopped && 2 * fragments.repeats > fragments.distinct) {
        review_fail(review, node,
                    "had %u of the %d chunks. It had been sent %" PRId64
                    " fragments, but only %" PRId64 " different ones.",
                    chunks, CHUNK_COUNT, fragments.sent, fragments.distinct);
        return explain_repeats(review, &fragments);
    }
    review_fail(review, node, "had %u of the %d chunks.", chunks, CHUNK_COUNT);
    if (fragments.sent == 0) {
        return review_because(review, "No fragment was sent: see upload_next.");
    }
    if (fragments.arrived == FRAGMENT_COUNT) {
        return review_because(review, "Every fragment had arrived. Block N + 1 of the save holds "
                                      "chunk N. Add it to the terrain with chunked_terrain_put.");
    }
    if (fragments.distinct == FRAGMENT_COUNT && has_stopped) {
        return review_because(review,
                              "Each fragment was sent, and %" PRId64
                              " of them never arrived. Every unacknowledged fragment must be "
                              "resent, including the last ones.",
                              FRAGMENT_COUNT - fragments.arrived);
    }
    review->finding.part = 0;
    return review_because(review,
                          "Of the %d fragments, %" PRId64 " had been sent and %" PRId64
                          " had arrived. The last was sent at %s s.",
                          FRAGMENT_COUNT, fragments.distinct, fragments.arrived,
                          in_seconds(fragments.last_sent_us).text);
}

static bool explain_difference(Review *review, NodeId node, uint16_t chunk) {
    const TrueTerrain *terrain = review->measures->truth->large_world.terrain;
    const ChunkDigest *theirs = &review->measures->terrain.of[node].digest_table.digests[chunk];
    review_go_to(review, INT64_MAX);
    review_fail(review, node,
                "had a copy of chunk %u, at (%s, %s), that differed from the server's.", chunk,
                in_tiles(chunk_centre(chunk).x).text, in_tiles(chunk_centre(chunk).y).text);
    if (terrain->changed_at[chunk] == 0) {
        review->finding.part = 1;
        return review_because(
            review,
            "That chunk has never been edited, so its fragments were reassembled incorrectly.");
    }
    for (size_t row = 0; row < DIGEST_SIDE; row++) {
        if ((terrain->digest_table.digests[chunk].burnt[row] & ~theirs->burnt[row]) != 0) {
            return review_maybe_because(
                review,
                "The chunk is missing a terrain edit. An edit that arrives before its chunk must "
                "be kept until the chunk arrives, and an edit that is lost must be sent again.");
        }
    }
    return review_maybe_because(
        review,
        "The chunk is burnt in the correct places, but the wrong number of times. Batches can "
        "overlap, and both batches and fragments can arrive twice. Apply each edit exactly once.");
}

bool world_is_whole(Review *review) {
    const TerrainMeter *meter = &review->measures->terrain;
    FOR_EACH_NODE (node, meter->joiners) {
        if (meter->of[node].digest_table.count < CHUNK_COUNT) {
            return explain_missing(review, node);
        }
        for (uint16_t chunk = 0; chunk < CHUNK_COUNT; chunk++) {
            if (terrain_meter_differs(&meter->of[node], review->measures->truth, chunk)) {
                return explain_difference(review, node, chunk);
            }
        }
    }
    return true;
}

bool edits_are_kept(Review *review) {
    return world_is_whole(review) &&
           (review->measures->truth->large_world.terrain->edits >= LEAST_EDITS ||
            review_fail_untested(review,
                                 "Too few shots changed the terrain, though players were firing."));
}

bool world_comes_in_time(Review *review) {
    const TerrainMeter *meter = &review->measures->terrain;
    const Micros ideal_us = 8 * (int64_t)SAVE_BYTES * SECOND / review->link.bits_per_second *
                            CHANCE_CERTAIN / (CHANCE_CERTAIN - review->link.loss);
    const Micros limit_us = ideal_us * SLOWEST_PERCENT / 100;
    FOR_EACH_NODE (node, meter->joiners) {
        if (meter->of[node].took_us[MILESTONE_WHOLE] > limit_us) {
            review_fail_overall(review,
                                "It took %s s for %s to receive the world. The link could carry it "
                                "in %s s, and the limit is %s s.",
                                in_seconds(meter->of[node].took_us[MILESTONE_WHOLE]).text,
                                review_name(review, node).text, in_seconds(ideal_us).text,
                                in_seconds(limit_us).text);
            return review_maybe_because(review,
                                        "Use all of the rate, keep sending while you wait for "
                                        "acks, and do not resend acknowledged fragments.");
        }
    }
    return true;
}

bool few_fragments_are_resent(Review *review) {
    const NodeId node = (NodeId)(review->scenario->players - 1);
    const int64_t needed =
        (int64_t)FRAGMENT_COUNT * CHANCE_CERTAIN / (CHANCE_CERTAIN - review->link.loss);
    Fragments fragments = {0};
    count_fragments(review, node, &fragments);
    if (fragments.whole_us > 0 && fragments.last_sent_us > fragments.whole_us + 2 * SECOND) {
        review_fail_overall(review,
                            "At %s s, %s was still being sent fragments, though the last missing "
                            "one had arrived at %s s.",
                            in_seconds(fragments.last_sent_us).text, review_name(review, node).text,
                            in_seconds(fragments.whole_us).text);
        return review_maybe_because(
            review, "An ack can be lost. List each fragment in more than one ack, and resend an "
                    "unacknowledged fragment after one round trip plus 100 ms.");
    }
    if (100 * fragments.sent > (100 + MOST_EXTRA_PERCENT) * needed) {
        review_fail_overall(review,
                            "The server sent %s a total of %" PRId64
                            " fragments. This loss rate requires about %" PRId64
                            ", and the limit is %d%% more than that.",
                            review_name(review, node).text, fragments.sent, needed,
                            MOST_EXTRA_PERCENT);
        review_show_worst(review, fragments.earliest,
                          "resent a fragment %s ms before its ack could have arrived.",
                          in_ms(fragments.earliest.size).text);
        return explain_repeats(review, &fragments);
    }
    return true;
}

/* How often in a row the network has lost each fragment for one client. */
typedef struct {
    uint8_t in_a_row[FRAGMENT_COUNT];
    uint8_t most;
} Losses;

static void count_losses(Review *review, NodeId node, Losses *losses) {
    const SeenPacket *packet = &review->packet;
    while (review_next_packet(review)) {
        if (review_is_sent(review, PACKET_FRAGMENT) && packet->other == node) {
            const SendResult result =
                review->frame->nodes[packet->node].send_results[review->current_packet.index];
            uint8_t *count = &losses->in_a_row[packet->as.transfer_packet.fragment.index];
            *count = result == SEND_LOST ? *count + 1 : 0;
            losses->most = (uint8_t)int_max(losses->most, *count);
        }
    }
}

/* Each loss of a fragment costs a retransmission timeout, whatever the code does. PLAYING_US has
 * room for two. */
static Micros time_for_nearby_terrain(const Losses *losses) {
    enum { USUAL_LOSSES = 2, MOST_EXTRA_LOSSES = 3 };
    return PLAYING_US +
           int_clamp(losses->most - USUAL_LOSSES, 0, MOST_EXTRA_LOSSES) * EXTRA_LOSS_US;
}

bool nearby_terrain_comes_first(Review *review) {
    Losses losses = {0};
    DigestTable digest_table = {0};
    Share grounded = {0};
    WorstInstance longest = {0};
    Micros bare_us = 0;
    const NodeId node = (NodeId)(review->scenario->players - 1);
    const Joiner *joiner = &review->measures->terrain.of[node];
    while (review_next(review)) {
        count_losses(review, node, &losses);
        const PeerOutput *output = review_output(review, node);
        const SeenTank *own =
            nodes_have(review->frame->stepped, node) ? view_own_tank(&output->view) : NULL;
        if (own == NULL) {
            continue;
        }
        digest_table_add(&digest_table, &transfer_output(output)->digests);
        const Micros took_us = joiner->took_us[MILESTONE_PLAYING];
        const Micros allowed_us = time_for_nearby_terrain(&losses);
        if (review->frame->now_us - joiner->started_us <= allowed_us) {
            continue;
        }
        if (took_us == 0 || took_us > allowed_us) {
            review_fail(review, node,
                        "had been waiting for %s s, and still lacked some of the terrain within 8 "
                        "tiles of its tank.",
                        in_seconds(allowed_us).text);
            return review_maybe_because(review, "Send the chunks that are nearest to the player "
                                                "first, and order resends by distance too.");
        }
        const Vec place = own->tank.position;
        const bool has_terrain = digest_table.has[int_clamp(
            place.y / CHUNK_SIDE * CHUNK_COLUMNS + place.x / CHUNK_SIDE, 0, CHUNK_COUNT - 1)];
        share_add(&grounded, has_terrain);
        bare_us = has_terrain ? 0 : bare_us + review->info->step_us;
        review_note_instance(review, &longest, bare_us, node, output->view.self);
    }
    if (grounded.out_of == 0) {
        return review_fail_untested(review, "The player never saw their own tank.");
    }
    if (100 * grounded.count < LEAST_TERRAIN_PERCENT * grounded.out_of) {
        review_fail_overall(
            review,
            "The tank of %s had terrain under it in %s%% of frames. At least %d%% are required.",
            review_name(review, node).text, in_percent(grounded).text, LEAST_TERRAIN_PERCENT);
        review_show_worst(review, longest, "had been without terrain for %s s.",
                          in_seconds(longest.size).text);
        return review_maybe_because(review,
                                    "The tank moved during the transfer. Choose the nearest chunk "
                                    "from the player's current position each time.");
    }
    return true;
}

bool log_sends_what_is_new(Review *review) {
    const SeenPacket *packet = &review->packet;
    int64_t copies = 0;
    int64_t ack_bytes = 0;
    while (review_next(review)) {
        while (review_next_packet(review)) {
            copies += review_is_sent(review, PACKET_TERRAIN_EDITS) && packet->other == 0
                          ? packet->as.transfer_packet.edits.count
                          : 0;
            ack_bytes += review_is_sent(review, PACKET_TRANSFER_ACK) && packet->node == 0
                             ? packet->raw->size + PACKET_OVERHEAD_BYTES
                             : 0;
        }
    }
    const int64_t edits = int_max(review->truth->large_world.terrain->edits, 1);
    const int64_t limit =
        2 * review->link.delay_us / tick_time(review->info->match.snapshot_ticks) + SPARE_COPIES;
    if (copies > limit * edits) {
        review_fail_overall(review,
                            "On average, client 0 was sent each edit %s times. The limit for this "
                            "round trip is %" PRId64 " times.",
                            decimal(copies, edits, 1).text, limit);
        return review_maybe_because(
            review, "Send only unacknowledged edits: start each batch at the highest count in any "
                    "ack. The client should acknowledge each batch promptly.");
    }
    const int64_t kbit = 8 * ack_bytes * MILLISECOND / review->frame->now_us;
    return kbit <= MOST_ACK_KBIT || review_fail_overall(review,
                                                        "Client 0's acks used %" PRId64
                                                        " kbit a second. The limit is %d kbit.",
                                                        kbit, MOST_ACK_KBIT);
}

static bool find_record(const Review *review, NodeId node, PlayerRecord *record) {
    const TruthTick *now = truth_now(review->truth, 0);
    FOR_EACH_NODE (player, now->world.present) {
        const Profile *listed =
            roster_find(&review_output(review, SERVER_NODE)->peer_status.roster, player);
        if (now->nodes[player] == node && listed != NULL) {
            *record = (PlayerRecord){.score = now->world.tanks[player].score,
                                     .profile =
                                         profile_make(listed->name, now->world.tanks[player].team)};
            return true;
        }
    }
    return false;
}

bool returning_player_is_known(Review *review) {
    PlayerRecord left = {0};
    PlayerRecord stranger = {0};
    PlayerRecord back = {0};
    while (review_next(review)) {
        find_record(review, 0, &left);
    }
    if (left.score == 0 || !find_record(review, 2, &stranger) || !find_record(review, 3, &back)) {
        return review_fail_untested(review,
                                    "The match did not go as planned: client 0 was to score "
                                    "and leave, and two more to join.");
    }
    if (stranger.score != 0 || stranger.profile.name[0] != '\0') {
        review_fail(review, 2, "had another player's %s, though it had never joined before.",
                    stranger.score != 0 ? "score" : "name");
        return review_maybe_because(
            review, "Seats are reused by new players, so identify a player only by their key.");
    }
    if (back.score != left.score || !profile_equal(&back.profile, &left.profile)) {
        review_fail(review, 3,
                    "rejoined with a score of %u, on team %u, and with %s name. The player had "
                    "left with a score of %u, on team %u.",
                    back.score, back.profile.team,
                    strcmp(back.profile.name, left.profile.name) == 0 ? "the same" : "a different",
                    left.score, left.profile.team);
        return review_because(
            review,
            "player_records_find must return the last record that was stored with that key.");
    }
    return true;
}
