/* Follows the direct path between each two players through a match, for lab 11's judges.
 * A tank is drawn *directly*, or from MOTION, if its render time is after the playout clock's. */
#ifndef GRADER_LABS_11_MESH_PATHS_H
#define GRADER_LABS_11_MESH_PATHS_H

#include "grader/referee/received.h"
#include "netcode/mesh.h"

enum { MOST_NODES = 5, MOTIONS_KEPT = 32 };

/* What one node has had from another, and drawn of them. */
typedef struct {
    Motion motions[MOTIONS_KEPT]; /* by snapshot interval */
    Micros flowing_us, heard_us;  /* since when MOTION has kept coming, and the last */
    Tick doubted_until;
    bool was_free; /* to be drawn directly, in the last frame */
    SeenTank last;
    Micros last_us; /* of that frame */
} Path;

typedef struct {
    Path paths[MOST_NODES][MOST_NODES];
    Received received[MAX_PLAYERS];
    bool forbids_jumps;
} Paths;

/* Returns NULL if the path has brought no MOTION for that tick. */
const Motion *path_motion_at(const Review *review, const Path *path, Tick tick);

/* Takes in the packets that the current frame received. */
void paths_follow(Review *review, Paths *paths);

/* The node that drives a tank now. */
NodeId driver_of(const Review *review, PlayerId player);

bool is_shown_directly(const Review *review, NodeId node, PlayerId player);

/* Whether any screen shows a tank directly in the current frame. */
bool draws_any_directly(const Review *review);

/* Fails the check because no tank was ever drawn directly. Always returns false. */
bool fail_for_no_direct_tank(Review *review);

/* The other tanks on a screen whose players are still in the game, with the same tank. */
PlayerSet other_tanks_on(const Review *review, NodeId node);

/* Whether `node` may distrust the driver's MOTION now. This lasts one snapshot longer than mesh.h
 * says, because the packets of one step can be read in any order. */
bool driver_is_doubted(const Review *review, const Paths *paths, NodeId node, NodeId driver);

#endif
