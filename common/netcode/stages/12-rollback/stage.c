/* Stage 12: every peer runs the whole world, ahead of the commands that lockstep has brought. */
#include "netcode/peer/fixed_timestep.h"
#include "netcode/peer/peer.h"
#include "netcode/rollback.h"
#include "netcode/stages/12-rollback/input_link.h"
#include "netcode/stages/12-rollback/rollback_section.h"

#include <stdlib.h>

/* The confirmed worlds that lockstep has yet to take a checksum of. */
enum { WORLDS_KEPT = 2 * ROLLBACK_WINDOW };

typedef struct {
    Rollback *rollback;
    PlayerId self;
    uint8_t players, input_delay;
    FixedTimestep fixed_timestep;
    InputLink pairs[ROLLBACK_PLAYERS]; /* closed for this peer, and for those who have gone */
    Tick confirmed, submitted;
    World worlds[WORLDS_KEPT]; /* by tick */
    Command tap;               /* a shot that is waiting for a tick, if it fires */
    bool has_left;
    Inbox scratch;
} Peer;

static void destroy(void *state) {
    Peer *peer = state;
    for (PlayerId player = 0; player < ROLLBACK_PLAYERS; player++) {
        pair_close(&peer->pairs[player]);
    }
    if (peer->rollback != NULL) {
        rollback_destroy(peer->rollback);
    }
    free(peer);
}

static void *create(const PeerConfig *config, Micros now_us) {
    const MatchConfig *match = &config->match;
    const bool is_playable =
        match->players <= ROLLBACK_PLAYERS && match->input_delay <= ROLLBACK_MAX_DELAY;
    Peer *peer = is_playable ? calloc(1, sizeof *peer) : NULL;
    if (peer == NULL) {
        return NULL;
    }
    peer->self = (PlayerId)config->self;
    peer->players = match->players;
    peer->input_delay = match->input_delay;
    peer->submitted = match_idle_ticks(match);
    peer->fixed_timestep = fixed_timestep_start(now_us);
    peer->rollback =
        rollback_create(&(RollbackConfig){peer->self, peer->players, world_start(match->world)});

    bool made = peer->rollback != NULL;
    for (PlayerId player = 0; made && player < peer->players; player++) {
        made = player == peer->self ||
               pair_open(&peer->pairs[player], player, match_idle_ticks(match));
        for (Tick tick = 1; tick <= peer->submitted; tick++) {
            rollback_add_input(peer->rollback, player, tick, (Command){0});
        }
    }
    if (!made) {
        destroy(peer);
        return NULL;
    }
    return peer;
}

static bool is_linked(const Peer *peer, Address address) {
    return address < peer->players && peer->pairs[address].lockstep != NULL;
}

static void drop_disconnected(Peer *peer) {
    for (PlayerId player = 0; player < peer->players; player++) {
        if (players_has(rollback_disconnected(peer->rollback), player)) {
            pair_close(&peer->pairs[player]);
        }
    }
}

static void receive_commands(Peer *peer, InputLink *pair, const PeerInput *input) {
    pair_receive(pair, &input->inbox, &peer->scratch, input->now_us);
    Command command;
    while (pair->heard < peer->submitted + ROLLBACK_REACH && pair_collect(pair, &command)) {
        rollback_add_input(peer->rollback, pair->other, pair->heard, command);
    }
    if (lockstep_status(pair->lockstep).timed_out != 0) {
        rollback_disconnect(peer->rollback, pair->other);
    }
}

static void receive(Peer *peer, const PeerInput *input) {
    for (PlayerId player = 0; player < peer->players; player++) {
        if (is_linked(peer, player)) {
            receive_commands(peer, &peer->pairs[player], input);
        }
    }
    drop_disconnected(peer);
    for (uint16_t i = 0; i < input->inbox.count; i++) {
        const Packet *packet = &input->inbox.packets[i];
        BitReader reader = packet_reader(packet);
        if (!is_linked(peer, packet->address) ||
            bits_read(&reader, TYPE_BITS) != PACKET_SYNC_STATUS) {
            continue;
        }
        SyncStatus sync_status = {0};
        sync_status_code((Codec){.reader = &reader}, &sync_status);
        if (bits_finished(&reader) &&
            (sync_status.disconnected & ~players_first(peer->players)) == 0) {
            rollback_read_status(peer->rollback, (PlayerId)packet->address, &sync_status);
            drop_disconnected(peer);
        }
    }
}

