#include "grader/referee/prediction_judges.h"

#include "grader/referee/clock_warmup.h"
#include "grader/referee/projectile_judges.h"
#include "grader/referee/received.h"
#include "grader/referee/reference_prediction.h"

static bool is_predicting(const Review *review, NodeId node) {
    const PeerOutput *output = review_output(review, node);
    const SeenTank *own = view_own_tank(&output->view);
    return own != NULL && own->when == output->peer_status.present;
}

bool keys_answer_at_once(Review *review) {
    /* The median is in whole milliseconds. */
    const Micros limit_us = TICK_US + review->info->step_us + MILLISECOND / 2;
    while (review_next(review)) {
    }
    FOR_EACH_NODE (node, run_players(review->info) & ~review->info->scripted_peers) {
        const Figure delay = durations_median_ms(&review->measures->controls.delay_of[node]);
        const NodeName name = review_name(review, node);
        if (!delay.known) {
            return review_fail_overall(review, "Nothing that %s pressed ever showed on its screen.",
                                       name.text);
        }
        if (delay.thousandths > limit_us) {
            review_fail_overall(review,
                                "What %s pressed took %s ms to show on its screen. The limit is "
                                "%s: a tick and a frame.",
                                name.text, in_ms(delay.thousandths).text,
                                in_ms(limit_us - MILLISECOND / 2).text);
            return review_because(
                review, "%s",
                !is_predicting(review, node)
                    ? "Its tank is drawn from the snapshots: prediction_draw returns false."
                    : "Its commands reach the server after their ticks, so the tank that it draws "
                      "is not the one that they move. The input clock must run a round trip ahead "
                      "of the snapshots.");
        }
    }
    return true;
}

static ReferencePrediction predict_frame(const Review *review, NodeId node, const World *world) {
    const PeerOutput *output = review_output(review, node);
    return reference_predict(world, output->view.self, &review->truth->presses[node],
                             tick_at(output->peer_status.present) + 1);
}

bool own_tank_follows_the_keys(Review *review) {
    Received received[MAX_PLAYERS] = {0};
    while (review_next(review)) {
        received_update(review, received);
        FOR_EACH_NODE (node, settled_screens(review)) {
            const World *world = received_newest(review, &received[node]);
            const SeenTank *own = view_own_tank(&review_output(review, node)->view);
            if (world == NULL || own == NULL) {
                return review_fail(review, node, "did not show its own tank.");
            }
            const int32_t distance =
                vec_distance(own->tank.position, predict_frame(review, node, world).after.position);
            if (distance > TILE) {
                review_fail(
                    review, node,
                    "drew its own tank %s tiles from where its commands lead. The limit is 1.",
                    in_tiles(distance).text);
                return review_because(review,
                                      "On each snapshot, start again from the server's tank, and "
                                      "then play every command for a later tick once more.");
            }
        }
    }
    return all_have_drawn(review);
}

static bool is_predicted(const PredictedState *predicted_state, const Tank *tank) {
    return vec_distance(predicted_state->position, tank->position) == 0 &&
           predicted_state->hull == tank->hull;
}

/* Whether the newest snapshot has the tank anywhere but where the one before it led. */
static bool was_a_surprise(const Review *review, NodeId node, const Received *received) {
    const PlayerId self = review_output(review, node)->view.self;
    const World *world = received_newest(review, received);
    const World *earlier = received_around(review, received, tick_time(world->tick) - 1).from;
    if (earlier == NULL) {
        return false;
    }
    const Tank led =
        reference_predict(earlier, self, &review->truth->presses[node], world->tick).after;
    return !poses_agree(tank_pose(&led), tank_pose(&world->tanks[self]));
}

static bool meets_a_wall(const World *world, PlayerId self, const InputLog *presses, Tick last) {
    const Terrain terrain = world_terrain(world);
    const Vec corners[] = {{TANK_TOP_SPEED, TANK_TOP_SPEED}, {-TANK_TOP_SPEED, -TANK_TOP_SPEED}};
    for (Tick tick = world->tick; tick <= last && tick - world->tick <= PREDICTION_TICKS; tick++) {
        const Vec position = reference_predict(world, self, presses, tick).after.position;
        if (!tank_fits(terrain, vec_add(position, corners[0])) ||
            !tank_fits(terrain, vec_add(position, corners[1]))) {
            return true;
        }
    }
    return false;
}

