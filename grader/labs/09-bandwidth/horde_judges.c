#include "grader/labs/09-bandwidth/horde_judges.h"

#include "netcode/reliability.h"
#include "netcode/stages/09-bandwidth/bandwidth_section.h"

#include <stdlib.h>

enum {
    IN_PLACE_PERCENT = 95,
    STARVED_IN_PLACE_PERCENT = 50,
    IN_STEP_PERCENT = 98,
    THRIFTY_KBIT = 80,
    TRIES_AT_AN_UPDATE = 6,
    LEAST_SAMPLES = 1000
};

#define LONGEST_WRONG_US (2 * SECOND)
#define STARVED_WRONG_US (6 * SECOND)

static bool is_sent_at_most(Review *review, int64_t limit_kbit) {
    const Figure rate = measures_get(review->measures, MEASURE_CLIENT_DOWN);
    return rate.thousandths <= limit_kbit * FIGURE_ONE ||
           review_fail_overall(review,
                               "A client was sent %s kbit a second. The limit is %" PRId64 ".",
                               decimal(rate.thousandths, FIGURE_ONE, 1).text, limit_kbit);
}

bool budget_is_kept(Review *review) {
    return is_sent_at_most(review, review->info->match.stage_options[BANDWIDTH_BUDGET_KBIT]) ||
           review_maybe_because(
               review, "Until interest_manager_write returns true, the glue sends every creature "
                       "in turn, in full packets.");
}

bool only_changes_are_sent(Review *review) {
    return is_sent_at_most(review, THRIFTY_KBIT) ||
           review_maybe_because(review,
                                "Work out what the client is drawing. Say nothing of a creature "
                                "that is far off its screen, or whose guess is good enough.");
}

static const struct {
    const char *words, *cause;
} flaws[] = {
    [FLAW_NONE] = {"was right", ""},
    [FLAW_MISSING] =
        {"was not drawn",
         "Tell of a creature before it is on the screen, and tell again if that is lost."},
    [FLAW_GHOST] = {"was drawn, though it was really off the screen",
                    "The client must be told when a creature is no longer sent, and told again if "
                    "that is lost."},
    [FLAW_ASTRAY] = {"was drawn in the wrong place",
                     "Carry it on at its velocity, to the moment that is asked for. An update that "
                     "is lost has to be made good."},
    [FLAW_TRAITS] = {"had the wrong kind or health",
                     "What seldom changes must be sent until it is known to have arrived."},
    [FLAW_ACTION] = {"was doing the wrong thing",
                     "A change of action matters, even if the creature has not moved."},
    [FLAW_FRAME] = {"was at the wrong frame", "Work out the frame from the tick at which the "
                                              "action began, and not from when you heard of it."},
};

/* Goes to `at_us`, and returns how long lab 7 took until then, on average, to report that a payload
 * for `client` was lost. It is 0 if none was. */
static Micros time_loss_reports(Review *review, NodeId client, Micros at_us) {
    Micros sent_us[PAYLOADS_IN_FLIGHT] = {0};
    Micros waited_us = 0;
    int64_t losses = 0;
    const SeenPacket *packet = &review->packet;
    while (review->frame->now_us < at_us && review_next(review)) {
        while (review_next_packet(review)) {
            if (review_is_sent(review, PACKET_DATA) && packet->other == client &&
                packet->as.has_payload) {
                sent_us[packet->as.head.sequence % PAYLOADS_IN_FLIGHT] = review->frame->now_us;
            }
        }
        const Journal *journal = &review_output(review, SERVER_NODE)->journal;
        for (uint8_t i = 0; i < journal->report_count; i++) {
            const Report report = journal->reports[i].report;
            if (!report.delivered && run_node_at(review->info, journal->reports[i].to) == client) {
                waited_us += review->frame->now_us - sent_us[report.sequence % PAYLOADS_IN_FLIGHT];
                losses++;
            }
        }
    }
    return waited_us / int_max(losses, 1);
}

/* A lost update cannot be told again until lab 7 reports it, and lab 7 may take its time. That must
 * not leave lab 9's mark to chance. */
static bool none_stays_wrong(Review *review, Micros limit_us, const char *cause) {
    const DrawError *worst = &review->measures->creatures.worst;
    if (worst->for_us <= limit_us) {
        return true;
    }
    const Micros try_us = time_loss_reports(review, worst->node, worst->at_us);
    limit_us = int_clamp(TRIES_AT_AN_UPDATE * try_us, limit_us, STARVED_WRONG_US);
    if (worst->for_us <= limit_us) {
        return true;
    }
    review_fail(review, worst->node,
                "had had creature %u wrong for %s s. It was %s tiles from the tank, and %s. The "
                "limit is %s s.",
                worst->id, in_seconds(worst->for_us).text, in_tiles(worst->distance).text,
                flaws[worst->flaw].words, decimal(limit_us, SECOND, 1).text);
    return review_maybe_because(review, "%s%s", cause != NULL ? cause : flaws[worst->flaw].cause,
                                review->scenario->impairments[0].kind == IMPAIRMENT_SLOW
                                    ? " And an update that was overtaken must not undo a newer one."
                                    : "");
}

