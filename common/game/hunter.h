/* How a bot fights the horde. Like all of a bot, it knows only what its screen shows. */
#ifndef GAME_HUNTER_H
#define GAME_HUNTER_H

#include "game/creature.h"
#include "game/view.h"

/* With creatures on the screen, changes `keys` to drive in a wide circle and shoot the nearest. */
Command hunter_aim(Command keys, const View *view, const SeenHorde *horde);

#endif
