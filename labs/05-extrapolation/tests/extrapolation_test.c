/* Unit tests for lab 5, on the open range. Its right wall starts at x = 7936, and one crate is
 * left, from x = 256 to 511 at y = 600. Whatever a test knows, it knows as of tick 100. */
#include "netcode/extrapolation.h"

#include "testing/example.h"
#include "testing/poses.h"

enum { KNOWN = 100, WALL_X = 31 * TILE, CRATE = 4 };

#define FRAME_US (SECOND / 30)

typedef struct {
    Reckoner *reckoner;
    Terrain terrain;
    GameTime when;
    Pose drawn;
} Scene;

static int set_up(void **state) {
    Scene *scene = calloc(1, sizeof *scene);
    expect(scene != NULL, "There is no memory for the test.");
    *state = scene;
    *scene = (Scene){.reckoner = reckoner_create(),
                     .terrain = {map_get(MAP_RANGE), ~(1U << CRATE)},
                     .when = tick_time(KNOWN)};
    return scene->reckoner != NULL ? 0 : -1;
}

static int tear_down(void **state) {
    Scene *scene = *state;
    reckoner_destroy(scene->reckoner);
    free(scene);
    return 0;
}

static Projectile shell_at(int32_t x) {
    return (Projectile){{x, 600}, {SHELL_SPEED, 0}, PROJECTILE_SHELL, .shot = 7, .fuse = 40};
}

static Projectile expect_flying(const Scene *scene, Projectile known, GameTime when, int32_t x,
                                const char *story) {
    Projectile drawn = {0};
    expect(reckon_projectile(&known, KNOWN, when, scene->terrain, &drawn),
           "%s. reckon_projectile returned false, but the flight is not over.", story);
    expect_position("reckon_projectile", drawn.position, (Vec){x, 600}, 1, story);
    return drawn;
}

static void expect_ended(const Scene *scene, Projectile known, GameTime when, const char *story) {
    Projectile drawn = {0};
    expect(!reckon_projectile(&known, KNOWN, when, scene->terrain, &drawn),
           "%s. reckon_projectile should return false.", story);
}

/* What track_blend gives when this is its newest sample. */
static Blend dry_at(Tick tick, Vec position, Vec velocity, Angle hull) {
    const Tank tank = {position, velocity, hull, .turret = 700, .health = 100, .spawns = 1};
    const Sample sample = {tick, true, tank.spawns, tank_pose(&tank), .state.tank = tank};
    return (Blend){.pose = sample.pose, .from = sample, .to = tick, .underrun = true};
}

/* What it gives for a tank that stands here from that sample until a much later one. */
static Blend parked_at(Tick tick, Vec position, Angle hull) {
    Blend blend = dry_at(tick, position, (Vec){0}, hull);
    blend.to = tick + 60;
    blend.underrun = false;
    return blend;
}

static void draw_after(Scene *scene, Blend blend, Micros wait_us) {
    scene->when += wait_us;
    scene->drawn = reckoner_draw(scene->reckoner, &blend, scene->when, scene->terrain);
    expect(tank_fits(scene->terrain, scene->drawn.position),
           "reckoner_draw put the tank at (%d, %d), where it does not fit.",
           scene->drawn.position.x, scene->drawn.position.y);
}

static void draw_ticks(Scene *scene, Blend blend, int ticks) {
    draw_after(scene, blend, 0);
    for (int tick = 0; tick < ticks; tick++) {
        draw_after(scene, blend, TICK_US);
    }
}

/* A guess may be a unit out for each tick that it covers, from rounding. */
static void expect_drawn(const Scene *scene, Vec position, int32_t ticks, const char *story) {
    expect_position("reckoner_draw", scene->drawn.position, position, 1 + ticks, story);
}

/* From now on the samples say that the tank stands at `truth`. */
static void expect_smoothed(Scene *scene, Blend truth) {
    const Pose gap = pose_sub(scene->drawn, truth.pose);
    for (Micros since_us = 0; since_us < RECKON_SMOOTHING_US + FRAME_US; since_us += FRAME_US) {
        const Pose before = scene->drawn;
        draw_after(scene, truth, FRAME_US);
        expect_gentle("reckoner_draw", before, scene->drawn, gap);
    }
    const char *story = "A sample showed up a wrong guess 500 ms ago";
    expect_position("reckoner_draw", scene->drawn.position, truth.pose.position, UNSEEN_UNITS,
                    story);
    expect_angle("reckoner_draw", "hull", scene->drawn.hull, truth.pose.hull, UNSEEN_STEPS, story);
}

