#include "game/command.h"

#include "base/integers.h"
#include "game/map.h"

bool command_is_legal(Command command) {
    return int_abs(command.drive) <= STICK_FULL && int_abs(command.turn) <= STICK_FULL &&
           command.aim < FULL_TURN && command.weapon < WEAPON_COUNT && command.team <= 1 &&
           command.map <= MAP_COUNT;
}

Command command_held(Command command) {
    command.fire = false;
    return command;
}

bool command_equal(Command a, Command b) {
    return a.drive == b.drive && a.turn == b.turn && a.aim == b.aim && a.weapon == b.weapon &&
           a.fire == b.fire && a.ready == b.ready && a.team == b.team && a.map == b.map;
}
