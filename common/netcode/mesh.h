/* Lab 11: each client tells the others where its tank is, without going through the server.
 *
 * All of stage 8 goes on as before: commands go to the server, which decides everything, and
 * snapshots and events come back. The mesh only lets a screen draw another tank sooner. Every
 * client has one. Lab 4's Track and Playout are there for you to use. */
#ifndef NETCODE_MESH_H
#define NETCODE_MESH_H

#include "game/view.h"
#include "netcode/compensation.h"
#include "netcode/formats.h"
#include "netcode/interpolation.h"
#include "wire/packet.h"

/* What a client predicts of its own tank. */
typedef struct {
    Tick tick;
    uint8_t life; /* its count of spawns */
    Pose pose;
} Motion;

typedef struct Mesh Mesh;

/* `interval_ticks` is from one snapshot to the next. Returns NULL if memory runs out. */
Mesh *mesh_create(uint8_t interval_ticks);
void mesh_destroy(Mesh *mesh);

/* The server says that another player is at this address, or has left. A number can be given to
 * someone new straight after, who inherits nothing. Remove may come for one who was never added.
 * Add may allocate what remove frees, and if memory runs out it leaves that player to the server.
 */
void mesh_add(Mesh *mesh, PlayerId player, Address address);
void mesh_remove(Mesh *mesh, PlayerId player);

/* Sends one MOTION packet to every player who has been added, heard from or not. The glue calls
 * this for each predicted tick that is a multiple of the interval, as a snapshot's tick is. */
void mesh_send(Mesh *mesh, const Motion *motion, Outbox *outbox);

/* Is shown every packet that comes. It ignores all but a whole MOTION, from the
 * address of a player who has been added, for a tick that is a multiple of the interval and not 0.
 * A wild tick may cost its sender the short way, and must do no other harm. */
void mesh_receive(Mesh *mesh, const Packet *packet);

/* A player is doubted if a snapshot has their tank alive, and further than MESH_TOLERANCE from
 * where their MOTION for that tick and life put it. The doubt lasts MESH_DOUBT_TICKS from that
 * tick, by the newest snapshot. A MOTION that comes after its snapshot need not be compared. */
enum { MESH_TOLERANCE = 2 * TILE, MESH_DOUBT_TICKS = 2 * TICKS_PER_SECOND };

/* Is shown each snapshot that is the newest yet. */
void mesh_observe(Mesh *mesh, const World *world);

/* Improves on `view`, which is what stage 8 would draw in this frame. `present` is the moment of
 * the player's own tank. For a tank that you draw from its MOTION, set its pose and its `when`, and
 * set view_times[player] to that moment and the ticks of the two samples, for lab 8. Change nothing
 * else: health, scores and pick-ups are the server's to decide.
 *
 * - A tank is left as it is if it is not shown, or is dead, or has another life than the sample at
 *   or before its moment, or if its player is doubted.
 * - Two samples that are over MAX_PATH_INTERVALS apart are not blended. With no blend, the tank
 *   is at the earlier sample, and so are its moment and both ticks of its view time.
 * - Its moment is never before the one that it came with, nor after `present` less a tick.
 * - Except when the first rule applies, its moment never goes back. It starts from the one that it
 *   came with, and runs at most half as fast again as `now_us`, unless just keeping up with that.
 * - While MOTION keeps coming, it is as little behind that as lab 4 allows a playout clock to be.
 *   It has 3 s to get there. */
void mesh_draw(Mesh *mesh, Micros now_us, GameTime present, View *view,
               ViewTime view_times[MAX_PLAYERS]);

#endif
