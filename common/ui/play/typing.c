#include "ui/play/typing.h"

#include "ui/window/app.h"

#include <string.h>

static bool continues_a_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

bool typing_handle(Typing *typing, const SDL_Event *event) {
    const SDL_Keycode key = event_key(event);
    size_t length = strlen(typing->text);
    if (event->type == SDL_TEXTINPUT && length + strlen(event->text.text) < typing->room) {
        memcpy(typing->text + length, event->text.text, strlen(event->text.text) + 1);
    } else if (key == SDLK_BACKSPACE && length > 0) {
        do {
            length--;
        } while (length > 0 && continues_a_character(typing->text[length]));
        typing->text[length] = '\0';
    }
    const bool is_entered = key == SDLK_RETURN || key == SDLK_KP_ENTER;
    typing->is_open = !is_entered && key != SDLK_ESCAPE;
    return is_entered;
}