static void show_draw_error(Review *review, const DrawError *error) {
    review_show_worst(review, (WorstInstance){error->for_us, error->at_us, error->node, NO_PLAYER},
                      "had had creature %u wrong for %s s: it %s.", error->id,
                      in_seconds(error->for_us).text, flaws[error->flaw].words);
}

static bool enough_are_in_place(Review *review, const CreaturesMeter *meter, int64_t limit_percent,
                                bool follows_trouble) {
    if (meter->in_place.out_of < LEAST_SAMPLES) {
        return review_fail_untested(
            review, "No screen showed its own tank for long enough to look at the creatures.");
    }
    if (100 * meter->in_place.count >= limit_percent * meter->in_place.out_of) {
        return true;
    }
    CreatureFlaw usual = FLAW_MISSING;
    for (CreatureFlaw flaw = FLAW_GHOST; flaw <= FLAW_ASTRAY; flaw++) {
        usual = meter->flaws[flaw] > meter->flaws[usual] ? flaw : usual;
    }
    review_fail_overall(review,
                        "Only %s%% of the creatures were drawn within their own width of the "
                        "truth. The limit is %" PRId64 "%%. Most often, one %s.",
                        in_percent(meter->in_place).text, limit_percent, flaws[usual].words);
    show_draw_error(review, &meter->worst);
    if (follows_trouble) {
        return review_maybe_because(review,
                                    "The link had been clear again for 6 s. A rate that has been "
                                    "cut must climb back, and what was lost must be told again.");
    }
    const int64_t used = measures_get(review->measures, MEASURE_CLIENT_DOWN).thousandths;
    if (review->link.loss > 0 &&
        2 * used < review->info->match.stage_options[BANDWIDTH_BUDGET_KBIT] * FIGURE_ONE) {
        return review_maybe_because(
            review,
            "%s Under half of the budget was used, so see too that the throttle "
            "takes neither loss nor jitter for a queue.",
            flaws[usual].cause);
    }
    return review_maybe_because(review, "%s", flaws[usual].cause);
}

bool horde_is_in_place(Review *review) {
    return enough_are_in_place(review, &review->measures->creatures, IN_PLACE_PERCENT, false) &&
           none_stays_wrong(review, LONGEST_WRONG_US, NULL);
}

bool no_creature_starves(Review *review) {
    return none_stays_wrong(review, STARVED_WRONG_US,
                            "There is no room for every change here. A creature that is left out "
                            "must gain priority, until it has its turn.") &&
           enough_are_in_place(review, &review->measures->creatures, STARVED_IN_PLACE_PERCENT,
                               false);
}

bool animation_keeps_time(Review *review) {
    const CreaturesMeter *meter = &review->measures->creatures;
    const DrawError *replay = &meter->replay;
    if (replay->flaw != FLAW_NONE) {
        review_go_to(review, replay->at_us);
        review_fail(review, replay->node,
                    "drew creature %u at frame %u of its death. It was at frame %u, so a corpse "
                    "died again.",
                    replay->id, replay->drawn.frame, replay->real.frame);
        return review_because(review, "%s", flaws[FLAW_FRAME].cause);
    }
    if (meter->in_step.out_of < LEAST_SAMPLES) {
        return review_fail_untested(
            review, "Too few creatures were drawn in place for their animation to be judged.");
    }
    if (100 * meter->in_step.count < IN_STEP_PERCENT * meter->in_step.out_of) {
        review_fail_overall(review,
                            "Of the creatures that had been doing one thing for 2 s, %s%% were at "
                            "the right frame. The limit is %d%%.",
                            in_percent(meter->in_step).text, IN_STEP_PERCENT);
        if (meter->worst.flaw == FLAW_FRAME) {
            show_draw_error(review, &meter->worst);
        }
        return review_maybe_because(review, "%s Counting the frames that you draw drifts.",
                                    flaws[FLAW_FRAME].cause);
    }
    return meter->corpses_revisited > 0 ||
           review_fail_untested(review, "No corpse was drawn again when it came back into view.");
}

bool horde_recovers(Review *review) {
    CreaturesMeter *meter = calloc(1, sizeof *meter);
    if (meter == NULL) {
        abort(); /* the grader broke, which must not be a student's zero */
    }
    while (review_next(review)) {
        if (review->frame->now_us >=
            review->scenario->duration_us - 2 * SECOND - CREATURES_GRACE_US) {
            creatures_observe(meter, review->truth, review->frame);
        }
    }
    const bool passes = enough_are_in_place(review, meter, IN_PLACE_PERCENT, true);
    free(meter);
    return passes;
}
