/* Lab 11, a second solution, which uses neither Track nor Playout. Each player has two rings,
 * indexed by tick: what they claimed, and what the server ruled. The two are compared when the
 * second comes, whichever that is. A tank's only clock is the moment at which it was last drawn,
 * from either source, and the arrival times in the ring of claims steer it. */
#include "netcode/mesh.h"

#include "base/integers.h"
#include "netcode/protocol.h"

#include <stdlib.h>

/* A slow MOTION holds its tank back for this long: enough to see the range of the jitter. */
#define WINDOW_US SECOND

/* A tank takes the speed that would close its clock's error in this time, so it eases in. */
#define STEER_US (150 * MILLISECOND)

enum {
    /* Over two seconds even at one a tick, so a claim outlasts the wait for its snapshot. */
    RING_INTERVALS = 128,

    /* Two intervals bridge a lost MOTION. A half more covers one that is slower than any in the
     * window, and the wait for the next frame. */
    BUFFER_HALF_INTERVALS = 5,

    /* The header allows a gain of 50%. Braking is as gentle as a playout clock's. */
    MAX_GAIN_PERCENT = 45,
    MAX_BRAKE_PERCENT = 25,

    MOTION_BYTES = 13,

    /* No MOTION has this tick, so it marks a slot that has never been used. */
    NO_TICK = 0,
};

/* All that follows the type. One table serves both directions, so they cannot drift apart. */
static const Field motion_fields[] = {
    UNSIGNED_FIELD(Motion, tick, TICK_BITS),
    UNSIGNED_FIELD(Motion, life, COUNTER_BITS),
    UNSIGNED_FIELD(Motion, pose.position.x, POSITION_BITS),
    UNSIGNED_FIELD(Motion, pose.position.y, POSITION_BITS),
    UNSIGNED_FIELD(Motion, pose.hull, ANGLE_BITS),
    UNSIGNED_FIELD(Motion, pose.turret, ANGLE_BITS),
    {0},
};

typedef struct {
    Motion motion;
    Micros arrived_us;
} Claim;

typedef struct {
    Address address;
    Claim claims[RING_INTERVALS];
    Motion rulings[RING_INTERVALS]; /* from the snapshots in which the tank was alive */
    Tick doubted_until;
    bool was_shown; /* in the last frame, */
    GameTime drawn; /* and at this moment */
} Contact;

struct Mesh {
    uint8_t interval_ticks;
    Tick snapshot_tick;             /* the newest */
    Micros frame_us;                /* the time of the last frame, */
    Tick present_tick;              /* and the tick of the player's own tank in it */
    Contact *contacts[MAX_PLAYERS]; /* NULL for a player who is left to the server */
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
    mesh_remove(mesh, player);
    Contact *contact = calloc(1, sizeof *contact);
    if (contact != NULL) {
        contact->address = address;
    }
    mesh->contacts[player] = contact;
}

void mesh_remove(Mesh *mesh, PlayerId player) {
    free(mesh->contacts[player]);
    mesh->contacts[player] = NULL;
}

void mesh_send(Mesh *mesh, const Motion *motion, Outbox *outbox) {
    uint8_t bytes[MOTION_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, PACKET_MOTION, TYPE_BITS);
    fields_write(&writer, motion_fields, motion);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (mesh->contacts[player] != NULL) {
            outbox_send(outbox, mesh->contacts[player]->address, &writer);
        }
    }
}

static uint32_t slot_of(const Mesh *mesh, Tick tick) {
    return tick / mesh->interval_ticks % RING_INTERVALS;
}

/* Runs after either ring changes. If only snapshots set it off, a liar could escape by sending each
 * MOTION just after the snapshot for its tick, which is still in time to be drawn. */
static void cross_check(Contact *contact, uint32_t slot) {
    const Motion *claim = &contact->claims[slot].motion;
    const Motion *ruling = &contact->rulings[slot];
    if (claim->tick == ruling->tick && claim->life == ruling->life &&
        vec_distance(claim->pose.position, ruling->pose.position) > MESH_TOLERANCE) {
        contact->doubted_until =
            (Tick)int_max(contact->doubted_until, ruling->tick + MESH_DOUBT_TICKS);
    }
}

static bool read_motion(const Mesh *mesh, const Packet *packet, Motion *motion) {
    BitReader reader = packet_reader(packet);
    return bits_read(&reader, TYPE_BITS) == PACKET_MOTION &&
           fields_read(&reader, motion_fields, motion) && bits_finished(&reader) &&
           motion->tick != NO_TICK && motion->tick % mesh->interval_ticks == 0;
}

static Contact *contact_at(const Mesh *mesh, Address address) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Contact *contact = mesh->contacts[player];
        if (contact != NULL && contact->address == address) {
            return contact;
        }
    }
    return NULL;
}

/* Of two ticks that share a slot, the nearer to the present has it. So a repeat changes nothing,
 * and a wild tick can neither block a slot nor wipe out a lie before it has been checked. */
static bool takes_slot(const Mesh *mesh, Tick tick, Tick holder) {
    const int64_t present = mesh->present_tick;
    return holder == NO_TICK || int_abs(tick - present) < int_abs(holder - present);
}

void mesh_receive(Mesh *mesh, const Packet *packet) {
    Contact *contact = contact_at(mesh, packet->address);
    Motion motion = {0};
    if (contact == NULL || !read_motion(mesh, packet, &motion)) {
        return;
    }
    const uint32_t slot = slot_of(mesh, motion.tick);
    if (takes_slot(mesh, motion.tick, contact->claims[slot].motion.tick)) {
        contact->claims[slot] = (Claim){motion, packet->arrived_us};
        cross_check(contact, slot);
    }
}

