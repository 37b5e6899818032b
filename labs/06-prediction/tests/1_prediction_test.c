/* Unit tests for parts 1 to 3 of lab 6. Your tank starts at rest at (2000, 2000), facing right.
 * Driving forwards, it gains 3 units of speed in each tick: it moves by 3, then 6, then 9. */
#include "netcode/prediction.h"

#include "testing/example.h"
#include "testing/poses.h"

enum { SELF = 2, FIRST_TICK = 100 };

static const Command idle = {0};
static const Command forwards = {.drive = STICK_FULL};
static const Command shoot = {.drive = STICK_FULL, .fire = true};

typedef struct {
    Prediction *prediction;
    World world; /* the server's */
    Tank *tank;  /* yours, in that world */
    Tick newest; /* the prediction's */
} Scene;

static void snapshot(Scene *scene, Tick tick) {
    scene->world.tick = tick;
    scene->newest = (Tick)int_max(scene->newest, tick);
    prediction_reconcile(scene->prediction, &scene->world, SELF);
}

static int set_up(void **state) {
    Scene *scene = calloc(1, sizeof *scene);
    expect(scene != NULL, "There is no memory for the test.");
    *state = scene;
    scene->world = world_start((WorldSetup){.rules.map = MAP_RANGE, .skip_lobby = true});
    scene->world.present = players_with(0, SELF);
    scene->tank = &scene->world.tanks[SELF];
    *scene->tank = (Tank){.position = {2000, 2000}, .health = 100, .spawns = 1, .slugs = 1};
    scene->prediction = prediction_create();
    expect(scene->prediction != NULL, "prediction_create returned NULL.");
    snapshot(scene, FIRST_TICK);
    return 0;
}

static int tear_down(void **state) {
    Scene *scene = *state;
    prediction_destroy(scene->prediction);
    free(scene);
    return 0;
}

static void press(Scene *scene, Command command, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        prediction_advance(scene->prediction, command);
        scene->newest++;
    }
}

/* The server plays one tick of your tank. */
static void serve(Scene *scene, Command command) {
    weapon_work(scene->tank, command, scene->world.match.rules);
    tank_drive(scene->tank, command, world_terrain(&scene->world));
}

static void expect_predicted(const Scene *scene, Vec position, const char *story) {
    expect_position("prediction_tank", prediction_tank(scene->prediction).position, position, 0,
                    story);
}

/* Presses the keys for one more tick, and draws the middle of it. */
static Pose frame(Scene *scene, Command command) {
    Pose pose = {0};
    press(scene, command, 1);
    expect(prediction_draw(scene->prediction, quarters_after(scene->newest - 1, 2), &pose),
           "prediction_draw returned false, for a living tank in a match that is live.");
    return pose;
}

/* Stands still for a while, so that there is a picture for a snapshot to upset. */
static Pose stand(Scene *scene) {
    press(scene, idle, 5);
    frame(scene, idle);
    return frame(scene, idle);
}

static PredictedShot expect_shots(const Scene *scene, unsigned wanted, const char *story) {
    PredictedShot shots[MAX_PREDICTED_SHOTS] = {0};
    const unsigned count = prediction_shots(scene->prediction, shots);
    expect(count == wanted, "%s. prediction_shots listed %u shots, and should list %u.", story,
           count, wanted);
    return shots[0];
}

static void part_1_a_command_moves_the_tank_at_once(void **state) {
    Scene *scene = *state;
    expect_predicted(scene, (Vec){2000, 2000}, "There has been one snapshot, and no command");
    press(scene, forwards, 3);
    expect_predicted(scene, (Vec){2018, 2000}, "The tank drove 3 + 6 + 9 units from x = 2000");
}

static void part_1_later_commands_are_played_again_after_a_snapshot(void **state) {
    Scene *scene = *state;
    press(scene, forwards, 3);
    serve(scene, forwards);
    scene->tank->position.y = 2100;
    snapshot(scene, FIRST_TICK + 1);
    expect_predicted(scene, (Vec){2018, 2100},
                     "Ticks 101 to 103 drive by 3, 6 and 9. The snapshot of 101 says (2003, 2100)");
}

static void part_1_a_snapshot_can_overtake_the_prediction(void **state) {
    Scene *scene = *state;
    press(scene, forwards, 3);
    scene->tank->position.x = 3000;
    snapshot(scene, FIRST_TICK + 500);
    press(scene, forwards, 2);
    serve(scene, forwards);
    snapshot(scene, FIRST_TICK + 501);
    expect_predicted(scene, (Vec){3009, 2000},
                     "After the command for tick 103 came the snapshot of 600, at x = 3000. The "
                     "next two commands are for 601 and 602, and drive by 3 and 6");
}

