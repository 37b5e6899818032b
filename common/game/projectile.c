#include "game/projectile.h"

Projectile projectile_launch(const Tank *tank, uint8_t kind, Angle aim) {
    const bool is_shell = kind == PROJECTILE_SHELL;
    return (Projectile){
        .position = tank->position,
        .velocity = vec_from_angle(aim, is_shell ? SHELL_SPEED : GRENADE_SPEED),
        .kind = kind,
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
