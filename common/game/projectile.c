#include "game/projectile.h"

Projectile projectile_launch(const Tank *tank, Command command) {
    if (command.weapon == WEAPON_RAILGUN) {
        return (Projectile){0};
    }
    const bool is_shell = command.weapon == WEAPON_SHELL;
    return (Projectile){
        .position = tank->position,
        .velocity = vec_from_angle(command.aim, is_shell ? SHELL_SPEED : GRENADE_SPEED),
        .kind = is_shell ? PROJECTILE_SHELL : PROJECTILE_GRENADE,
        .shot = tank->shots,
        .fuse = is_shell ? SHELL_TICKS : GRENADE_TICKS,
    };
}

static void bounce(Projectile *grenade, Terrain terrain) {
    Vec *at = &grenade->position;
    Vec *velocity = &grenade->velocity;
    if (terrain_blocks(terrain, (Vec){at->x + velocity->x, at->y})) {
        velocity->x = -velocity->x;
    } else {
        at->x += velocity->x;
    }
    if (terrain_blocks(terrain, (Vec){at->x, at->y + velocity->y})) {
        velocity->y = -velocity->y;
    } else {
        at->y += velocity->y;
    }
}

bool projectile_fly(Projectile *projectile, Terrain terrain) {
    if (projectile->kind == PROJECTILE_GRENADE) {
        bounce(projectile, terrain);
    } else {
        projectile->position = vec_add(projectile->position, projectile->velocity);
    }
    if (projectile->fuse > 0) {
        projectile->fuse--;
    }
    return projectile->fuse > 0 && !terrain_blocks(terrain, projectile->position);
}