void mesh_observe(Mesh *mesh, const World *world) {
    mesh->snapshot_tick = world->tick;
    const uint32_t slot = slot_of(mesh, world->tick);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Contact *contact = mesh->contacts[player];
        if (contact != NULL && world_is_alive(world, player)) {
            const Tank *tank = &world->tanks[player];
            contact->rulings[slot] = (Motion){world->tick, tank->spawns, tank_pose(tank)};
            cross_check(contact, slot);
        }
    }
}

/* Finds the moment of a MOTION that would come at `now_us`, if it were as slow as the slowest in
 * the window. Returns false if the path has been silent for all of the window. */
static bool slowest_arriving(const Contact *contact, Micros now_us, GameTime *slowest) {
    *slowest = INT64_MAX;
    for (uint32_t slot = 0; slot < RING_INTERVALS; slot++) {
        const Claim *claim = &contact->claims[slot];
        const Micros age_us = now_us - claim->arrived_us;
        if (claim->motion.tick != NO_TICK && age_us <= WINDOW_US) {
            *slowest = int_min(*slowest, tick_time(claim->motion.tick) + age_us);
        }
    }
    return *slowest != INT64_MAX;
}

/* One frame on from where the tank was last drawn. Since that may have been the server's picture,
 * or a sample at which it waited, no change of source can show as a jump. */
static GameTime next_moment(const Mesh *mesh, const Contact *contact, Micros now_us) {
    const Micros elapsed_us = now_us - mesh->frame_us;
    const GameTime coasting = contact->drawn + elapsed_us;
    GameTime slowest;
    if (!slowest_arriving(contact, now_us, &slowest)) {
        return coasting;
    }
    const Micros buffer_us = tick_time(mesh->interval_ticks) * BUFFER_HALF_INTERVALS / 2;
    const Micros behind_us = int_clamp(slowest - buffer_us - coasting, -STEER_US, STEER_US);
    const Micros nudge_us = behind_us * int_min(elapsed_us, STEER_US) / STEER_US;
    return coasting + int_clamp(nudge_us, -elapsed_us * MAX_BRAKE_PERCENT / 100,
                                elapsed_us * MAX_GAIN_PERCENT / 100);
}

/* The newest claim at or before `when`, or NULL. */
static const Motion *claim_before(const Contact *contact, GameTime when) {
    const Motion *newest = NULL;
    for (uint32_t slot = 0; slot < RING_INTERVALS; slot++) {
        const Motion *motion = &contact->claims[slot].motion;
        if (motion->tick <= tick_at(when) &&
            motion->tick > (newest == NULL ? NO_TICK : newest->tick)) {
            newest = motion;
        }
    }
    return newest;
}

/* The next claim after `from`, or NULL if the two may not be blended. */
static const Motion *blend_partner(const Mesh *mesh, const Contact *contact, const Motion *from) {
    for (uint32_t intervals = 1; intervals <= MAX_PATH_INTERVALS; intervals++) {
        const Tick tick = from->tick + intervals * mesh->interval_ticks;
        const Motion *next = &contact->claims[slot_of(mesh, tick)].motion;
        if (next->tick == tick) {
            return next->life == from->life ? next : NULL;
        }
    }
    return NULL;
}

/* A tank as its own player tells it. */
typedef struct {
    Pose pose;
    ViewTime view_time;
} Picture;

/* Finds the picture at `when`, or else the last before it. Returns false if that is not of `life`,
 * or there is none. */
static bool find_picture(const Mesh *mesh, const Contact *contact, uint8_t life, GameTime when,
                         Picture *picture) {
    const Motion *from = claim_before(contact, when);
    if (from == NULL || from->life != life) {
        return false;
    }
    const GameTime start = tick_time(from->tick);
    const Motion *to = blend_partner(mesh, contact, from);
    if (to == NULL) {
        *picture = (Picture){from->pose, {start, from->tick, from->tick}};
    } else {
        const Micros span_us = tick_time(to->tick) - start;
        const Pose pose = pose_blend(from->pose, to->pose, when - start, span_us);
        *picture = (Picture){pose, {when, from->tick, to->tick}};
    }
    return true;
}

static void improve_tank(const Mesh *mesh, const Contact *contact, Micros now_us, GameTime present,
                         SeenTank *seen, ViewTime *view_time) {
    if (!tank_is_alive(&seen->tank) || mesh->snapshot_tick < contact->doubted_until) {
        return;
    }
    /* The server can rewind only to a tick that it has played. */
    const GameTime when = int_min(next_moment(mesh, contact, now_us), present - TICK_US);
    Picture picture;
    /* Taking the newer source is all there is to falling back, and to coming back. */
    if (find_picture(mesh, contact, seen->tank.spawns, when, &picture) &&
        picture.view_time.when > seen->when) {
        tank_set_pose(&seen->tank, picture.pose);
        seen->when = picture.view_time.when;
        *view_time = picture.view_time;
    }
}

void mesh_draw(Mesh *mesh, Micros now_us, GameTime present, View *view,
               ViewTime view_times[MAX_PLAYERS]) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Contact *contact = mesh->contacts[player];
        if (contact == NULL) {
            continue;
        }
        const bool is_shown = players_has(view->shown, player);
        /* A tank's first frame is the server's, which gives its clock somewhere to start. */
        if (is_shown && contact->was_shown) {
            improve_tank(mesh, contact, now_us, present, &view->tanks[player], &view_times[player]);
        }
        contact->was_shown = is_shown;
        if (is_shown) {
            contact->drawn = view->tanks[player].when;
        }
    }
    mesh->frame_us = now_us;
    mesh->present_tick = tick_at(present);
}
