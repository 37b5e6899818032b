/* Lab 6, a second solution. A snapshot that agrees with the prediction causes no replay. Shots have
 * a list of their own, and an error decays exponentially. The input clock adds up frames, at a
 * speed that steers it to what the slowest command of the last second would have needed. */
#include "netcode/prediction.h"

#include "base/integers.h"

#include <stdlib.h>
#include <string.h>

/* In 1/30 s an error loses two fifths. After PREDICTION_SMOOTHING_US under a thousandth is left. */
#define DECAY_US (50 * MILLISECOND)

enum {
    /* The snapshot's tick, and every tick that can be predicted from it. */
    HISTORY_TICKS = PREDICTION_TICKS + 1,

    /* An error is kept in parts of a unit or a step, so that rounding does not bend its decay. */
    ERROR_PARTS = 1024,
};

/* All that a prediction depends on, besides the tank and its commands. */
typedef struct {
    bool is_live;
    Rules rules;
    Terrain terrain;
} Conditions;

typedef struct {
    Command command;
    Tank tank; /* after that command */
} PastTick;

/* What is drawn, less what is predicted. The turret follows the aim, and so is never wrong. */
typedef struct {
    int64_t x, y, hull;
} PoseError;

struct Prediction {
    bool has_snapshot;
    Conditions conditions;
    Tick newest;
    PastTick history[HISTORY_TICKS]; /* a ring, by tick */

    PredictedShot shots[MAX_PREDICTED_SHOTS]; /* oldest first */
    uint8_t shot_count;

    PoseError error;
    GameTime drawn; /* the moment of the last frame */
};

Prediction *prediction_create(void) {
    return calloc(1, sizeof(Prediction));
}

void prediction_destroy(Prediction *prediction) {
    free(prediction);
}

static const Tank *tank_at(const Prediction *prediction, Tick tick) {
    return &prediction->history[tick % HISTORY_TICKS].tank;
}

/* A railgun launches nothing, and so is left out. */
static void add_shot(Prediction *prediction, Tick tick, Projectile projectile) {
    if (projectile.kind != PROJECTILE_NONE && prediction->shot_count < MAX_PREDICTED_SHOTS) {
        prediction->shots[prediction->shot_count++] = (PredictedShot){tick, projectile};
    }
}

/* A shot that first flew in the tick of a snapshot, or earlier, is now the server's to show. */
static void drop_shots_before(Prediction *prediction, Tick tick) {
    uint8_t kept = 0;
    for (uint8_t i = 0; i < prediction->shot_count; i++) {
        if (prediction->shots[i].tick >= tick) {
            prediction->shots[kept++] = prediction->shots[i];
        }
    }
    prediction->shot_count = kept;
}

void prediction_advance(Prediction *prediction, Command command) {
    const Conditions *conditions = &prediction->conditions;
    Tank tank = prediction_tank(prediction);
    if (conditions->is_live && tank_is_alive(&tank)) {
        if (weapon_work(&tank, command, conditions->rules)) {
            add_shot(prediction, prediction->newest, projectile_launch(&tank, command));
        }
        tank_drive(&tank, command, conditions->terrain);
    }
    prediction->newest++;
    prediction->history[prediction->newest % HISTORY_TICKS] = (PastTick){command, tank};
}

/* Whether a replay would only work out the same ticks again. Comparing bytes cannot overlook a
 * member, and padding that differs would cost no more than a needless replay. */
static bool was_right(const Prediction *prediction, Tick tick, const Tank *tank,
                      const Conditions *conditions) {
    const Conditions *assumed = &prediction->conditions;
    return prediction->has_snapshot && tick <= prediction->newest &&
           assumed->is_live == conditions->is_live &&
           assumed->terrain.map == conditions->terrain.map &&
           assumed->terrain.destroyed == conditions->terrain.destroyed &&
           memcmp(&assumed->rules, &conditions->rules, sizeof(Rules)) == 0 &&
           memcmp(tank_at(prediction, tick), tank, sizeof(Tank)) == 0;
}

