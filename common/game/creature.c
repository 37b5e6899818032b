#include "game/creature.h"

Vec creature_velocity(const Creature *creature) {
    static const int32_t speeds[ACTION_COUNT][CREATURE_KINDS] = {
        [ACTION_WALK] = {6, 8, 5}, [ACTION_RUN] = {12, 16, 9}};
    const int32_t speed = speeds[creature->action][creature->kind];
    return speed > 0 ? vec_from_angle(creature->heading, speed) : (Vec){0};
}

uint8_t creature_frame(const Creature *creature, Tick tick) {
    const Tick age = tick > creature->since ? tick - creature->since : 0;
    const bool has_ended = creature->action == ACTION_DIE && age >= ANIMATION_FRAMES;
    return (uint8_t)(has_ended ? ANIMATION_FRAMES - 1 : age % ANIMATION_FRAMES);
}

SeenCreature creature_seen(const Creature *creature, uint16_t id, Tick tick) {
    return (SeenCreature){.position = creature->position,
                          .heading = creature->heading,
                          .id = id,
                          .kind = creature->kind,
                          .health = creature->health,
                          .action = creature->action,
                          .frame = creature_frame(creature, tick)};
}
