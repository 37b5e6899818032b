/* Stage 1: each peer runs a world of its own. It moves its own tank, decides what hits it, and
 * copies the other tanks from what their owners say. */
#include "game/match.h"
#include "game/spawn.h"
#include "game/weapon.h"
#include "netcode/broadcast.h"
#include "netcode/peer/fixed_timestep.h"
#include "netcode/peer/peer.h"

#include <stdlib.h>

typedef struct {
    Broadcast *broadcast;
    PlayerId self;
    uint8_t players;
    FixedTimestep fixed_timestep;
    Command tap;
    World world;
    RemoteTank remotes[MAX_PLAYERS];
    PlayerSet fired; /* whose count of shots has gone up since the last tick */
} Peer;

static void *create(const PeerConfig *config, Micros now_us) {
    Peer *peer = calloc(1, sizeof *peer);
    if (peer == NULL) {
        return NULL;
    }
    peer->self = (PlayerId)config->self;
    peer->players = config->match.players;
    peer->fixed_timestep = fixed_timestep_start(now_us);

    /* Every peer places all the tanks from the same seed, so that no two start on one spot. */
    peer->world = world_start(config->match.world);
    for (PlayerId player = 0; player < peer->players; player++) {
        spawn_join(&peer->world, player);
    }
    peer->world.present = players_with(0, peer->self);

    peer->broadcast =
        broadcast_create(&(BroadcastConfig){peer->self, peer->players, config->first_sequence});
    if (peer->broadcast == NULL) {
        free(peer);
        return NULL;
    }
    return peer;
}

/* Shots and kills are not announced. They are worked out from how a tank's state has changed. */
static void copy_remote(Peer *peer, PlayerId player, const RemoteTank *remote) {
    World *world = &peer->world;
    const Tank *before = &world->tanks[player];
    if (players_has(world->present, player)) {
        if (remote->tank.shots != before->shots) {
            peer->fired = players_with(peer->fired, player);
        }
        if (tank_is_alive(before) && !tank_is_alive(&remote->tank) &&
            remote->tank.killer == peer->self) {
            match_credit_kill(world, peer->self, player);
        }
    }
    world->present = players_with(world->present, player);
    world->tanks[player] = remote->tank;
    peer->remotes[player] = *remote;
}

static void copy_remotes(Peer *peer) {
    for (PlayerId player = 0; player < peer->players; player++) {
        RemoteTank remote = {0};
        if (player == peer->self) {
            continue;
        }
        if (broadcast_remote(peer->broadcast, player, &remote)) {
            copy_remote(peer, player, &remote);
        } else {
            spawn_remove(&peer->world, player);
        }
    }
}

/* Fires the shots that other peers have told of, from where their tanks are said to be. */
static void add_remote_shots(const Peer *peer, TickInput *input) {
    const World *world = &peer->world;
    for (PlayerId player = 0; player < peer->players; player++) {
        if (!players_has(peer->fired & world->present, player)) {
            continue;
        }
        const Tank *tank = &world->tanks[player];
        input->commands[player] =
            (Command){.aim = tank->turret, .weapon = tank->weapon, .fire = true};
        if (tank->weapon == WEAPON_RAILGUN) {
            tick_input_add_hit(input, player, railgun_trace(world, player, tank->turret));
        }
    }
}

static void play_tick(Peer *peer, Command keys, PeerOutput *output) {
    World *world = &peer->world;
    TickInput input = {.present = world->present,
                       .remote = players_without(world->present, peer->self)};
    input.commands[peer->self] = keys;
    add_remote_shots(peer, &input);
    peer->fired = 0;

    Events events;
    world_step(world, &input, &events);

    const Tank *own = &world->tanks[peer->self];
    journal_issue(&output->journal, (StampedCommand){.tick = world->tick, .command = keys});
    journal_tick(&output->journal, world, &input)->own = *own;
    messages_of_events(&output->game_events, &events, world->tick);
    broadcast_send(peer->broadcast, world->tick, own, &output->outbox);
}

static void step(void *state, const PeerInput *input, PeerOutput *output) {
    Peer *peer = state;
    broadcast_receive(peer->broadcast, &input->inbox, input->now_us);
    copy_remotes(peer);
    const uint32_t due = fixed_timestep_due(&peer->fixed_timestep, input->now_us);
    const Command keys = fixed_timestep_keys(&peer->tap, input->controls.keys, due);
    for (uint32_t i = 0; i < due; i++) {
        play_tick(peer, keys, output);
    }
    view_of_world(&output->view, &peer->world, peer->self);
    for (PlayerId player = 0; player < peer->players; player++) {
        if (player != peer->self) {
            const RemoteTank *remote = &peer->remotes[player];
            output->view.tanks[player] = (SeenTank){tick_time(remote->tick), remote->tank};
        }
    }
}

static void destroy(void *state) {
    Peer *peer = state;
    broadcast_destroy(peer->broadcast);
    free(peer);
}

const PeerProgram stage_1 = {create, step, destroy};