/* Goes back to `tank` at `tick`, and predicts every later tick, and its shot, once more. */
static void replay_from(Prediction *prediction, Tick tick, const Tank *tank) {
    const Tick last = prediction->newest;
    prediction->newest = tick;
    prediction->history[tick % HISTORY_TICKS].tank = *tank;
    prediction->shot_count = 0;
    while (prediction->newest < last) {
        const PastTick *next = &prediction->history[(prediction->newest + 1) % HISTORY_TICKS];
        prediction_advance(prediction, next->command);
    }
}

/* Keeps the tank where it was on the screen, unless it ought to jump. */
static void hide_correction(PoseError *error, const Tank *before, const Tank *after) {
    const Vec gap = vec_sub(before->position, after->position);
    if (before->spawns != after->spawns || vec_length(gap) > PREDICTION_SNAP_DISTANCE) {
        *error = (PoseError){0};
        return;
    }
    error->x += (int64_t)gap.x * ERROR_PARTS;
    error->y += (int64_t)gap.y * ERROR_PARTS;
    error->hull += (int64_t)angle_difference(after->hull, before->hull) * ERROR_PARTS;
}

void prediction_reconcile(Prediction *prediction, const World *world, PlayerId self) {
    const Tank *tank = &world->tanks[self];
    const Conditions conditions = {match_is_live(&world->match), world->match.rules,
                                   world_terrain(world)};
    if (was_right(prediction, world->tick, tank, &conditions)) {
        drop_shots_before(prediction, world->tick);
        return;
    }
    const Tank before = prediction_tank(prediction);
    prediction->conditions = conditions;
    replay_from(prediction, world->tick, tank);
    if (prediction->has_snapshot) {
        hide_correction(&prediction->error, &before, tank_at(prediction, prediction->newest));
    }
    prediction->has_snapshot = true;
}

Tank prediction_tank(const Prediction *prediction) {
    return *tank_at(prediction, prediction->newest);
}

/* DECAY_US / (DECAY_US + t) stands in for exp(-t / DECAY_US). It is near enough for a short frame,
 * and never overshoots in a long one. */
static PoseError decayed(PoseError error, Micros elapsed_us) {
    const Micros whole_us = DECAY_US + elapsed_us;
    return (PoseError){error.x * DECAY_US / whole_us, error.y * DECAY_US / whole_us,
                       error.hull * DECAY_US / whole_us};
}

static int32_t nearest_whole(int64_t parts) {
    const int64_t half = parts < 0 ? -ERROR_PARTS / 2 : ERROR_PARTS / 2;
    return (int32_t)((parts + half) / ERROR_PARTS);
}

static Pose error_pose(PoseError error) {
    return (Pose){.position = {nearest_whole(error.x), nearest_whole(error.y)},
                  .hull = angle_wrap(nearest_whole(error.hull))};
}

bool prediction_draw(Prediction *prediction, GameTime when, Pose *pose) {
    prediction->error = decayed(prediction->error, when - prediction->drawn);
    prediction->drawn = when;

    const Tick previous = prediction->newest - 1;
    const Pose predicted = pose_blend(tank_pose(tank_at(prediction, previous)),
                                      tank_pose(tank_at(prediction, prediction->newest)),
                                      when - tick_time(previous), TICK_US);
    *pose = pose_add(predicted, error_pose(prediction->error));
    return true;
}

uint8_t prediction_shots(const Prediction *prediction, PredictedShot shots[MAX_PREDICTED_SHOTS]) {
    memcpy(shots, prediction->shots, prediction->shot_count * sizeof *shots);
    return prediction->shot_count;
}

/* A slow command keeps the lead long for this time. That is enough to see the range of the jitter,
 * and leaves most of the 4 s for dropping back when the network gets faster. */
#define WINDOW_US SECOND

/* For a command that is slower than any in the window. Only some commands get an input ack. */
#define MARGIN_US (TICK_US / 2)

