/* A line of chat, while it is being typed. */
#ifndef UI_PLAY_CHAT_INPUT_H
#define UI_PLAY_CHAT_INPUT_H

#include "netcode/message.h"

#include <SDL.h>

/* All zeros is closed. */
typedef struct {
    bool is_open;
    size_t room; /* in `text`, with the zero byte */
    char text[MESSAGE_TEXT_BYTES];
} ChatInput;

/* For one that is open. Enter closes it and returns true; Escape just closes it. The text is
 * always whole UTF-8 characters, and what does not fit is left out. */
bool chat_input_handle(ChatInput *chat_input, const SDL_Event *event);

#endif
