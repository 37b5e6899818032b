#include "grader/labs/11-mesh/trust_judges.h"

#include "grader/labs/11-mesh/paths.h"
#include "grader/referee/judges.h"
#include "grader/referee/state_judge.h"

enum { LEAST_AGREEMENT_PERCENT = 85, LEAST_SHOTS = 15 };

bool only_the_server_decides(Review *review) {
    Received received[MAX_PLAYERS] = {0};
    bool was_taken = false;
    while (review_next(review)) {
        received_update(review, received);
        FOR_EACH_NODE (node, review_screens(review) & review->have_drawn) {
            if (!received_state_is_shown(review, node, &received[node])) {
                return review_because(
                    review, "Two players can each predict that they reached a pick-up first. Only "
                            "the server knows which did, so take nothing from MOTION but a pose.");
            }
            was_taken = was_taken || review_output(review, node)->view.pickups_taken != 0;
        }
    }
    return was_taken ||
           review_fail_untested(review,
                                "No pick-up was taken, though the players were looking for them.");
}

bool direct_shots_agree(Review *review) {
    const Share agreed = review->measures->hits.agreed;
    bool was_direct = false;
    while (!was_direct && review_next(review)) {
        was_direct = draws_any_directly(review);
    }
    if (!was_direct) {
        return fail_for_no_direct_tank(review);
    }
    if (agreed.out_of < LEAST_SHOTS) {
        return review_fail_untested(
            review, "Only %" PRId64 " shots were aimed at a tank, though all were shooting.",
            agreed.out_of);
    }
    if (100 * agreed.count < LEAST_AGREEMENT_PERCENT * agreed.out_of) {
        review_fail_overall(review,
                            "The server agreed with the shooter's screen on %s%% of railgun shots. "
                            "At least %d%% are required.",
                            in_percent(agreed).text, LEAST_AGREEMENT_PERCENT);
        return review_maybe_because(
            review, "Lag compensation rewinds to the view time that a shot reports. Set "
                    "view_times[player] for each tank that you draw from MOTION.");
    }
    return true;
}

bool liar_is_doubted(Review *review) {
    const NodeId liar = nodes_from(review->info->scripted_peers, 0);
    Paths paths = {0};
    bool was_doubted = false;
    bool is_trusted = false;
    while (review_next(review)) {
        paths_follow(review, &paths);
        const Tick newest = paths.received[0].ticks[0];
        FOR_EACH_NODE (player, other_tanks_on(review, 0)) {
            const bool must_doubt = newest < paths.paths[0][liar].doubted_until;
            if (driver_of(review, player) != liar) {
                continue;
            }
            was_doubted = was_doubted || must_doubt;
            is_trusted = is_shown_directly(review, 0, player);
            if (must_doubt && is_trusted) {
                review->finding.player = player;
                review_fail(review, 0,
                            "drew tank %u from its MOTION, though a recent snapshot had "
                            "contradicted that player's MOTION.",
                            player);
                return review_because(
                    review,
                    "Compare each snapshot with the MOTION for the same tick. If they are over "
                    "MESH_TOLERANCE apart, distrust that player for MESH_DOUBT_TICKS.");
            }
        }
    }
    if (!was_doubted) {
        return review_fail_untested(review, "No snapshot ever contradicted a MOTION.");
    }
    if (!is_trusted) {
        review_fail(review, 0,
                    "was not drawing %s from MOTION, though that player's MOTION had been accurate "
                    "for 4 s.",
                    review_name(review, liar).text);
        return review_maybe_because(
            review,
            "Honest players sometimes mispredict, so trust a player again after MESH_DOUBT_TICKS.");
    }
    return true;
}
