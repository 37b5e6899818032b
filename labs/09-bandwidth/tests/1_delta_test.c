/* Unit tests for parts 1 and 2 of lab 9. They never look inside a body: they give it to your
 * decoder. Snapshots count from 0, and are 3 ticks apart. Their payloads' numbers soon wrap. */
#include "netcode/delta.h"

#include "base/integers.h"
#include "game/step.h"
#include "testing/example.h"

enum { SELF = 2, OTHER = 5, PLAYERS = 8, FIRST_SEQUENCE = 65523, MAX_SENT = 160 };

typedef struct {
    Encoder *encoder;
    Decoder *decoder;
    World world;
    int sent;
    World truths[MAX_SENT];
    size_t bits[MAX_SENT];
    uint8_t bodies[MAX_SENT][PACKET_MAX_BYTES];
} Scene;

static int set_up(void **state) {
    Scene *scene = calloc(1, sizeof *scene);
    expect(scene != NULL, "There is no memory for the test.");
    *state = scene;
    scene->encoder = encoder_create(SELF);
    scene->decoder = decoder_create(SELF);
    scene->world = world_start((WorldSetup){.rules.map = MAP_RANGE, .skip_lobby = true});
    world_step(&scene->world, &(TickInput){.present = players_first(PLAYERS)}, &(Events){0});
    return scene->encoder != NULL && scene->decoder != NULL ? 0 : -1;
}

static int tear_down(void **state) {
    Scene *scene = *state;
    encoder_destroy(scene->encoder);
    decoder_destroy(scene->decoder);
    free(scene);
    return 0;
}

/* Plays the ticks up to the next snapshot. Every tank weaves, and swings its turret. */
static void weave(Scene *scene, PlayerSet present, bool fire) {
    TickInput input = {.present = present};
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const int8_t turn = (scene->sent + 3 * id) % 20 < 12 ? STICK_FULL : -STICK_FULL;
        const Angle aim = angle_wrap(37 * scene->sent + 500 * id);
        input.commands[id] = (Command){STICK_FULL, turn, aim, .weapon = id % 2, .fire = fire};
    }
    for (int i = 0; i < 3; i++) {
        world_step(&scene->world, &input, &(Events){0});
    }
}

/* Writes the world as the next snapshot, and returns its number. */
static int send_one(Scene *scene) {
    const int number = scene->sent++;
    scene->world.tick = 4 + 3 * (Tick)number;
    scene->truths[number] = scene->world;
    BitWriter writer = bits_writer(scene->bodies[number], PACKET_MAX_BYTES);
    const uint16_t sequence = (uint16_t)(FIRST_SEQUENCE + number);
    expect(encoder_write(scene->encoder, sequence, &scene->world, &writer),
           "encoder_write returned false. It should write the world, and return true.");
    scene->bits[number] = writer.position;
    return number;
}

static void report(Scene *scene, int number, bool delivered) {
    encoder_report(scene->encoder, (Report){(uint16_t)(FIRST_SEQUENCE + number), delivered});
}

static void expect_near(const char *story, const char *name, int64_t error, int slack) {
    expect(int_abs(error) <= slack,
           "%s, decoder_read gave `%s` out by %" PRId64 ". delta.h allows %d.", story, name, error,
           slack);
}

