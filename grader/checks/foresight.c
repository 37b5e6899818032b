#include "grader/checks/foresight.h"

#include <stddef.h>

/* A tick that the client left out has the keys of the last press, held. */
static Command command_for(const Presses *presses, Tick tick) {
    for (Tick back = 0; back < tick && back < MEMORY_TICKS; back++) {
        const Press *press = presses_at(presses, tick - back);
        if (press != NULL) {
            return back == 0 ? press->command : command_held(press->command);
        }
    }
    return (Command){0};
}

Foresight foresee(const World *world, PlayerId player, const Presses *presses, Tick last) {
    Foresight sight = {.before = world->tanks[player], .after = world->tanks[player]};
    const bool can_act = match_is_live(&world->match) && world_is_alive(world, player);
    for (Tick tick = world->tick; can_act && tick < last && tick - world->tick < PREDICTION_TICKS;
         tick++) {
        const Command command = command_for(presses, tick + 1);
        sight.before = sight.after;
        if (weapon_work(&sight.after, command, world->match.rules) &&
            command.weapon != WEAPON_RAILGUN && sight.shot_count < MAX_PREDICTED_SHOTS) {
            sight.shots[sight.shot_count++] =
                (PredictedShot){tick, projectile_launch(&sight.after, command)};
        }
        tank_drive(&sight.after, command, world_terrain(world));
    }
    return sight;
}