static void confirm(Peer *peer, PeerOutput *output) {
    Played played;
    while (output->journal.tick_count < MAX_TICKS_PER_STEP &&
           rollback_confirm(peer->rollback, &played)) {
        journal_tick(&output->journal, &played.world, &played.input);
        played.events.count = played.events.count <= MAX_EVENTS ? played.events.count : 0;
        messages_of_events(&output->game_events, &played.events, played.world.tick);
        peer->worlds[++peer->confirmed % WORLDS_KEPT] = played.world;
    }
}

/* Lockstep takes a command only once the tick a whole window before the screen's is confirmed. */
static void submit(Peer *peer, Command keys, Journal *journal) {
    const Tick tick = peer->submitted + 1;
    const Tick settled = tick - peer->input_delay - ROLLBACK_WINDOW;
    if (rollback_world(peer->rollback)->tick + peer->input_delay < tick ||
        peer->confirmed < settled) {
        return;
    }
    const Command command = peer->tap.fire ? peer->tap : keys;
    for (PlayerId player = 0; player < peer->players; player++) {
        if (is_linked(peer, player)) {
            pair_submit(&peer->pairs[player], &peer->worlds[settled % WORLDS_KEPT], command);
        }
    }
    rollback_add_input(peer->rollback, peer->self, tick, command);
    journal_issue(journal, (StampedCommand){.tick = tick, .command = command});
    peer->submitted = tick;
    peer->tap.fire = false;
}

static PlayerSet holding_up(const Peer *peer) {
    PlayerSet late = 0;
    for (PlayerId player = 0; player < peer->players; player++) {
        if (is_linked(peer, player) && peer->pairs[player].heard <= peer->confirmed) {
            late = players_with(late, player);
        }
    }
    return late;
}

static void play(Peer *peer, const PeerInput *input, PeerOutput *output) {
    CosmeticEvents *cosmetic_events = output->section.data;
    receive(peer, input);
    rollback_resimulate(peer->rollback, cosmetic_events);
    confirm(peer, output);

    peer->tap = input->controls.keys.fire ? input->controls.keys : peer->tap;
    for (uint32_t due = fixed_timestep_due(&peer->fixed_timestep, input->now_us); due > 0; due--) {
        if (rollback_should_stall(peer->rollback)) {
            continue;
        }
        if (!rollback_advance(peer->rollback, cosmetic_events)) {
            output->peer_status.waiting_for = holding_up(peer);
            break;
        }
        submit(peer, input->controls.keys, &output->journal);
    }
    view_of_world(&output->view, rollback_world(peer->rollback), peer->self);
}

static void send_sync_status(const Peer *peer, PlayerId to, Outbox *outbox) {
    SyncStatus sync_status = {0};
    rollback_write_status(peer->rollback, to, &sync_status);
    uint8_t bytes[PACKET_MAX_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, PACKET_SYNC_STATUS, TYPE_BITS);
    sync_status_code((Codec){.writer = &writer}, &sync_status);
    outbox_send(outbox, to, &writer);
}

static void step(void *state, const PeerInput *input, PeerOutput *output) {
    Peer *peer = state;
    if (input->controls.leave && !peer->has_left) {
        peer->has_left = true;
        rollback_disconnect(peer->rollback, peer->self);
    }
    if (!peer->has_left) {
        play(peer, input, output);
    }
    for (PlayerId player = 0; player < peer->players; player++) {
        if (!is_linked(peer, player)) {
            continue;
        }
        if (!peer->has_left) {
            pair_send(&peer->pairs[player], &output->outbox);
        }
        send_sync_status(peer, player, &output->outbox);
        const Tick desync_tick = lockstep_status(peer->pairs[player].lockstep).desync_tick;
        output->peer_status.lockstep.desync_tick =
            desync_tick != 0 ? desync_tick : output->peer_status.lockstep.desync_tick;
    }
}

const PeerProgram stage_12 = {create, step, destroy};