static void part_1_every_command_of_a_full_window_is_remembered(void **state) {
    Scene *scene = *state;
    Tank wanted = *scene->tank;
    for (int tick = 0; tick < PREDICTION_TICKS; tick++) {
        const Command command = {.drive = STICK_FULL, .turn = (int8_t)(tick % 7 - 2)};
        press(scene, command, 1);
        tank_drive(&wanted, command, world_terrain(&scene->world));
        if (tick == 0) {
            serve(scene, command);
        }
    }
    snapshot(scene, FIRST_TICK + 1);
    expect_predicted(scene, wanted.position,
                     "The prediction was 120 ticks ahead, and a snapshot agreed with its first");
}

static void part_1_only_a_living_tank_in_a_live_match_moves(void **state) {
    Scene *scene = *state;
    press(scene, shoot, 5);
    scene->tank->health = 0;
    snapshot(scene, FIRST_TICK + 1);
    expect_predicted(scene, (Vec){2000, 2000}, "The snapshot says that the tank is dead");
    scene->tank->health = 100;
    scene->world.match.phase = PHASE_VICTORY;
    snapshot(scene, FIRST_TICK + 2);
    expect_predicted(scene, (Vec){2000, 2000}, "The snapshot says that the round is over");
}

static void part_1_tanks_drive_in_the_warm_up_but_not_in_the_lobby(void **state) {
    Scene *scene = *state;
    press(scene, forwards, 5);
    scene->world.match.phase = PHASE_LOBBY;
    snapshot(scene, FIRST_TICK + 1);
    expect_predicted(scene, (Vec){2000, 2000}, "The snapshot is of the lobby");
    scene->world.match.phase = PHASE_WARM_UP;
    snapshot(scene, FIRST_TICK + 2);
    expect_predicted(scene, (Vec){2018, 2000},
                     "The snapshot of 102 is of the warm-up. Ticks 103 to 105 drive 3 + 6 + 9");
}

static void part_1_a_snapshot_can_differ_in_more_than_position(void **state) {
    Scene *scene = *state;
    press(scene, idle, 5);
    scene->tank->velocity.x = 20;
    snapshot(scene, FIRST_TICK + 1);
    for (int tick = 0; tick < 4; tick++) {
        serve(scene, idle);
    }
    expect_predicted(scene, scene->tank->position,
                     "A snapshot agreed on the position, but gave the tank a speed of 20");

    *scene->tank = (Tank){.position = {2000, 2000}, .health = 100, .spawns = 1, .slugs = 1};
    snapshot(scene, FIRST_TICK + 2);
    scene->tank->health = 50;
    scene->tank->grenades = 3;
    snapshot(scene, FIRST_TICK + 3);
    const Tank tank = prediction_tank(scene->prediction);
    expect(tank.health == 50 && tank.grenades == 3,
           "A snapshot changed only the health, to 50, and the grenades, to 3. prediction_tank has "
           "%u and %u.",
           tank.health, tank.grenades);
}

static void part_1_the_replay_uses_the_terrain_of_each_snapshot(void **state) {
    Scene *scene = *state;
    const struct {
        uint8_t map;
        CrateSet destroyed;
        const char *story;
    } changes[] = {
        {MAP_YARD, 0, "The map has changed to the yard, where a crate is in the tank's way"},
        {MAP_YARD, UINT32_MAX, "The crate in the tank's way has been destroyed"},
        {MAP_YARD, 0, "The crate in the tank's way is back"},
    };
    press(scene, idle, COUNT_OF(changes));
    press(scene, forwards, 60);
    for (Tick i = 0; i < COUNT_OF(changes); i++) {
        scene->world.match.rules.map = changes[i].map;
        scene->world.destroyed = changes[i].destroyed;
        scene->tank->position.y = 8 * TILE + TILE / 2;
        snapshot(scene, FIRST_TICK + 1 + i);
        Tank wanted = *scene->tank;
        for (int tick = 0; tick < 60; tick++) {
            tank_drive(&wanted, forwards, world_terrain(&scene->world));
        }
        expect_predicted(scene, wanted.position, changes[i].story);
    }
}

static void part_1_the_first_snapshot_is_drawn_with_no_error(void **state) {
    Scene *scene = *state;
    prediction_destroy(scene->prediction);
    scene->prediction = prediction_create();
    expect(scene->prediction != NULL, "prediction_create returned NULL.");
    *scene->tank = (Tank){.position = {500, 500}, .hull = 1000, .health = 100};
    snapshot(scene, FIRST_TICK);
    expect_position("prediction_draw", frame(scene, idle).position, scene->tank->position, 0,
                    "The first snapshot has the tank near (0, 0), and `spawns` is 0");
}