/* Tries the usual slips, to see whether one gives just this prediction. */
static bool explain_replay(Review *review, NodeId node, const Received *received,
                           const PredictedState *predicted_state) {
    const World *world = received_newest(review, received);
    const PlayerId self = review_output(review, node)->view.self;
    const InputLog *presses = &review->truth->presses[node];
    for (int shift = -1; shift <= 1; shift += 2) {
        World shifted = *world;
        shifted.tick = (Tick)(shifted.tick + (int64_t)shift);
        const Tank tank = reference_predict(&shifted, self, presses, predicted_state->tick).after;
        if (is_predicted(predicted_state, &tank)) {
            return review_because(
                review,
                "That is what comes of starting the replay one tick too %s. A snapshot of tick T "
                "already holds the command for T, so start at T + 1.",
                shift < 0 ? "early" : "late");
        }
    }
    if (!tank_fits(world_terrain(world), predicted_state->position)) {
        return review_because(review, "That is inside a wall. Move the tank with tank_drive and "
                                      "the snapshot's terrain, as the server does.");
    }
    if (!world_is_alive(world, self)) {
        return review_because(
            review, "The tank was dead in that snapshot, and a dead tank does not drive.");
    }
    if (meets_a_wall(world, self, presses, predicted_state->tick)) {
        return review_because(
            review, "It was beside a wall. Replay from the server's tank with tank_drive, which "
                    "slides as the server does, and add no rule of your own.");
    }
    if (was_a_surprise(review, node, received)) {
        return review_because(
            review,
            "That snapshot had moved the tank. First reset to the server's tank, and then replay.");
    }
    return review_because(review,
                          "The replay was %" PRIu32
                          " ticks long. Each tick needs its own command, so keep PREDICTION_TICKS "
                          "of them. Play it by the server's rules.",
                          predicted_state->tick - world->tick);
}

bool replays_are_right(Review *review) {
    Received received[MAX_PLAYERS] = {0};
    while (review_next(review)) {
        received_update(review, received);
        FOR_EACH_NODE (node, review_screens(review)) {
            const PeerOutput *output = review_output(review, node);
            const World *world = received_newest(review, &received[node]);
            for (uint8_t i = 0; world != NULL && i < output->journal.predicted_state_count; i++) {
                const PredictedState *predicted_state = &output->journal.predicted_states[i];
                const Tank right =
                    reference_predict(world, output->view.self, &review->truth->presses[node],
                                      predicted_state->tick)
                        .after;
                if (!is_predicted(predicted_state, &right)) {
                    review_fail(
                        review, node,
                        "predicted its tank for tick %" PRIu32
                        " %s tiles and %s degrees from where the snapshot of tick %" PRIu32
                        " and its commands since lead.",
                        predicted_state->tick,
                        in_tiles(vec_distance(predicted_state->position, right.position)).text,
                        in_degrees(int_abs(angle_difference(predicted_state->hull, right.hull)))
                            .text,
                        world->tick);
                    return explain_replay(review, node, &received[node], predicted_state);
                }
            }
        }
    }
    return all_have_drawn(review);
}

/* Fails at the first correction in a frame from `from_us` on in which its screen had settled. */
static bool none_corrected_from(Review *review, Micros from_us) {
    CorrectionsMeter meter = {0};
    while (review_next(review)) {
        const int64_t before = meter.count;
        corrections_observe(&meter, review->truth, review->frame);
        const Correction *wrong = &meter.last;
        if (meter.count == before || review->frame->now_us < from_us ||
            !nodes_have(settled_screens(review), wrong->node)) {
            continue;
        }
        review_fail(
            review, wrong->node,
            "had predicted its tank for tick %" PRIu32
            " %s tiles from where the server put it, though nothing but its own keys had moved it.",
            wrong->predicted_state.tick,
            in_tiles(vec_distance(wrong->predicted_state.position, wrong->real.position)).text);
        const Share on_time =
            controls_on_time(&review->measures->controls, review->measures->truth);
        return on_time.count < on_time.out_of &&
               review_because(
                   review,
                   "Only %s%% of commands reached the server in time for their tick. "
                   "The input clock must stay far enough ahead. One that steers by each "
                   "input ack in full swings to and fro, since an input ack is a round trip old.",
                   in_percent(on_time).text);
    }
    return meter.checked > 0 ||
           review_fail_overall(review, "No client predicted a tick that the server then played.");
}

