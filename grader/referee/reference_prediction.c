#include "grader/referee/reference_prediction.h"

#include <stddef.h>

/* A tick that the client left out has the keys of the last press, held. */
static Command command_for(const InputLog *presses, Tick tick) {
    for (Tick back = 0; back < tick && back < MEMORY_TICKS; back++) {
        const LoggedInput *press = input_log_at(presses, tick - back);
        if (press != NULL) {
            return back == 0 ? press->command : command_held(press->command);
        }
    }
    return (Command){0};
}

ReferencePrediction foresee(const World *world, PlayerId player, const InputLog *presses,
                            Tick last) {
    ReferencePrediction view_time = {.before = world->tanks[player], .after = world->tanks[player]};
    const bool can_act = match_is_live(&world->match) && world_is_alive(world, player);
    for (Tick tick = world->tick; can_act && tick < last && tick - world->tick < PREDICTION_TICKS;
         tick++) {
        const Command command = command_for(presses, tick + 1);
        view_time.before = view_time.after;
        if (weapon_work(&view_time.after, command, world->match.rules) &&
            command.weapon != WEAPON_RAILGUN && view_time.shot_count < MAX_PREDICTED_SHOTS) {
            view_time.shots[view_time.shot_count++] =
                (PredictedShot){tick, projectile_launch(&view_time.after, command)};
        }
        tank_drive(&view_time.after, command, world_terrain(world));
    }
    return view_time;
}
