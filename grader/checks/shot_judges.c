#include "grader/checks/shot_judges.h"

#include "grader/checks/rewind.h"
#include "grader/checks/settling.h"

enum { ROUNDING_BAND = 3, WIDE_BAND = TILE / 4, FEWEST_SHOTS = 3 };

/* The slips that are tried, likeliest first, and then moments that are whole ticks out. */
static const struct {
    Rewind way;
    const char *cause;
} slips[] = {
    {{.ignores_lives = true},
     "The shooter saw a wreck, and that tank has respawned since. History from another life must "
     "not be used."},
    {{.trusts_the_claim = true},
     "Every verdict fits taking the client's word for what it saw. history_believe must check the "
     "moment and the path."},
    {{.refuses_a_bad_claim = true},
     "Every verdict fits refusing a shot whose claim is bad. Mend the claim, and judge the shot."},
    {{.stays_in_the_present = true},
     "Every verdict fits where the tanks are now. They have to be rewound to where the shooter saw "
     "them."},
    {{.keeps_the_heading = true},
     "Every verdict fits rewinding a tank's position, and not its hull's heading."},
    {{.rewinds_the_shooter = true},
     "Every verdict fits rewinding the shooter too. They predicted their own tank, so it stays in "
     "the present."},
    {{.ignores_the_path = true},
     "Every verdict fits where the tank really was at that moment. But the shooter drew a straight "
     "line between two snapshots: blend sight.from and sight.to."},
    {{.drops_the_fraction = true},
     "Every verdict fits the whole tick before that moment. It falls between two ticks, and the "
     "fraction counts."},
    {{.drops_the_fraction = true, .ignores_the_path = true},
     "Every verdict fits the whole tick before that moment. It falls between two ticks, and the "
     "fraction counts."},
};

enum {
    SLIP_COUNT = COUNT_OF(slips),
    MOST_TICKS_OUT = 12,
    WAY_COUNT = SLIP_COUNT + 2 * MOST_TICKS_OUT
};

static Rewind way_number(size_t number) {
    if (number < SLIP_COUNT) {
        return slips[number].way;
    }
    const int64_t nth = (int64_t)(number - SLIP_COUNT);
    return (Rewind){.late_us = (nth / 2 + 1) * (nth % 2 == 0 ? TICK_US : -TICK_US)};
}

typedef struct {
    Review *review;
    int32_t band;
    struct {
        Tick stamp, present;
    } arrivals[MAX_PLAYERS][MEMORY_TICKS]; /* of each client's shots, by stamp */
    bool has_failed;
    bool is_ruled_out[WAY_COUNT];
    int64_t shots, at_wrecks, mended;
} Inquest;

static void note_arrivals(Inquest *inquest) {
    Review *review = inquest->review;
    const Sighting *packet = &review->packet;
    const Tick present = review->truth->played[SERVER_NODE] - (Tick)review->truth->fresh_count;
    while (review_next_received(review)) {
        for (uint8_t i = 0; packet->node == SERVER_NODE &&
                            review_is_received(review, PACKET_DATA) && i < packet->as.count;
             i++) {
            const Tick stamp = packet->as.commands[i].tick;
            if (inquest->arrivals[packet->other][stamp % MEMORY_TICKS].stamp != stamp) {
                inquest->arrivals[packet->other][stamp % MEMORY_TICKS].stamp = stamp;
                inquest->arrivals[packet->other][stamp % MEMORY_TICKS].present = present;
            }
        }
    }
}

static Shot shot_of(const Inquest *inquest, const World *world, PlayerId shooter, NodeId node,
                    const Press *press) {
    const Review *review = inquest->review;
    const Micros interval_us = review->info->match.snapshot_ticks * TICK_US;
    /* A puppet answers no pings. */
    const LinkSpec link = nodes_have(review->info->puppets, node)
                              ? (LinkSpec){0}
                              : scenario_link(review->scenario, node, SERVER_NODE);
    const Micros doubt_us = 2 * link.jitter_us + 2 * MILLISECOND;
    const GameTime explained =
        tick_time(inquest->arrivals[node][press->stamp % MEMORY_TICKS].present) -
        2 * link.delay_us - interval_us * 7 / 2 - SIGHT_TOLERANCE_US;
    const GameTime capped =
        int_max(tick_time(world->tick) - review->info->match.max_rewind_us, tick_time(1));
    return (Shot){review->truth,
                  world,
                  shooter,
                  press->command.aim,
                  press->sight,
                  int_max(explained - doubt_us, capped),
                  int_max(explained + doubt_us, capped),
                  interval_us,
                  inquest->band};
}

static Problem verdict_words(PlayerId verdict) {
    Problem words = {"a miss"};
    if (verdict != NO_PLAYER) {
        problem_set(&words, "a hit on tank %u", verdict);
    }
    return words;
}

