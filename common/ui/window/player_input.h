/* Turns a keyboard and mouse, or a gamepad, into commands. */
#ifndef UI_WINDOW_PLAYER_INPUT_H
#define UI_WINDOW_PLAYER_INPUT_H

#include "game/command.h"
#include "ui/draw/canvas.h"

/* All zeros is touching nothing. */
typedef struct {
    uint32_t held;   /* a bit for each key or button that is down */
    uint32_t tapped; /* and for each that has been since the last command */
    int16_t axes[SDL_CONTROLLER_AXIS_MAX];
    Point mouse;
    bool aims_by_mouse;
    Angle aim;
    uint8_t weapon;
} PlayerInput;

/* Keys go by their place, so W, A, S and D are right on any layout. */
void player_input_handle(PlayerInput *player_input, const SDL_Event *event);

/* Lets go of every key and button. */
void player_input_release(PlayerInput *player_input);

/* `tank` is where the player's own is drawn. */
Command player_input_command(const PlayerInput *player_input, Point tank);

/* Call it when a command has been used. Until then a tap counts, however short it was. */
void player_input_forget_taps(PlayerInput *player_input);

#endif
