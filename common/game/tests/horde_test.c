/* The horde's rules, and what a client may count on when it guesses. */
#include "game/horde.h"

#include "game/tests/arena.h"
#include "testing/expect.h"

#include <string.h>

typedef struct {
    Arena arena;
    Horde horde;
} Hunt;

static Hunt *hunt_start(uint16_t creatures, uint32_t seed) {
    Hunt *hunt = malloc(sizeof *hunt);
    expect(hunt != NULL, "out of memory");
    hunt->arena = arena_start((WorldSetup){.rules.map = MAP_LARGE, .skip_lobby = true}, 1);
    horde_start(&hunt->horde, creatures, seed);
    return hunt;
}

static void hunt_play(Hunt *hunt, int ticks) {
    for (int i = 0; i < ticks; i++) {
        arena_play(&hunt->arena, 1);
        horde_step(&hunt->horde, &hunt->arena.world, &hunt->arena.events);
    }
}

static void a_creature_goes_by_its_velocity_or_turns_at_a_wall(void **state) {
    (void)state;
    Hunt *hunt = hunt_start(100, 1);
    const Terrain large_world = world_terrain(&hunt->arena.world);
    int moves = 0;
    for (int tick = 0; tick < 10 * TICKS_PER_SECOND; tick++) {
        Creature before[100];
        memcpy(before, hunt->horde.creatures, sizeof before);
        hunt_play(hunt, 1);
        for (uint16_t id = 0; id < 100; id++) {
            const Vec guess = vec_add(before[id].position, creature_velocity(&before[id]));
            const Vec wanted = terrain_blocks(large_world, guess) ? before[id].position : guess;
            assert_memory_equal(&hunt->horde.creatures[id].position, &wanted, sizeof wanted);
            moves += wanted.x != before[id].position.x;
        }
    }
    assert_true(moves > 10000);
    free(hunt);
}

static void a_slain_creature_lies_still_and_then_its_number_is_used_again(void **state) {
    (void)state;
    Hunt *hunt = hunt_start(1, 1);
    const Creature *creature = &hunt->horde.creatures[0];
    const Creature alive = *creature;
    Events blast = {0};
    events_add(&blast, (Event){EVENT_BLAST, 0, PROJECTILE_GRENADE, alive.position});
    horde_step(&hunt->horde, &hunt->arena.world, &blast);

    hunt_play(hunt, CORPSE_TICKS - 1);
    assert_int_equal(creature->action, ACTION_DIE);
    assert_int_equal(creature->position.x, alive.position.x);
    assert_int_equal(creature_frame(creature, hunt->arena.world.tick), ANIMATION_FRAMES - 1);
    hunt_play(hunt, TICKS_PER_SECOND);
    assert_int_equal(creature->life, alive.life + 1);
    assert_true(creature->health > 0);
    free(hunt);
}

static void a_creature_runs_at_a_tank_and_bites_it(void **state) {
    (void)state;
    Hunt *hunt = hunt_start(1, 1);
    Tank *tank = &hunt->arena.world.tanks[0];
    const uint8_t health = tank->health;
    hunt->horde.creatures[0].position = vec_add(tank->position, (Vec){2 * TILE, 0});
    hunt_play(hunt, 5 * TICKS_PER_SECOND);
    assert_int_equal(hunt->horde.creatures[0].action, ACTION_BITE);
    assert_int_in_range(health - tank->health, 1, 5);
    free(hunt);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_creature_goes_by_its_velocity_or_turns_at_a_wall),
        cmocka_unit_test(a_slain_creature_lies_still_and_then_its_number_is_used_again),
        cmocka_unit_test(a_creature_runs_at_a_tank_and_bites_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