static void part_1_hull_and_turret_are_blended_the_short_way(void **state) {
    Scene *scene = *state;
    scene->tank->hull = FULL_TURN - 10;
    scene->tank->turret = FULL_TURN - 100;
    scene->tank->spawns++;
    snapshot(scene, FIRST_TICK + 1);
    const Command command = {.turn = STICK_FULL, .aim = 100};
    const Pose before = tank_pose(scene->tank);
    serve(scene, command);
    const Pose wanted = pose_blend(before, tank_pose(scene->tank), 1, 2);
    press(scene, command, 1);
    Pose drawn = {0};
    prediction_draw(scene->prediction, quarters_after(FIRST_TICK + 1, 2), &drawn);
    const char *story = "It is half way through a tick in which hull and turret turn past 0";
    expect_angle("prediction_draw", "hull", drawn.hull, wanted.hull, 2, story);
    expect_angle("prediction_draw", "turret", drawn.turret, wanted.turret, 2, story);
}

static void part_1_the_picture_lies_between_the_last_two_ticks(void **state) {
    Scene *scene = *state;
    press(scene, forwards, 3);
    expect_position("prediction_draw", frame(scene, forwards).position, (Vec){2024, 2000}, 1,
                    "It is half way through a tick that goes from x = 2018 to 2030");
}

static void part_2_a_small_error_fades(void **state) {
    Scene *scene = *state;
    Pose drawn = stand(scene);
    const Pose truth = {{2000, 2400}, 3800, 0};
    const Pose gap = pose_sub(drawn, truth);
    tank_set_pose(scene->tank, truth);
    snapshot(scene, FIRST_TICK + 1);
    expect_predicted(scene, truth.position, "An error is hidden in the picture, never in the tank");
    for (Micros since_us = 0; since_us <= PREDICTION_SMOOTHING_US + TICK_US; since_us += TICK_US) {
        const Pose before = drawn;
        drawn = frame(scene, idle);
        expect_gentle("prediction_draw", before, drawn, gap);
        if (scene->newest % 3 == 0) {
            snapshot(scene, scene->newest - 5);
        }
    }
    const char *story = "A snapshot moved the tank 500 ms ago, and all since have agreed with it";
    expect_position("prediction_draw", drawn.position, truth.position, UNSEEN_UNITS, story);
    expect_angle("prediction_draw", "hull", drawn.hull, truth.hull, UNSEEN_STEPS, story);
}

static void part_2_a_large_error_or_a_respawn_is_not_hidden(void **state) {
    Scene *scene = *state;
    stand(scene);
    scene->tank->position.x += PREDICTION_SNAP_DISTANCE + 10;
    snapshot(scene, FIRST_TICK + 1);
    expect_position("prediction_draw", frame(scene, idle).position, scene->tank->position, 1,
                    "A snapshot moved the tank by just over 3 tiles");
    scene->tank->position.y += TILE;
    scene->tank->spawns++;
    snapshot(scene, FIRST_TICK + 2);
    expect_position("prediction_draw", frame(scene, idle).position, scene->tank->position, 1,
                    "The tank has respawned one tile away");
}

static void part_2_an_error_in_the_hull_alone_fades(void **state) {
    Scene *scene = *state;
    const Pose before = stand(scene);
    scene->tank->hull = FULL_TURN - 400;
    snapshot(scene, FIRST_TICK + 1);
    expect_gentle("prediction_draw", before, frame(scene, idle),
                  pose_sub(before, tank_pose(scene->tank)));
}

static void part_2_an_error_of_exactly_the_snap_distance_fades(void **state) {
    Scene *scene = *state;
    const Pose before = stand(scene);
    scene->tank->position.x += PREDICTION_SNAP_DISTANCE;
    snapshot(scene, FIRST_TICK + 1);
    expect_gentle("prediction_draw", before, frame(scene, idle),
                  pose_sub(before, tank_pose(scene->tank)));
}

static void part_2_a_respawn_ends_a_fade_even_when_spawns_wraps(void **state) {
    Scene *scene = *state;
    scene->tank->spawns = UINT8_MAX;
    snapshot(scene, FIRST_TICK + 1);
    stand(scene);
    scene->tank->position.x += TILE;
    snapshot(scene, FIRST_TICK + 2);
    frame(scene, idle);
    scene->tank->position.y += TILE;
    scene->tank->spawns = 0;
    snapshot(scene, FIRST_TICK + 3);
    expect_position("prediction_draw", frame(scene, idle).position, scene->tank->position, 1,
                    "While an error was fading, the tank respawned: `spawns` went from 255 to 0");
}

static void part_3_a_shot_leaves_before_the_tank_moves(void **state) {
    Scene *scene = *state;
    press(scene, forwards, 2);
    press(scene, shoot, 2);
    const char *story = "The tank drove to x = 2009, and the commands for ticks 103 and 104 fire";
    const PredictedShot shot = expect_shots(scene, 1, story);
    expect_position("prediction_shots", shot.projectile.position, (Vec){2009, 2000}, 0, story);
    expect(shot.tick == 102 && shot.projectile.shot == 1,
           "%s. prediction_shots gave `tick` %u and `shot` %u. They should be 102 and 1.", story,
           shot.tick, shot.projectile.shot);
}