/* Compares a member of `got` and `wanted`. It is a macro so that the message can name that. */
#define EXPECT_NEAR(member, slack)                                                                 \
    expect_near(story, #member, (int64_t)got->member - wanted->member, slack)

static void expect_tank(const char *story, const Tank *got, const Tank *wanted, bool is_own) {
    EXPECT_NEAR(position.x, is_own ? 0 : ROUGH_POSITION);
    EXPECT_NEAR(position.y, is_own ? 0 : ROUGH_POSITION);
    EXPECT_NEAR(velocity.x, is_own ? 0 : ROUGH_VELOCITY);
    EXPECT_NEAR(velocity.y, is_own ? 0 : ROUGH_VELOCITY);
    expect_near(story, "hull", angle_difference(wanted->hull, got->hull), is_own ? 0 : ROUGH_HULL);
    expect_near(story, "turret", angle_difference(wanted->turret, got->turret),
                is_own ? 0 : ROUGH_TURRET);
    EXPECT_NEAR(health, 0);
    EXPECT_NEAR(weapon, 0);
    EXPECT_NEAR(spawns, 0);
    EXPECT_NEAR(shots, 0);
    EXPECT_NEAR(team, 0);
    EXPECT_NEAR(ready, 0);
    EXPECT_NEAR(score, 0);
    if (is_own) {
        EXPECT_NEAR(reload, 0);
        EXPECT_NEAR(grenades, 0);
        EXPECT_NEAR(slugs, 0);
        EXPECT_NEAR(respawn, 0);
        EXPECT_NEAR(killer, 0);
    }
}

static void expect_projectile(const char *story, const Projectile *got, const Projectile *wanted) {
    EXPECT_NEAR(kind, 0);
    if (wanted->kind != PROJECTILE_NONE) {
        EXPECT_NEAR(position.x, 0);
        EXPECT_NEAR(position.y, 0);
        EXPECT_NEAR(velocity.x, 0);
        EXPECT_NEAR(velocity.y, 0);
        EXPECT_NEAR(shot, 0);
        EXPECT_NEAR(fuse, 0);
    }
}

static void expect_world(const char *story, const World *got, const World *wanted) {
    expect(fields_difference(match_fields, &got->match, &wanted->match) == NULL,
           "%s, decoder_read gave another `match` than was written. It must be exact.", story);
    EXPECT_NEAR(present, 0);
    EXPECT_NEAR(destroyed, 0);
    for (int i = 0; i < MAX_PICKUPS; i++) {
        expect((got->pickups[i] == 0) == (wanted->pickups[i] == 0),
               "%s, pick-up %d has the timer %u, and was read as %u. Both or neither must be 0.",
               story, i, wanted->pickups[i], got->pickups[i]);
    }
    Problem place;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (players_has(wanted->present, id)) {
            problem_set(&place, "%s, for %stank %u", story, id == SELF ? "your own " : "", id);
            expect_tank(place.text, &got->tanks[id], &wanted->tanks[id], id == SELF);
        }
    }
    for (int slot = 0; slot < MAX_PROJECTILES; slot++) {
        problem_set(&place, "%s, for the projectile in slot %d", story, slot);
        expect_projectile(place.text, &got->projectiles[slot], &wanted->projectiles[slot]);
    }
}

/* Gives a snapshot to the decoder, with more bytes after it, as the creatures would be. */
static void deliver(Scene *scene, int number, const char *story) {
    World world = {.tick = scene->truths[number].tick};
    BitReader reader = bits_reader(scene->bodies[number], PACKET_MAX_BYTES);
    Problem place;
    problem_set(&place, "%s. In snapshot %d", story, number);
    expect(decoder_read(scene->decoder, (uint16_t)(FIRST_SEQUENCE + number), &reader, &world),
           "%s, decoder_read returned false. Every payload must decode.", place.text);
    expect(reader.position == scene->bits[number],
           "%s, decoder_read read %zu bits. It should read just the %zu that were written.",
           place.text, reader.position, scene->bits[number]);
    expect_world(place.text, &world, &scene->truths[number]);
}

/* Sends a snapshot that arrives, and is reported at once. Returns its size in bytes. */
static size_t round_trip(Scene *scene, const char *story) {
    const int number = send_one(scene);
    deliver(scene, number, story);
    report(scene, number, true);
    return (scene->bits[number] + 7) / 8;
}

static void part_1_your_own_tank_and_the_match_are_exact(void **state) {
    Scene *scene = *state;
    scene->world.tanks[SELF] = example_tank;
    scene->world.match = (Match){{MAP_FORTRESS, true, true, 200}, PHASE_VICTORY, 131, 1, 239};
    scene->world.destroyed = 1U << (MAX_CRATES - 1) | 1U;
    scene->world.pickups[0] = 1;
    scene->world.pickups[MAX_PICKUPS - 1] = 512;
    round_trip(scene, "The world has many large numbers");
}

static void part_1_another_tank_is_rough_but_not_too_rough(void **state) {
    Scene *scene = *state;
    Tank *tank = &scene->world.tanks[OTHER];
    *tank = example_tank;
    scene->world.match.rules.map = MAP_LARGE;
    for (int i = 0; i <= 2 * TANK_TOP_SPEED; i++) {
        tank->position = (Vec){400 + 499 * i, 24000 - 367 * i};
        tank->velocity = (Vec){i - TANK_TOP_SPEED, TANK_TOP_SPEED - i};
        tank->hull = angle_wrap(-65 * i - 1);
        tank->turret = angle_wrap(63 * i - 1);
        round_trip(scene, "Tank 5 jumps across the large map, at many angles and speeds");
    }
}

