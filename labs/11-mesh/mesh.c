/* Lab 11: the mesh. The handout is labs/11-mesh/README.md, and the manual of these functions is
 * common/netcode/mesh.h. */
#include "netcode/mesh.h"

#include "base/integers.h"
#include "netcode/protocol.h"

#include <stdlib.h>

struct Mesh {
    uint8_t interval_ticks;
    /* TODO: Add what you need to remember. It starts as zeros. */
};

Mesh *mesh_create(uint8_t interval_ticks) {
    Mesh *mesh = calloc(1, sizeof *mesh);
    if (mesh != NULL) {
        mesh->interval_ticks = interval_ticks;
    }
    return mesh;
}

void mesh_destroy(Mesh *mesh) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        mesh_remove(mesh, player);
    }
    free(mesh);
}

void mesh_add(Mesh *mesh, PlayerId player, Address address) {
    /* TODO: Part 1: make room for another player. */
    (void)mesh;
    (void)player;
    (void)address;
}

void mesh_remove(Mesh *mesh, PlayerId player) {
    /* TODO: Part 1: forget them, and free what they had. */
    (void)mesh;
    (void)player;
}

void mesh_send(Mesh *mesh, const Motion *motion, Outbox *outbox) {
    /* TODO: Part 1: send a MOTION to everyone. */
    (void)mesh;
    (void)motion;
    (void)outbox;
}

void mesh_receive(Mesh *mesh, const Packet *packet) {
    /* TODO: Part 1: keep a MOTION from a player whom the server has named. */
    (void)mesh;
    (void)packet;
}

void mesh_observe(Mesh *mesh, const World *world) {
    /* TODO: Part 3: hold each player's word against the server's. */
    (void)mesh;
    (void)world;
}

void mesh_draw(Mesh *mesh, Micros now_us, GameTime present, View *view,
               ViewTime view_times[MAX_PLAYERS]) {
    /* TODO: Part 1: draw each tank from its MOTION. Part 2: or from the server, if newer. */
    (void)mesh;
    (void)now_us;
    (void)present;
    (void)view;
    (void)view_times;
}