static void fail(Inquest *inquest, const Shot *shot, NodeId node, PlayerId verdict) {
    Review *review = inquest->review;
    PlayerId right = NO_PLAYER;
    while (right > 0 && !rewind_allows(shot, (Rewind){0}, right)) {
        right--;
    }
    const GameTime present = tick_time(shot->world->tick);
    const NodeName name = review_name(review, node);
    inquest->has_failed = true;
    review->finding.player = verdict != NO_PLAYER ? verdict : right;
    if (rewind_is_believed(shot)) {
        review_fail(review, SERVER_NODE,
                    "called a shot by %s %s. On that screen, %s ms in the past, it was %s.",
                    name.text, verdict_words(verdict).text, in_ms(present - shot->claim.when).text,
                    verdict_words(right).text);
    } else {
        review_fail(review, SERVER_NODE,
                    "called a shot by %s %s. It claimed to have seen %s ms into the past, between "
                    "ticks %" PRIu32 " and %" PRIu32
                    ", and %s ms is the most to believe. With the claim mended it is %s.",
                    name.text, verdict_words(verdict).text, in_ms(present - shot->claim.when).text,
                    shot->claim.from, shot->claim.to, in_ms(present - shot->earliest_low).text,
                    verdict_words(right).text);
    }
}

static void examine(Inquest *inquest, const Shot *shot, NodeId node, PlayerId verdict) {
    if (!inquest->has_failed && !rewind_allows(shot, (Rewind){0}, verdict)) {
        fail(inquest, shot, node, verdict);
    }
    for (size_t way = 0; way < WAY_COUNT; way++) {
        inquest->is_ruled_out[way] =
            inquest->is_ruled_out[way] || !rewind_allows(shot, way_number(way), verdict);
    }
    inquest->shots++;
    inquest->at_wrecks += !rewind_allows(shot, (Rewind){.ignores_lives = true}, verdict);
    inquest->mended += !rewind_is_believed(shot);
}

static void examine_tick(Inquest *inquest, const Moment *moment) {
    const Review *review = inquest->review;
    const World *world = &truth_at(review->truth, 0, moment->world.tick - 1)->world;
    const NodeSet judged = settled_screens(review) | review->info->puppets;
    for (PlayerId shooter = 0; shooter < MAX_PLAYERS; shooter++) {
        const NodeId node = moment->nodes[shooter];
        if (!nodes_have(judged, node) ||
            !railgun_fires(world, shooter, moment->input.commands[shooter])) {
            continue;
        }
        const Press *press = presses_at(&review->truth->presses[node], moment->stamps[shooter]);
        if (press != NULL) {
            const Shot shot = shot_of(inquest, world, shooter, node, press);
            examine(inquest, &shot, node, tick_input_victim(&moment->input, shooter));
        }
    }
}

static bool explain(const Inquest *inquest) {
    for (size_t way = 0; way < WAY_COUNT; way++) {
        if (inquest->is_ruled_out[way]) {
            continue;
        }
        if (way < SLIP_COUNT) {
            return review_because(inquest->review, "%s", slips[way].cause);
        }
        const int64_t ticks = way_number(way).late_us / TICK_US;
        return review_because(
            inquest->review,
            "Every verdict fits a moment %" PRId64 " %s %s than the one that was drawn. %s",
            int_abs(ticks), int_abs(ticks) == 1 ? "tick" : "ticks", ticks > 0 ? "later" : "earlier",
            ticks > 2 ? "The shooter's picture is old by the round trip and the interpolation "
                        "delay too. Go by the sight."
                      : "The world that history_record is given is that of world->tick.");
    }
    return false;
}

/* Goes on after a wrong verdict, since the rest tell which slip it was. */
static bool hold_inquest(Review *review, int32_t band, Inquest *inquest) {
    *inquest = (Inquest){.review = review, .band = band};
    while (review_next(review)) {
        note_arrivals(inquest);
        for (size_t i = 0; i < review->truth->fresh_count; i++) {
            examine_tick(inquest, review->truth->fresh[i].moment);
        }
    }
    if (inquest->has_failed) {
        return explain(inquest);
    }
    return inquest->shots >= FEWEST_SHOTS ||
           review_fail_overall(review,
                               "The server played only %" PRId64
                               " railgun shots, though players kept firing.",
                               inquest->shots);
}

bool clear_shots_are_right(Review *review) {
    Inquest inquest;
    return hold_inquest(review, WIDE_BAND, &inquest);
}

bool every_shot_is_right(Review *review) {
    Inquest inquest;
    return hold_inquest(review, ROUNDING_BAND, &inquest);
}

bool wrecks_take_no_hits(Review *review) {
    Inquest inquest;
    return hold_inquest(review, ROUNDING_BAND, &inquest) &&
           (inquest.at_wrecks > 0 ||
            review_fail_overall(review,
                                "Nobody got to shoot at a wreck just as its tank respawned."));
}

bool bad_claims_are_mended(Review *review) {
    Inquest inquest;
    return hold_inquest(review, ROUNDING_BAND, &inquest) &&
           (inquest.mended > 0 ||
            review_fail_overall(
                review,
                "No shot claimed more than can be believed, though the match called for it."));
}
