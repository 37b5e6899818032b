#include "ui/window/hands.h"

#include "base/integers.h"
#include "ui/draw/camera.h"

/* Two things do each, and either can be let go while the other is held. */
enum { FORWARD = 3 << 0, BACK = 3 << 2, LEFT = 3 << 4, RIGHT = 3 << 6, FIRE = 3 << 8 };

/* A stick at rest is seldom quite in the middle. */
enum { AXIS_FULL = 32767, DEAD_ZONE = AXIS_FULL / 5 };

/* Key N here has bit N. The mouse's button has the bit after the last. */
static const SDL_Scancode scancodes[] = {SDL_SCANCODE_W,    SDL_SCANCODE_UP,    SDL_SCANCODE_S,
                                         SDL_SCANCODE_DOWN, SDL_SCANCODE_A,     SDL_SCANCODE_LEFT,
                                         SDL_SCANCODE_D,    SDL_SCANCODE_RIGHT, SDL_SCANCODE_SPACE};
enum { CLICK = 1 << COUNT_OF(scancodes) };

static uint32_t control_of(SDL_Scancode key) {
    for (size_t i = 0; i < COUNT_OF(scancodes); i++) {
        if (scancodes[i] == key) {
            return UINT32_C(1) << i;
        }
    }
    return 0;
}

static void set_control(Hands *hands, uint32_t control, bool is_down) {
    hands->held = is_down ? hands->held | control : hands->held & ~control;
    hands->tapped |= is_down ? control : 0;
}

static void change_weapon(Hands *hands, int by) {
    hands->weapon = (uint8_t)((hands->weapon + WEAPON_COUNT + by) % WEAPON_COUNT);
}

static void move_axis(Hands *hands, uint8_t axis, int16_t value) {
    if (axis >= SDL_CONTROLLER_AXIS_MAX) {
        return;
    }
    hands->axes[axis] = value;
    const Point stick = {hands->axes[SDL_CONTROLLER_AXIS_RIGHTX],
                         hands->axes[SDL_CONTROLLER_AXIS_RIGHTY]};
    if (hypot(stick.x, stick.y) > 2 * DEAD_ZONE) {
        hands->aim = angle_between((Point){0, 0}, stick);
        hands->aims_by_mouse = false;
    }
}

void hands_handle(Hands *hands, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        const SDL_Scancode key = event->key.keysym.scancode;
        set_control(hands, control_of(key), event->type == SDL_KEYDOWN);
        if (event->type == SDL_KEYDOWN && key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_3) {
            hands->weapon = (uint8_t)(key - SDL_SCANCODE_1);
        }
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        set_control(hands, event->button.button == SDL_BUTTON_LEFT ? CLICK : 0,
                    event->type == SDL_MOUSEBUTTONDOWN);
    } else if (event->type == SDL_MOUSEMOTION) {
        hands->mouse = (Point){event->motion.x, event->motion.y};
        hands->aims_by_mouse = true;
    } else if (event->type == SDL_MOUSEWHEEL) {
        change_weapon(hands, (int)int_clamp(-event->wheel.y, -1, 1));
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        move_axis(hands, event->caxis.axis, event->caxis.value);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        change_weapon(hands, (event->cbutton.button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) -
                                 (event->cbutton.button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER));
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_zeroa(hands->axes);
    }
}

void hands_release(Hands *hands) {
    hands->held = 0;
    hands->tapped = 0;
}

static int8_t push(uint32_t down, uint32_t less, uint32_t more, int32_t axis) {
    const int32_t keys = STICK_FULL * (((down & more) != 0) - ((down & less) != 0));
    const int32_t stick = int_abs(axis) > DEAD_ZONE ? axis * (STICK_FULL + 1) / AXIS_FULL : 0;
    return (int8_t)int_clamp(keys + stick, -STICK_FULL, STICK_FULL);
}

Command hands_command(const Hands *hands, Point tank) {
    const uint32_t down = hands->held | hands->tapped;
    return (Command){
        .drive = push(down, BACK, FORWARD, -hands->axes[SDL_CONTROLLER_AXIS_LEFTY]),
        .turn = push(down, LEFT, RIGHT, hands->axes[SDL_CONTROLLER_AXIS_LEFTX]),
        .aim = hands->aims_by_mouse ? angle_between(tank, hands->mouse) : hands->aim,
        .weapon = hands->weapon,
        .fire = (down & FIRE) != 0 || hands->axes[SDL_CONTROLLER_AXIS_TRIGGERRIGHT] > 2 * DEAD_ZONE,
    };
}

void hands_forget_taps(Hands *hands) {
    hands->tapped = 0;
}
