#include "ui/window/app.h"

#include <stdio.h>
#include <string.h>

static bool press(const App *app, const char *name, Problem *problem) {
    static const char shift[] = "shift+";
    const bool is_shifted = SDL_strncasecmp(name, shift, strlen(shift)) == 0;
    const char *bare = is_shifted ? name + strlen(shift) : name;
    SDL_Event event = {
        .key = {.type = SDL_KEYDOWN, .keysym.mod = is_shifted ? KMOD_LSHIFT : KMOD_NONE}};
    event.key.keysym.sym = SDL_GetKeyFromName(bare);
    if (SDL_strcasecmp(bare, "enter") == 0) {
        event.key.keysym.sym = SDLK_RETURN;
    } else if (SDL_strcasecmp(bare, "comma") == 0) {
        event.key.keysym.sym = SDLK_COMMA;
    } else if (strcmp(bare, "?") == 0) {
        event.key.keysym.sym = SDLK_F1;
    }
    if (event.key.keysym.sym == SDLK_UNKNOWN) {
        return problem_set(problem, "there is no key called '%s'; give keys as in 6,tab,shift+l",
                           name);
    }
    app->handle(app->state, &event);
    return true;
}

bool app_press(const App *app, const char *keys, Problem *problem) {
    while (*keys != '\0') {
        const size_t length = strcspn(keys, ",");
        char name[32];
        snprintf(name, sizeof name, "%.*s", (int)length, keys);
        if (!press(app, name, problem)) {
            return false;
        }
        keys += length + (keys[length] != '\0');
    }
    return true;
}

bool event_asks_for_help(const SDL_Event *event) {
    return event_key(event) == SDLK_F1 ||
           (event->type == SDL_TEXTINPUT && strcmp(event->text.text, "?") == 0);
}

bool event_drags(const SDL_Event *event, Point *place) {
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        *place = (Point){event->button.x, event->button.y};
        return true;
    }
    if (event->type == SDL_MOUSEMOTION && (event->motion.state & SDL_BUTTON_LMASK) != 0) {
        *place = (Point){event->motion.x, event->motion.y};
        return true;
    }
    return false;
}
