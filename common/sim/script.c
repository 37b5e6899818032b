#include "sim/script.h"

#include <stddef.h>

enum {
    SWEEP_PER_TICK = 23,  /* odd, so the turret visits every angle before it repeats one */
    LOOP_TICKS = 86,      /* one circle at full stick */
    SPRAY_TICKS = 53,     /* longer than any reload */
    SHELL_TAP_TICKS = 31, /* longer than a shell's */
};

static uint32_t beat(const Cue *cue) {
    return tick_at(cue->now_us) + cue->salt % FULL_TURN;
}

Command script_idle(const Cue *cue) {
    (void)cue;
    return (Command){.ready = true};
}

Command script_weave(const Cue *cue) {
    return (Command){
        .drive = STICK_FULL,
        .turn = beat(cue) / LOOP_TICKS % 2 == 0 ? STICK_FULL : -STICK_FULL,
        .aim = angle_wrap((int64_t)beat(cue) * SWEEP_PER_TICK),
        .ready = true,
    };
}

Command script_hold_fire(const Cue *cue) {
    Command command = script_weave(cue);
    command.fire = true;
    return command;
}

Command script_spray(const Cue *cue) {
    Command command = script_weave(cue);
    command.weapon = (uint8_t)((beat(cue) + SPRAY_TICKS / 2) / SPRAY_TICKS % WEAPON_COUNT);
    command.fire = beat(cue) % SPRAY_TICKS == 0;
    return command;
}

static Angle aim_at(const View *view, Vec target) {
    return vec_angle(vec_sub(target, view->tanks[view->self].tank.position));
}

Command script_snipe(const Cue *cue) {
    Command command = script_weave(cue);
    const PlayerId enemy = view_nearest_enemy(cue->view);
    command.weapon = WEAPON_RAILGUN;
    if (enemy != NO_PLAYER) {
        command.aim = aim_at(cue->view, cue->view->tanks[enemy].tank.position);
        command.fire = beat(cue) % SPRAY_TICKS == 0;
    }
    return command;
}

Command script_skirmish(const Cue *cue) {
    const uint32_t phase = beat(cue) % (SPRAY_TICKS + SHELL_TAP_TICKS);
    Command command = script_snipe(cue);
    command.fire = phase == 0 || phase == SPRAY_TICKS;
    command.weapon = phase == SPRAY_TICKS ? WEAPON_SHELL : WEAPON_RAILGUN;
    return command;
}

Command script_shell(const Cue *cue) {
    Command command = script_weave(cue);
    command.fire = beat(cue) % SHELL_TAP_TICKS == 0;
    return command;
}

Command script_break_crates(const Cue *cue) {
    const SeenTank *own = view_own_tank(cue->view);
    const Terrain terrain = view_terrain(cue->view);
    Command command = script_idle(cue);
    int32_t nearest = INT32_MAX;
    for (int32_t crate = 0; own != NULL && crate < MAX_CRATES; crate++) {
        Vec place;
        if (map_find(terrain.map, (char)('a' + crate), &place) &&
            terrain_crate_at(terrain, place) != 0 &&
            vec_distance(place, own->tank.position) < nearest) {
            nearest = vec_distance(place, own->tank.position);
            command.aim = aim_at(cue->view, place);
            command.fire = true;
        }
    }
    return command;
}
