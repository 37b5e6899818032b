/* Stage 2: every peer runs the whole world, from the commands that lockstep hands it. */
#include "netcode/peer/fixed_timestep.h"
#include "netcode/peer/peer.h"

#include <stdlib.h>

typedef struct {
    Lockstep *lockstep;
    PlayerId self;
    uint8_t players;
    FixedTimestep fixed_timestep;
    Command tap;
    World world;
    uint8_t flip;
} Peer;

static void *create(const PeerConfig *config, Micros now_us) {
    Peer *peer = calloc(1, sizeof *peer);
    if (peer == NULL) {
        return NULL;
    }
    peer->self = (PlayerId)config->self;
    peer->players = config->match.players;
    peer->fixed_timestep = fixed_timestep_start(now_us);
    peer->world = world_start(config->match.world);
    peer->lockstep =
        lockstep_create(&(LockstepConfig){peer->self, peer->players, config->match.input_delay});
    if (peer->lockstep == NULL) {
        free(peer);
        return NULL;
    }
    return peer;
}

static bool flip_projectile(World *world) {
    for (uint32_t slot = MAX_PROJECTILES; slot-- > 0;) {
        if (world->projectiles[slot].kind != PROJECTILE_NONE) {
            world->projectiles[slot].position.y ^= 1;
            return true;
        }
    }
    return false;
}

/* Stands in for the bugs that cause real desyncs. Returns false if that part is not there yet. */
static bool flip_bit(World *world, uint8_t part, PlayerId player) {
    switch (part) {
    case FLIP_POSITION:
        world->tanks[player].position.x ^= 1;
        break;
    case FLIP_AMMO:
        world->tanks[player].slugs ^= 1;
        break;
    case FLIP_PROJECTILE:
        return flip_projectile(world);
    case FLIP_CRATE:
        world->destroyed ^= UINT32_C(1) << (MAX_CRATES - 1);
        break;
    case FLIP_PICKUP:
        world->pickups[MAX_PICKUPS - 1] ^= 1;
        break;
    case FLIP_ROUND:
        world->match.round ^= 1;
        break;
    case FLIP_RANDOM:
        world->random ^= UINT32_C(1) << 31;
        break;
    default:
        break;
    }
    return true;
}

/* Returns false if the tick has to wait. */
static bool play_tick(Peer *peer, Command keys, PeerOutput *output) {
    World *world = &peer->world;
    TickInput input = {.present = players_first(peer->players)};
    if (!lockstep_next(peer->lockstep, input.commands)) {
        return false;
    }
    Events events;
    world_play(world, &input, &events);
    if (flip_bit(world, peer->flip, peer->self)) {
        peer->flip = FLIP_NOTHING;
    }
    journal_tick(&output->journal, world, &input);
    messages_of_events(&output->game_events, &events, world->tick);

    lockstep_record(peer->lockstep, world);
    const Tick stamp = lockstep_submit(peer->lockstep, keys);
    journal_issue(&output->journal, (StampedCommand){.tick = stamp, .command = keys});
    return true;
}

static PlayerSet missing_commands(const Peer *peer) {
    PlayerSet missing = 0;
    for (PlayerId player = 0; player < peer->players; player++) {
        Command command;
        if (!lockstep_command(peer->lockstep, player, peer->world.tick + 1, &command)) {
            missing = players_with(missing, player);
        }
    }
    return missing;
}

static void step(void *state, const PeerInput *input, PeerOutput *output) {
    Peer *peer = state;
    if (input->controls.flip != FLIP_NOTHING) {
        peer->flip = input->controls.flip;
    }
    lockstep_receive(peer->lockstep, &input->inbox, input->now_us);

    /* Time spent waiting is not made up later: the game just runs slower. */
    const uint32_t due = fixed_timestep_due(&peer->fixed_timestep, input->now_us);
    const Command keys = fixed_timestep_keys(&peer->tap, input->controls.keys, due);
    for (uint32_t i = 0; i < due; i++) {
        if (!play_tick(peer, keys, output)) {
            output->peer_status.waiting_for = missing_commands(peer);
            break;
        }
    }
    lockstep_send(peer->lockstep, &output->outbox);
    output->peer_status.lockstep = lockstep_status(peer->lockstep);
    view_of_world(&output->view, &peer->world, peer->self);
}

static void destroy(void *state) {
    Peer *peer = state;
    lockstep_destroy(peer->lockstep);
    free(peer);
}

const PeerProgram stage_2 = {create, step, destroy};
