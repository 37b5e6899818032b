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

ReferencePrediction reference_predict(const World *world, PlayerId player, const InputLog *presses,
                                      Tick last) {
    ReferencePrediction predicted = {.before = world->tanks[player], .after = world->tanks[player]};
    const bool can_act = match_is_live(&world->match) && world_is_alive(world, player);
    for (Tick tick = world->tick; can_act && tick < last && tick - world->tick < PREDICTION_TICKS;
         tick++) {
        const Command command = command_for(presses, tick + 1);
        predicted.before = predicted.after;
        if (weapon_work(&predicted.after, command, world->match.rules) &&
            command.weapon != WEAPON_RAILGUN && predicted.shot_count < MAX_PREDICTED_SHOTS) {
            predicted.shots[predicted.shot_count++] =
                (PredictedShot){tick, projectile_launch(&predicted.after, command)};
        }
        tank_drive(&predicted.after, command, world_terrain(world));
    }
    return predicted;
}