static void part_1_a_shell_flies_on(void **state) {
    const Projectile drawn =
        expect_flying(*state, shell_at(1000), tick_time(KNOWN + 10), 1960,
                      "A shell left x = 1000 at 96 units a tick, 10 ticks ago");
    expect(drawn.kind == PROJECTILE_SHELL && drawn.shot == 7 && drawn.fuse == 30,
           "Shot 7 was a shell with a fuse of 40. After 10 ticks reckon_projectile gave kind %u, "
           "shot %u and fuse %u. They should be 1, 7 and 30.",
           drawn.kind, drawn.shot, drawn.fuse);
}

static void part_1_a_shell_is_blended_between_ticks(void **state) {
    expect_flying(*state, shell_at(1000), quarters_after(KNOWN + 2, 1), 1216,
                  "A shell left x = 1000 at 96 units a tick, 2.25 ticks ago");
}

static void part_1_a_shell_never_flies_backwards(void **state) {
    expect_flying(*state, shell_at(1000), tick_time(KNOWN) - TICK_US / 2, 1000,
                  "The moment is half a tick before the shell was known");
    expect_flying(*state, shell_at(1000), -SECOND, 1000, "The moment is negative");
}

static void part_1_a_wall_ends_a_shell(void **state) {
    const Projectile shell = shell_at(7900);
    expect_flying(*state, shell, quarters_after(KNOWN, 1), 7924,
                  "A shell left x = 7900 a quarter of a tick ago, and the wall is at 7936");
    expect_flying(*state, shell, quarters_after(KNOWN, 3), 7900,
                  "A shell left x = 7900. The blend, 7972, is inside the wall, so is not used");
    expect_ended(*state, shell, tick_time(KNOWN + 1), "A shell has just flown into the wall");
}

static void part_1_only_a_standing_crate_ends_a_shell(void **state) {
    Scene *scene = *state;
    Projectile shell = shell_at(600);
    shell.velocity.x = -SHELL_SPEED;
    expect_ended(scene, shell, tick_time(KNOWN + 2), "A shell has flown into a crate");
    scene->terrain.destroyed |= 1U << CRATE;
    expect_flying(scene, shell, tick_time(KNOWN + 2), 408,
                  "The crate in the way has been destroyed");
}

static void part_1_a_grenade_bounces(void **state) {
    const Projectile grenade = {{7900, 600}, {GRENADE_SPEED, 0}, PROJECTILE_GRENADE, .fuse = 40};
    expect_flying(*state, grenade, tick_time(KNOWN + 3), 7812,
                  "A grenade at x = 7900 took a tick to bounce, and flew back for two at 44 units");
}

static void part_1_the_fuse_ends_a_flight(void **state) {
    const Projectile shell = shell_at(1000);
    expect_flying(*state, shell, tick_time(KNOWN + 39), 4744,
                  "A fuse of 40 has burnt for 39 ticks");
    expect_ended(*state, shell, tick_time(KNOWN + 40), "A fuse of 40 has burnt for 40 ticks");
    expect_ended(*state, shell, tick_time(UINT32_MAX), "A fuse of 40 has burnt for two years");
}

static void part_2_a_blend_that_is_not_dry_is_drawn_as_it_is(void **state) {
    Scene *scene = *state;
    Blend blend = dry_at(KNOWN, (Vec){2000, 2000}, (Vec){32, 0}, 0);
    blend.pose.position = (Vec){2010, 2020};
    blend.to = KNOWN + 3;
    blend.underrun = false;
    draw_after(scene, blend, 2 * TICK_US);
    expect_drawn(scene, blend.pose.position, 0,
                 "blend.underrun is not set, so there is no need to guess");
}

static void part_2_a_tank_drives_on_while_the_blend_is_dry(void **state) {
    Scene *scene = *state;
    const Blend blend = dry_at(KNOWN, (Vec){2000, 2000}, (Vec){24, -16}, 300);
    const char *story = "A tank left (2000, 2000) at (24, -16) a tick, 4.5 ticks ago";
    draw_ticks(scene, blend, 4);
    draw_after(scene, blend, TICK_US / 2);
    expect_drawn(scene, (Vec){2108, 1928}, 5, story);
    expect_angle("reckoner_draw", "hull", scene->drawn.hull, 300, 0, story);
    expect_angle("reckoner_draw", "turret", scene->drawn.turret, 700, 0, story);
}

