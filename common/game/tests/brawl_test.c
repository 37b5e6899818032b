/* What holds in every tick, whatever legal commands the players give. */
#include "game/tests/arena.h"
#include "testing/expect.h"

#include <inttypes.h>

enum { BRAWL_TICKS = 30 * TICKS_PER_SECOND };

static void expect_nothing_in_a_wall(const World *world) {
    const Terrain terrain = world_terrain(world);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        for (int corner = 0; corner < 4 && players_has(world->present, player); corner++) {
            const Vec offset = {corner < 2 ? TANK_HALF_WIDTH : -TANK_HALF_WIDTH,
                                corner % 2 == 0 ? TANK_HALF_WIDTH : -TANK_HALF_WIDTH};
            expect(!terrain_blocks(terrain, vec_add(world->tanks[player].position, offset)),
                   "tank %u is in a wall of %s at tick %u", player, terrain.map->name, world->tick);
        }
    }
    for (uint32_t slot = 0; slot < MAX_PROJECTILES; slot++) {
        const Projectile *projectile = &world->projectiles[slot];
        expect(projectile->kind == PROJECTILE_NONE ||
                   !terrain_blocks(terrain, projectile->position),
               "a projectile is in a wall of %s at tick %u", terrain.map->name, world->tick);
    }
}

static void expect_free_slots(const World *before, const Events *events) {
    for (uint32_t i = 0; i < events->count; i++) {
        const Event *event = &events->list[i];
        if (event->kind == EVENT_SHOT && event->other != WEAPON_RAILGUN) {
            const uint8_t shot = (uint8_t)(before->tanks[event->player].shots + 1);
            expect(before->projectiles[projectile_slot(event->player, shot)].kind ==
                       PROJECTILE_NONE,
                   "tank %u fired into a slot in use after tick %u", event->player, before->tick);
        }
    }
}

/* So that the brawls cannot pass by being quiet. */
static uint32_t seen[EVENT_VICTORY + 1];

static void expect_the_rules_to_hold(const World *before, const Arena *after) {
    const World *world = &after->world;
    expect_nothing_in_a_wall(world);
    expect_free_slots(before, &after->events);
    expect(world->match.phase != before->match.phase ||
               (before->destroyed & ~world->destroyed) == 0,
           "a crate came back at tick %u", world->tick);
    for (uint32_t i = 0; i < after->events.count; i++) {
        seen[after->events.list[i].kind]++;
    }
}

static void nothing_enters_a_wall_no_slot_is_taken_twice_and_no_crate_comes_back(void **state) {
    (void)state;
    arena_brawls(BRAWL_TICKS, expect_the_rules_to_hold);
    for (int kind = 0; kind <= EVENT_VICTORY; kind++) {
        expect(seen[kind] >= 3, "only %u events of kind %d happened", seen[kind], kind);
    }
}

static void the_longest_fuse_and_then_the_quickest_shots_still_find_free_slots(void **state) {
    (void)state;
    Arena arena = arena_in_a_row((Rules){.endless_ammo = true}, 1);
    arena.world.tanks[0].position = at(1, 8);
    for (int i = 0; i < 300 * 30; i++) {
        const World before = arena.world;
        const uint8_t weapon = before.tanks[0].shots % 9 == 0 ? WEAPON_GRENADE : WEAPON_SHELL;
        arena_fire(&arena, 0, weapon, 0);
        expect_free_slots(&before, &arena.events);
    }
    assert_true(arena.counts[EVENT_SHOT] > UINT8_MAX);
}

static Hash history = HASH_START;

static void add_to_history(const World *before, const Arena *after) {
    (void)before;
    history = hash_number(history, world_hash(&after->world));
}

/* Peers built by different compilers must play the same game. Change this number only with a change
 * to the rules that you meant to make. */
static void long_brawls_give_the_same_worlds_on_every_machine(void **state) {
    (void)state;
    arena_brawls(BRAWL_TICKS, add_to_history);
    expect(history == UINT64_C(0x046e967d1bc7f868), "the hash is now 0x%016" PRIx64, history);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_enters_a_wall_no_slot_is_taken_twice_and_no_crate_comes_back),
        cmocka_unit_test(the_longest_fuse_and_then_the_quickest_shots_still_find_free_slots),
        cmocka_unit_test(long_brawls_give_the_same_worlds_on_every_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
