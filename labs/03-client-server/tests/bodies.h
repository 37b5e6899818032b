/* The two bodies that a payload can have, each as a struct and as the bytes that it becomes. */
#ifndef TESTS_BODIES_H
#define TESTS_BODIES_H

#include "netcode/authority.h"

#include "testing/example.h"

static const CommandBatch the_batch = {
    .count = 2,
    .list =
        {
            {.tick = 70000, .command = {.drive = 4, .turn = -1, .aim = 300}},
            {.tick = 70001,
             .command = {.drive = -2, .aim = 310, .weapon = WEAPON_RAILGUN, .fire = true},
             .view_time = {.when = 69990 * TICK_US + 20000, .from = 69990, .to = 69993}},
        },
};

enum { BATCH_BITS = 158 };

static const Example some_commands = {
    .name = "the commands",
    .size = 20,
    .bytes = {0x00, 0x01, 0x11, 0x70, 0x02, 0x4f, 0x12, 0xc0, 0x0e, 0x01,
              0x36, 0xa0, 0x00, 0x01, 0x11, 0x66, 0x03, 0x01, 0x38, 0x80},
    .fields = {{"first", 32},
               {"count", 8},
               {"list[0].command", 28},
               {"list[1].command", 28},
               {"list[1].view_time", 62}},
};

/* Players 1 and 5. The first has a shell in flight, and the second a grenade. */
enum { SHELL_SLOT = 6, GRENADE_SLOT = 23 };

static const Snapshot the_snapshot = {
    .acknowledgement = {.newest = 70004, .early = -2},
    .world =
        {
            .tick = 70000,
            .match = {.rules = {.map = 2, .teams = true, .score_limit = 10},
                      .phase = PHASE_PLAY,
                      .round = 7,
                      .winner = 3,
                      .timer = 150},
            .destroyed = 0x2000005,
            .pickups = {0, 600, 0, 45, 0, 1},
            .present = 1 << 1 | 1 << 5,
            .tanks[1] = {.position = {4660, 2651},
                         .velocity = {-6, 21},
                         .hull = 3000,
                         .turret = 1025,
                         .health = 100,
                         .weapon = WEAPON_RAILGUN,
                         .reload = 45,
                         .grenades = 5,
                         .slugs = 3,
                         .respawn = 77,
                         .spawns = 201,
                         .shots = 154,
                         .killer = 9,
                         .team = 1,
                         .score = 131},
            .tanks[5] = {.position = {700, 2900},
                         .velocity = {17, -32},
                         .hull = 5,
                         .turret = 4095,
                         .health = 40,
                         .weapon = WEAPON_GRENADE,
                         .grenades = 7,
                         .spawns = 2,
                         .shots = 6,
                         .killer = 1,
                         .ready = true,
                         .score = 3},
            .projectiles[SHELL_SLOT] = {.position = {5000, 2600},
                                        .velocity = {-96, 11},
                                        .kind = PROJECTILE_SHELL,
                                        .shot = 154,
                                        .fuse = 60},
            .projectiles[GRENADE_SLOT] = {.position = {800, 3000},
                                          .velocity = {30, -31},
                                          .kind = PROJECTILE_GRENADE,
                                          .shot = 7,
                                          .fuse = 75},
        },
};

enum { SNAPSHOT_BITS = 617 };

static const Example a_snapshot = {
    .name = "the snapshot",
    .size = 78,
    .bytes = {0x00, 0x01, 0x11, 0x70, 0x00, 0x01, 0x11, 0x74, 0xfe, 0x50, 0x54, 0x0e, 0x64,
              0xb4, 0x00, 0x00, 0x0a, 0x00, 0x4b, 0x00, 0x00, 0x5a, 0x00, 0x00, 0x20, 0x04,
              0x42, 0x46, 0x81, 0x4b, 0x7f, 0x42, 0xb7, 0x70, 0x80, 0x39, 0x2b, 0x6b, 0x9b,
              0x93, 0x35, 0x34, 0x18, 0x15, 0xe0, 0x5a, 0xa0, 0x8f, 0x00, 0x02, 0xff, 0xfa,
              0x84, 0x0e, 0x00, 0x01, 0x03, 0x0a, 0x06, 0x04, 0x2c, 0xd0, 0x9c, 0x40, 0x51,
              0x45, 0x00, 0x5b, 0xc5, 0x81, 0xc0, 0xc8, 0x02, 0xee, 0x07, 0xb8, 0x65, 0x80},
    .fields = {{"tick", 32},
               {"acknowledgement.newest", 32},
               {"acknowledgement.early", 8},
               {"match", 37},
               {"destroyed", 26},
               {"pickups", 60},
               {"present", 16},
               {"tanks[1].position", 32},
               {"tanks[1].velocity to turret", 40},
               {"tanks[1].health", 7},
               {"tanks[1].weapon to score", 51},
               {"tanks[5].position", 32},
               {"tanks[5].velocity to turret", 40},
               {"tanks[5].health to score", 58},
               {"projectile_count", 8},
               {"shell.owner", 4},
               {"shell.kind", 2},
               {"shell.shot", 8},
               {"shell.position", 32},
               {"shell.velocity", 16},
               {"shell.fuse", 7},
               {"grenade.owner", 4},
               {"grenade.kind", 2},
               {"grenade.shot to fuse", 63}},
};

static inline void expect_number(const char *function, const char *name, int64_t got,
                                 int64_t wanted) {
    expect(got == wanted, "%s gave %" PRId64 " for %s. It should be %" PRId64 ".", function, got,
           name, wanted);
}

static inline bool read_snapshot(Example example, Snapshot *snapshot) {
    BitReader reader = bits_reader(example.bytes, example.size);
    return snapshot_read(&reader, snapshot);
}

#endif
