#include "ui/play/chat_input.h"

#include "ui/window/app.h"

#include <string.h>

static bool continues_a_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

bool chat_input_handle(ChatInput *chat_input, const SDL_Event *event) {
    const SDL_Keycode key = event_key(event);
    size_t length = strlen(chat_input->text);
    if (event->type == SDL_TEXTINPUT && length + strlen(event->text.text) < chat_input->room) {
        memcpy(chat_input->text + length, event->text.text, strlen(event->text.text) + 1);
    } else if (key == SDLK_BACKSPACE && length > 0) {
        do {
            length--;
        } while (length > 0 && continues_a_character(chat_input->text[length]));
        chat_input->text[length] = '\0';
    }
    const bool is_entered = key == SDLK_RETURN || key == SDLK_KP_ENTER;
    chat_input->is_open = !is_entered && key != SDLK_ESCAPE;
    return is_entered;
}
