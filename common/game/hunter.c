#include "game/hunter.h"

enum { RANGE = 9 * TILE, GRENADE_EVERY_SHOTS = 8 };

Command hunter_aim(Command keys, const View *view, const SeenHorde *horde) {
    const SeenTank *own = view_own_tank(view);
    int32_t nearest = RANGE;
    if (horde->count > 0) {
        keys.drive = STICK_FULL;
        keys.turn = view->self % 2 == 0 ? 1 : -1;
    }
    for (uint16_t i = 0; own != NULL && i < horde->count; i++) {
        const Vec way = vec_sub(horde->list[i].position, own->tank.position);
        if (vec_is_within(way, nearest) && horde->list[i].health > 0 && vec_length(way) < nearest) {
            nearest = vec_length(way);
            keys.aim = vec_angle(way);
            keys.fire = own->tank.reload == 0;
            keys.weapon = own->tank.grenades > 0 && own->tank.shots % GRENADE_EVERY_SHOTS == 0
                              ? WEAPON_GRENADE
                              : WEAPON_SHELL;
        }
    }
    return keys;
}