static void part_1_a_body_is_small(void **state) {
    Scene *scene = *state;
    size_t bytes = 0;
    for (int i = 0; i < 40; i++) {
        weave(scene, players_first(PLAYERS), false);
        bytes += round_trip(scene, "The tanks weave");
    }
    expect(
        bytes <= 40 * (12 * PLAYERS + 16),
        "With 8 tanks weaving, the mean body is %.1f bytes. It may be 112: 12 a tank, and 16 more.",
        (double)bytes / 40);
}

static void part_1_a_body_that_is_cut_short_is_refused(void **state) {
    Scene *scene = *state;
    send_one(scene);
    BitReader reader = bits_reader(scene->bodies[0], (scene->bits[0] - 1) / 8);
    expect(!decoder_read(scene->decoder, FIRST_SEQUENCE, &reader, &(World){.tick = 4}),
           "The body lacks its last byte, so the bits run out. decoder_read should return false.");
}

static void part_2_idle_tanks_are_cheap(void **state) {
    Scene *scene = *state;
    size_t bytes = 0;
    for (int i = 0; i < 100; i++) {
        bytes += round_trip(scene, "Nothing moves");
    }
    expect(bytes <= 100 * (2 * PLAYERS + 8),
           "With 8 idle tanks, the mean body is %.1f bytes. It may be 24: 2 a tank, and 8 more.",
           (double)bytes / 100);
}

static void part_2_the_handouts_example(void **state) {
    Scene *scene = *state;
    while (scene->sent < 10) {
        report(scene, send_one(scene), false);
    }
    for (int number = 10; number <= 15; number++) {
        scene->world.tanks[OTHER].position.x = 4003 + 96 * (number - 10);
        send_one(scene);
        if (number != 11 && number != 13) {
            deliver(scene, number, "Snapshots 0 to 9, 11 and 13 are lost, and acks come two late");
        }
        if (number == 12 || number == 14) {
            report(scene, number - 2, true);
        }
    }
}

static void part_2_rounding_does_not_add_up(void **state) {
    Scene *scene = *state;
    for (int i = 0; i < 40; i++) {
        scene->world.tanks[OTHER].position.x += 3;
        scene->world.tanks[OTHER].turret = angle_wrap(-20 * i);
        round_trip(scene, "Tank 5 creeps, by less than half a step in each snapshot");
    }
}

static void part_2_tanks_and_shells_come_and_go(void **state) {
    Scene *scene = *state;
    const PlayerSet rosters[] = {0x00ff, 0x00df, 0x80df, 0xffff, 0x0004};
    for (int i = 0; i < 100; i++) {
        weave(scene, rosters[i / 20], true);
        round_trip(scene, "All fire, and in each 20th snapshot players join or leave");
    }
}

static void part_2_acks_may_stop_for_seconds(void **state) {
    Scene *scene = *state;
    for (int number = 0; number < MAX_SENT; number++) {
        weave(scene, players_first(PLAYERS), true);
        deliver(scene, send_one(scene), "All arrive, but 20 to 119 are reported lost, 2 s late");
        if (number < 20 || number >= 120) {
            report(scene, number, true);
        }
        if (number >= 60) {
            report(scene, number - 40, false);
        }
    }
}

static void part_2_a_payload_that_is_overtaken_still_decodes(void **state) {
    Scene *scene = *state;
    for (int number = 0; number < 70; number++) {
        weave(scene, players_first(PLAYERS), true);
        send_one(scene);
        if (number != 20) {
            deliver(scene, number, "Acks come 9 late, and snapshot 20 is held up until after 52");
        }
        if (number == 20 + ACK_BITS) {
            deliver(scene, 20, "This one comes after the 32 that followed it");
            report(scene, 20, true);
        }
        if (number >= 9 && number - 9 != 20) {
            report(scene, number - 9, true);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(part_1_your_own_tank_and_the_match_are_exact),
        STORY(part_1_another_tank_is_rough_but_not_too_rough),
        STORY(part_1_a_body_is_small),
        STORY(part_1_a_body_that_is_cut_short_is_refused),
        STORY(part_2_idle_tanks_are_cheap),
        STORY(part_2_the_handouts_example),
        STORY(part_2_rounding_does_not_add_up),
        STORY(part_2_tanks_and_shells_come_and_go),
        STORY(part_2_acks_may_stop_for_seconds),
        STORY(part_2_a_payload_that_is_overtaken_still_decodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