bool nothing_is_corrected(Review *review) {
    return none_corrected_from(review, 0);
}

bool corrections_come_to_an_end(Review *review) {
    if (review->measures->corrections.count == 0) {
        return review_fail_overall(
            review, "No tank was ever bumped, though one player was ramming the other.");
    }
    return none_corrected_from(review, review->scenario->duration_us - 2 * SECOND);
}

static bool is_in_flight(PredictedShot shot, GameTime when, Terrain terrain) {
    return flight_at(shot.projectile, shot.tick, when, terrain).is_flying;
}

static bool shot_is_drawn(Review *review, NodeId node, PredictedShot shot, Terrain terrain) {
    const PeerOutput *output = review_output(review, node);
    const Projectile *known = &shot.projectile;
    const Flight flight = flight_at(*known, shot.tick, output->peer_status.present, terrain);
    const SeenProjectile *seen = projectile_on_screen(
        &output->view, projectile_slot(output->view.self, known->shot), known->shot);
    if (!flight.is_flying) {
        return true;
    }
    if (seen == NULL) {
        review_fail(review, node,
                    "did not show the shot that it had fired at tick %" PRIu32
                    ", and would not until a snapshot brought it.",
                    shot.tick + 1);
        return review_because(review, "When weapon_work says that the gun fired, keep what "
                                      "projectile_launch gives, for prediction_shots.");
    }
    /* Lab 5 may hold a shell back for the tick in which it strikes a wall. */
    const int32_t distance = vec_distance(seen->projectile.position, flight.position);
    const bool is_ending = !is_in_flight(shot, output->peer_status.present + TICK_US, terrain);
    if (distance > BLEND_TOLERANCE && !is_ending && !flight.has_bounced) {
        review_fail(
            review, node,
            "drew the shot that it had fired at tick %" PRIu32
            " %s tiles from where the server will have it, so it jumps when the snapshot comes.",
            shot.tick + 1, in_tiles(distance).text);
        return review_because(review,
                              "A shot leaves from where the tank was before it drove, and its tick "
                              "is the one before its command's. A replay can move it.");
    }
    return true;
}

static bool own_shots_are_right(Review *review, NodeId node, const World *world,
                                int64_t *predicted) {
    const View *view = &review_output(review, node)->view;
    const ReferencePrediction reference_prediction = predict_frame(review, node, world);
    const Terrain terrain = world_terrain(world);
    const GameTime when = review_output(review, node)->peer_status.present;
    int expected = 0;
    int drawn = 0;
    for (uint8_t nth = 0; nth < PROJECTILES_PER_TANK; nth++) {
        const Projectile known = world->projectiles[projectile_slot(view->self, nth)];
        expected += known.kind != PROJECTILE_NONE &&
                    is_in_flight((PredictedShot){world->tick, known}, when, terrain);
    }
    for (uint8_t i = 0; i < reference_prediction.shot_count; i++) {
        expected += is_in_flight(reference_prediction.shots[i], when, terrain);
    }
    for (uint8_t i = 0; i < view->projectile_count; i++) {
        drawn += view->projectiles[i].owner == view->self;
    }
    *predicted += reference_prediction.shot_count;
    if (drawn > expected) {
        review_fail(review, node, "drew %d of its own shots, and had %d in flight.", drawn,
                    expected);
        return review_because(
            review, "%s",
            reference_prediction.shot_count > 0
                ? "A replay goes over the same command again, and must replace its shot, not fire "
                  "another. And a shot that a snapshot has passed is the server's to show."
                : "The snapshot has passed the tick of that shot, so it is the server's to show. "
                  "Drop the predicted one.");
    }
    for (uint8_t i = 0; i < reference_prediction.shot_count; i++) {
        if (!shot_is_drawn(review, node, reference_prediction.shots[i], terrain)) {
            return false;
        }
    }
    return true;
}

bool shots_appear_once(Review *review) {
    Received received[MAX_PLAYERS] = {0};
    int64_t predicted = 0;
    while (review_next(review)) {
        received_update(review, received);
        FOR_EACH_NODE (node, review_screens(review)) {
            const World *world = received_newest(review, &received[node]);
            if (world != NULL && !own_shots_are_right(review, node, world, &predicted)) {
                return false;
            }
        }
    }
    return predicted > 0 ||
           review_fail_overall(review, "No client fired a shot ahead of its snapshots.");
}