/* A frame that is longer than this was a hitch, and says nothing about the next. */
#define LONGEST_FRAME_US (50 * MILLISECOND)

/* The clock takes the speed that would close its error in this time, so it eases in. */
#define STEER_US (250 * MILLISECOND)

/* An error beyond this would take seconds to steer away, so the clock jumps. */
#define RESET_US (250 * MILLISECOND)

enum {
    REMEMBERED_TICKS = 2 * PREDICTION_TICKS,

    /* Safely inside the 25% that the header allows. */
    MAX_STEER_PERCENT = 20,
};

typedef struct {
    Tick tick; /* 0 in a slot that has never been used */
    Micros left_us;
    bool has_ack;
    Micros needed_us; /* the offset at which it would have come just in time */
} Departure;

/* An offset is a moment in the game, less the time on this peer's clock. */
struct InputClock {
    Departure departures[REMEMBERED_TICKS]; /* a ring, by tick */
    Micros needed_us; /* the greatest offset that any command in the window needed */
    bool is_running;
    GameTime shown;  /* in the last frame, */
    Micros frame_us; /* which was at this time */
};

InputClock *input_clock_create(GameTime sent, Micros arrived_us, Micros round_trip_us) {
    InputClock *clock = calloc(1, sizeof *clock);
    if (clock != NULL) {
        /* The snapshot is one trip old, and a command has the other trip to make. */
        clock->needed_us = sent - arrived_us + round_trip_us;
    }
    return clock;
}

void input_clock_destroy(InputClock *clock) {
    free(clock);
}

void input_clock_sent(InputClock *clock, Tick tick, Micros now_us) {
    clock->departures[tick % REMEMBERED_TICKS] = (Departure){.tick = tick, .left_us = now_us};
}

static Micros greatest_need_since(const InputClock *clock, Micros start_us) {
    Micros greatest_us = INT64_MIN;
    for (uint32_t i = 0; i < REMEMBERED_TICKS; i++) {
        const Departure *departure = &clock->departures[i];
        if (departure->has_ack && departure->left_us >= start_us) {
            greatest_us = int_max(greatest_us, departure->needed_us);
        }
    }
    return greatest_us;
}

void input_clock_observe(InputClock *clock, InputAck acknowledgement) {
    Departure *departure = &clock->departures[acknowledgement.newest % REMEMBERED_TICKS];
    if (acknowledgement.newest == 0 || departure->tick != acknowledgement.newest ||
        departure->has_ack) {
        return;
    }
    const Micros deadline_us = departure->left_us + acknowledgement.early * TICK_US;
    departure->needed_us = tick_time(departure->tick - 1) - deadline_us;
    departure->has_ack = true;
    clock->needed_us = greatest_need_since(clock, departure->left_us - WINDOW_US);
}

/* How far to move a clock in a frame, if at its normal speed it would end `behind_us` too late. */
static Micros steered_step(Micros elapsed_us, Micros behind_us) {
    if (int_abs(behind_us) > RESET_US) {
        return elapsed_us + behind_us;
    }
    const Micros limit_us = elapsed_us * MAX_STEER_PERCENT / 100;
    const Micros nudge_us = behind_us * int_min(elapsed_us, STEER_US) / STEER_US;
    return elapsed_us + int_clamp(nudge_us, -limit_us, limit_us);
}

GameTime input_clock_advance(InputClock *clock, Micros now_us, Micros extra_us) {
    const Micros elapsed_us = clock->is_running ? now_us - clock->frame_us : TICK_US;
    /* A command that falls due just after a frame has to wait for the next one. */
    const Micros wait_us = int_min(elapsed_us, LONGEST_FRAME_US);
    const GameTime target = now_us + clock->needed_us + wait_us + MARGIN_US + extra_us;
    if (clock->is_running) {
        clock->shown += steered_step(elapsed_us, target - (clock->shown + elapsed_us));
    } else {
        clock->shown = target;
        clock->is_running = true;
    }
    clock->frame_us = now_us;
    return clock->shown;
}
