/* Keys, the mouse and a gamepad become commands, and typing becomes text. */
#include "testing/expect.h"
#include "ui/play/chat_input.h"
#include "ui/window/player_input.h"

#include <string.h>

static const Point tank = {100, 100};

static void key(PlayerInput *player_input, Uint32 type, SDL_Scancode code) {
    player_input_handle(player_input, &(SDL_Event){.key = {.type = type, .keysym.scancode = code}});
}

static void a_tap_between_two_frames_counts_once(void **state) {
    (void)state;
    PlayerInput player_input = {0};
    key(&player_input, SDL_KEYDOWN, SDL_SCANCODE_W);
    key(&player_input, SDL_KEYDOWN, SDL_SCANCODE_UP);
    key(&player_input, SDL_KEYUP, SDL_SCANCODE_UP);
    key(&player_input, SDL_KEYDOWN, SDL_SCANCODE_3);
    key(&player_input, SDL_KEYDOWN, SDL_SCANCODE_SPACE);
    key(&player_input, SDL_KEYUP, SDL_SCANCODE_SPACE);
    player_input_handle(&player_input,
                        &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 100, .y = 300}});
    Command wanted = {
        .drive = STICK_FULL, .aim = QUARTER_TURN, .weapon = WEAPON_RAILGUN, .fire = true};
    assert_true(command_equal(player_input_command(&player_input, tank), wanted));
    player_input_forget_taps(&player_input);
    assert_true(command_equal(player_input_command(&player_input, tank), command_held(wanted)));
}

static Command pushed(PlayerInput *player_input, SDL_Joystick *pad, int axis, Sint16 value) {
    SDL_Event event;
    SDL_JoystickSetVirtualAxis(pad, axis, value);
    while (SDL_PollEvent(&event)) {
        player_input_handle(player_input, &event);
    }
    assert_true(command_is_legal(player_input_command(player_input, tank)));
    return player_input_command(player_input, tank);
}

static void a_gamepad_drives_aims_and_fires(void **state) {
    (void)state;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    SDL_GameController *controller = SDL_GameControllerOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    expect(controller != NULL, "%s", SDL_GetError());
    SDL_Joystick *pad = SDL_GameControllerGetJoystick(controller);
    PlayerInput player_input = {0};
    assert_false(pushed(&player_input, pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN).fire);
    assert_int_equal(pushed(&player_input, pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN).drive,
                     STICK_FULL);
    assert_int_equal(pushed(&player_input, pad, SDL_CONTROLLER_AXIS_LEFTY, 3000).drive, 0);
    assert_int_equal(pushed(&player_input, pad, SDL_CONTROLLER_AXIS_LEFTX, INT16_MAX / 2).turn,
                     STICK_FULL / 2);
    assert_int_equal(pushed(&player_input, pad, SDL_CONTROLLER_AXIS_RIGHTX, INT16_MIN).aim,
                     HALF_TURN);
    assert_int_equal(pushed(&player_input, pad, SDL_CONTROLLER_AXIS_RIGHTX, 0).aim, HALF_TURN);
    assert_true(pushed(&player_input, pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MAX).fire);
    SDL_Quit();
}

static void typing_keeps_to_whole_characters(void **state) {
    (void)state;
    ChatInput chat_input = {.is_open = true, .room = MESSAGE_TEXT_BYTES};
    for (int i = 0; i < MESSAGE_TEXT_BYTES; i++) {
        assert_false(chat_input_handle(&chat_input,
                                       &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "é"}}));
    }
    assert_int_equal(strlen(chat_input.text), MESSAGE_TEXT_BYTES - 2);
    chat_input_handle(&chat_input,
                      &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_BACKSPACE}});
    assert_int_equal(strlen(chat_input.text), MESSAGE_TEXT_BYTES - 4);
    assert_true(chat_input_handle(
        &chat_input, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_RETURN}}));
    assert_false(chat_input.is_open);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_between_two_frames_counts_once),
        cmocka_unit_test(a_gamepad_drives_aims_and_fires),
        cmocka_unit_test(typing_keeps_to_whole_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