static void part_2_a_guess_stops_at_the_cap(void **state) {
    Scene *scene = *state;
    draw_ticks(scene, dry_at(KNOWN, (Vec){2000, 2000}, (Vec){32, 0}, 0), 60);
    expect_drawn(scene, (Vec){2480, 2000}, 15,
                 "A tank left x = 2000 at 32 units a tick, 1 s ago. The cap is 15 ticks");
}

static void part_2_a_guess_stops_at_a_wall(void **state) {
    Scene *scene = *state;
    const Vec touching = {WALL_X - TANK_HALF_WIDTH - 1, 2000};
    draw_ticks(scene, dry_at(KNOWN, (Vec){7600, 2000}, (Vec){32, 0}, 0), 15);
    expect_position("reckoner_draw", scene->drawn.position, touching, TANK_TOP_SPEED,
                    "A tank left x = 7600 at 32 units a tick, and has met the wall");
}

static void part_3_a_wrong_position_is_corrected_bit_by_bit(void **state) {
    Scene *scene = *state;
    draw_ticks(scene, dry_at(KNOWN, (Vec){2000, 2000}, (Vec){32, 0}, 0), 20);
    expect_smoothed(scene, parked_at(KNOWN + 18, (Vec){2100, 2300}, 0));
}

static void part_3_a_wrong_hull_is_corrected_bit_by_bit(void **state) {
    Scene *scene = *state;
    draw_ticks(scene, dry_at(KNOWN, (Vec){2000, 2000}, (Vec){0}, 3900), 20);
    expect_smoothed(scene, parked_at(KNOWN + 18, (Vec){2000, 2000}, 200));
}

static void part_3_a_late_sample_that_is_dry_too_replaces_a_guess(void **state) {
    Scene *scene = *state;
    draw_ticks(scene, dry_at(KNOWN, (Vec){2000, 2000}, (Vec){32, 0}, 0), 20);
    expect_smoothed(scene, dry_at(KNOWN + 9, (Vec){2100, 2000}, (Vec){0}, 0));
}

static void part_3_a_new_life_starts_with_no_gap(void **state) {
    Scene *scene = *state;
    draw_ticks(scene, dry_at(KNOWN, (Vec){2000, 2000}, (Vec){32, 0}, 0), 20);
    draw_after(scene, parked_at(KNOWN + 18, (Vec){2100, 2000}, 0), TICK_US);
    Blend reborn = parked_at(KNOWN + 21, (Vec){2300, 2400}, 0);
    reborn.from.life = reborn.from.state.tank.spawns = 2;
    draw_after(scene, reborn, TICK_US);
    expect_drawn(scene, reborn.pose.position, 0,
                 "The tank respawned while a guess was being smoothed away");
}

static void part_3_smoothing_never_passes_through_a_wall(void **state) {
    Scene *scene = *state;
    const Blend truth = parked_at(KNOWN + 18, (Vec){4500, 1150}, 0);
    scene->terrain.map = map_get(MAP_CROSSROADS); /* a wall covers x = 4096 to 4351 */
    draw_ticks(scene, dry_at(KNOWN, (Vec){3900, 1150}, (Vec){0}, 0), 20);
    draw_ticks(scene, truth, 31);
    expect_position("reckoner_draw", scene->drawn.position, truth.pose.position, UNSEEN_UNITS,
                    "The tank turned up on the far side of a wall 500 ms ago");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(part_1_a_shell_flies_on),
        STORY(part_1_a_shell_is_blended_between_ticks),
        STORY(part_1_a_shell_never_flies_backwards),
        STORY(part_1_a_wall_ends_a_shell),
        STORY(part_1_only_a_standing_crate_ends_a_shell),
        STORY(part_1_a_grenade_bounces),
        STORY(part_1_the_fuse_ends_a_flight),
        STORY(part_2_a_blend_that_is_not_dry_is_drawn_as_it_is),
        STORY(part_2_a_tank_drives_on_while_the_blend_is_dry),
        STORY(part_2_a_guess_stops_at_the_cap),
        STORY(part_2_a_guess_stops_at_a_wall),
        STORY(part_3_a_wrong_position_is_corrected_bit_by_bit),
        STORY(part_3_a_wrong_hull_is_corrected_bit_by_bit),
        STORY(part_3_a_late_sample_that_is_dry_too_replaces_a_guess),
        STORY(part_3_a_new_life_starts_with_no_gap),
        STORY(part_3_smoothing_never_passes_through_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
