/* The local player from stage 6 on: lab 6's clock times each command, and its prediction gives the
 * result. */
#include "base/integers.h"
#include "netcode/extrapolation.h"
#include "netcode/peer/features.h"
#include "netcode/prediction.h"

#include <stdlib.h>

typedef struct {
    Prediction *prediction;
    InputClock *clock; /* NULL until the first snapshot */
    Tick confirmed;    /* that of the newest snapshot */
    Tick newest;       /* the prediction's */
    GameTime when;     /* within the tick that leads up to that */
    bool has_issued;
    Command last;
} Predictor;

static void destroy(void *local_player) {
    Predictor *predictor = local_player;
    if (predictor->clock != NULL) {
        input_clock_destroy(predictor->clock);
    }
    if (predictor->prediction != NULL) {
        prediction_destroy(predictor->prediction);
    }
    free(predictor);
}

static void *create(Micros now_us) {
    (void)now_us;
    Predictor *predictor = calloc(1, sizeof *predictor);
    if (predictor == NULL) {
        return NULL;
    }
    predictor->prediction = prediction_create();
    if (predictor->prediction == NULL) {
        destroy(predictor);
        return NULL;
    }
    return predictor;
}

static void observe(void *local_player, const ClientContext *client_context) {
    Predictor *predictor = local_player;
    const World *world = &client_context->newest->world;
    prediction_reconcile(predictor->prediction, world, client_context->self);
    predictor->confirmed = world->tick;
    predictor->newest = (Tick)int_max(predictor->newest, world->tick);
    if (predictor->clock == NULL) {
        predictor->clock =
            input_clock_create(tick_time(world->tick), client_context->newest_arrived_us,
                               client_context->round_trip_us);
    } else {
        input_clock_observe(predictor->clock, client_context->newest->acknowledgement);
    }
}

static TickRun due(void *local_player, const ClientContext *client_context) {
    Predictor *predictor = local_player;
    const GameTime seen = tick_time(client_context->newest->world.tick);
    const GameTime wanted = predictor->clock != NULL
                                ? input_clock_advance(predictor->clock, client_context->now_us,
                                                      client_context->extra_lead_us)
                                : seen;
    predictor->when =
        int_max(predictor->when, int_clamp(wanted, seen, seen + PREDICTION_TICKS * TICK_US - 1));

    /* After a leap, all but the last tick would come too late. The server holds the keys for them.
     */
    const Tick last = tick_at(predictor->when) + 1;
    if (!predictor->has_issued || last - predictor->newest > MAX_TICKS_PER_STEP) {
        for (; predictor->newest + 1 < last; predictor->newest++) {
            prediction_advance(predictor->prediction, command_held(predictor->last));
        }
    }
    return (TickRun){predictor->newest + 1, last - predictor->newest};
}

static void issue(void *local_player, const StampedCommand *stamped, Micros now_us,
                  Journal *journal) {
    Predictor *predictor = local_player;
    const Tank before = prediction_tank(predictor->prediction);
    prediction_advance(predictor->prediction, stamped->command);
    const Tank after = prediction_tank(predictor->prediction);
    journal->predicted_states[journal->predicted_state_count++] =
        (PredictedState){stamped->tick, after.spawns, before.position, after.position, after.hull};

    if (predictor->clock != NULL) {
        input_clock_sent(predictor->clock, stamped->tick, now_us);
    }
    predictor->newest = stamped->tick;
    predictor->has_issued = true;
    predictor->last = stamped->command;
}

static GameTime present(const void *local_player, const ClientContext *client_context) {
    (void)client_context;
    const Predictor *predictor = local_player;
    return predictor->when;
}

static void draw_shots(const Predictor *predictor, View *view) {
    PredictedShot shots[MAX_PREDICTED_SHOTS] = {0};
    const uint8_t count = prediction_shots(predictor->prediction, shots);
    for (uint8_t i = 0; i < count && i < MAX_PREDICTED_SHOTS; i++) {
        SeenProjectile seen = {.when = predictor->when, .owner = view->self};
        if (reckon_projectile(&shots[i].projectile, shots[i].tick, seen.when, view_terrain(view),
                              &seen.projectile)) {
            view->projectiles[view->projectile_count++] = seen;
        }
    }
}

static void draw(void *local_player, View *view) {
    const Predictor *predictor = local_player;
    Pose pose = {0};
    /* A quiet client makes no commands, and a snapshot may then have passed its last one. */
    if (predictor->newest > predictor->confirmed &&
        prediction_draw(predictor->prediction, predictor->when, &pose)) {
        SeenTank *own = &view->tanks[view->self];
        *own = (SeenTank){predictor->when, prediction_tank(predictor->prediction)};
        tank_set_pose(&own->tank, pose);
        view->shown = players_with(view->shown, view->self);
    }
    draw_shots(predictor, view);
}

const LocalPlayer local_player_predicting = {
    .create = create,
    .destroy = destroy,
    .observe = observe,
    .due = due,
    .issue = issue,
    .present = present,
    .draw = draw,
};