static void part_3_a_shot_is_listed_once_until_a_snapshot_has_it(void **state) {
    Scene *scene = *state;
    press(scene, idle, 1);
    press(scene, shoot, 1);
    press(scene, idle, 3);
    snapshot(scene, FIRST_TICK + 1);
    expect_shots(scene, 1, "Tick 102 fires, and was played again after the snapshot of 101");
    serve(scene, shoot);
    snapshot(scene, FIRST_TICK + 2);
    expect_shots(scene, 0, "Tick 102 fires, and its snapshot has come");
}

static void part_3_only_shots_that_will_fly_are_listed(void **state) {
    Scene *scene = *state;
    press(scene, (Command){.fire = true, .weapon = WEAPON_RAILGUN}, 1);
    expect_shots(scene, 0, "The railgun fired, which launches nothing");
    press(scene, shoot, PREDICTION_TICKS - 1);
    expect_shots(scene, 4, "The trigger was held, and shells left at ticks 152, 173, 194 and 215");
    scene->tank->reload = 63;
    snapshot(scene, FIRST_TICK + 1);
    expect_shots(scene, 3, "A snapshot put off the shells, to ticks 165, 186 and 207");
}

static void part_3_a_dead_tank_has_fired_nothing(void **state) {
    Scene *scene = *state;
    press(scene, idle, 2);
    press(scene, shoot, 3);
    expect_shots(scene, 1, "Tick 103 fires");
    scene->tank->health = 0;
    snapshot(scene, FIRST_TICK + 1);
    expect_shots(scene, 0, "Tick 103 fired, but the snapshot of 101 says that the tank is dead");
}

static void part_3_ammunition_follows_the_rules_of_the_snapshot(void **state) {
    Scene *scene = *state;
    press(scene, idle, 2);
    press(scene, (Command){.fire = true, .weapon = WEAPON_GRENADE}, 100);
    expect_shots(scene, 0, "The trigger was held, but the tank has no grenades");
    scene->tank->grenades = 1;
    snapshot(scene, FIRST_TICK + 1);
    expect_shots(scene, 1, "The trigger was held, and a snapshot gave the tank one grenade");
    scene->world.match.rules.endless_ammo = true;
    snapshot(scene, FIRST_TICK + 2);
    expect_shots(scene, 3, "With endless ammunition, grenades left at ticks 103, 144 and 185");
}

static void part_3_a_full_window_of_shots_is_listed_until_a_snapshot_overtakes_it(void **state) {
    Scene *scene = *state;
    press(scene, shoot, 1);
    expect_shots(scene, 1, "The newest command fires");
    press(scene, shoot, PREDICTION_TICKS - 1);
    expect_shots(scene, 6, "The trigger was held for 120 ticks, and a shell left every 21");
    snapshot(scene, FIRST_TICK + 300);
    press(scene, idle, PREDICTION_TICKS);
    expect_shots(scene, 0, "A snapshot came from beyond those shots, and nothing has fired since");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(part_1_a_command_moves_the_tank_at_once),
        STORY(part_1_later_commands_are_played_again_after_a_snapshot),
        STORY(part_1_a_snapshot_can_overtake_the_prediction),
        STORY(part_1_every_command_of_a_full_window_is_remembered),
        STORY(part_1_only_a_living_tank_in_a_live_match_moves),
        STORY(part_1_tanks_drive_in_the_warm_up_but_not_in_the_lobby),
        STORY(part_1_a_snapshot_can_differ_in_more_than_position),
        STORY(part_1_the_replay_uses_the_terrain_of_each_snapshot),
        STORY(part_1_the_first_snapshot_is_drawn_with_no_error),
        STORY(part_1_hull_and_turret_are_blended_the_short_way),
        STORY(part_1_the_picture_lies_between_the_last_two_ticks),
        STORY(part_2_a_small_error_fades),
        STORY(part_2_a_large_error_or_a_respawn_is_not_hidden),
        STORY(part_2_an_error_in_the_hull_alone_fades),
        STORY(part_2_an_error_of_exactly_the_snap_distance_fades),
        STORY(part_2_a_respawn_ends_a_fade_even_when_spawns_wraps),
        STORY(part_3_a_shot_leaves_before_the_tank_moves),
        STORY(part_3_a_shot_is_listed_once_until_a_snapshot_has_it),
        STORY(part_3_only_shots_that_will_fly_are_listed),
        STORY(part_3_a_dead_tank_has_fired_nothing),
        STORY(part_3_ammunition_follows_the_rules_of_the_snapshot),
        STORY(part_3_a_full_window_of_shots_is_listed_until_a_snapshot_overtakes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
