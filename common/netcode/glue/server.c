#include "netcode/glue/server.h"

#include "netcode/authority.h"
#include "netcode/glue/channel.h"
#include "netcode/glue/metronome.h"

#include <stdlib.h>

typedef struct {
    Occupant occupant;
    Channel channel;
} Guest;

struct Server {
    PeerConfig config;
    Listener *listener;
    Authority *authority;
    Metronome metronome;
    World world;
    Tick snapshot_tick;
    PlayerSet seated;
    Guest guests[MAX_PLAYERS];
};

static PlayerId judge_in_the_present(void *context, const World *world, PlayerId shooter,
                                     const StampedCommand *shot) {
    (void)context;
    return railgun_trace(world, shooter, shot->command.aim);
}

Server *server_create(const PeerConfig *config, Micros now_us) {
    Server *server = calloc(1, sizeof *server);
    if (server == NULL) {
        return NULL;
    }
    server->config = *config;
    server->metronome = metronome_start(now_us);
    server->world = world_start(config->match.world);
    server->listener = listener_create(&(ListenerConfig){config->match.players, config->match.stage,
                                                         random_stream(config->seed, ROLE_SERVER)});
    server->authority = authority_create((RailgunJudge){.decide = judge_in_the_present});
    if (server->listener == NULL || server->authority == NULL) {
        server_destroy(server);
        return NULL;
    }
    return server;
}

void server_destroy(Server *server) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        channel_close(&server->guests[player].channel);
    }
    if (server->authority != NULL) {
        authority_destroy(server->authority);
    }
    if (server->listener != NULL) {
        listener_destroy(server->listener);
    }
    free(server);
}

/* Tells the authority if the listener has someone new in this seat, or no one. */
static void follow_seat(Server *server, PlayerId player) {
    Guest *guest = &server->guests[player];
    Occupant now = {0};
    const bool taken = listener_occupant(server->listener, player, &now);
    const bool same =
        taken && now.address == guest->occupant.address && now.token == guest->occupant.token;
    if (players_has(server->seated, player) && !same) {
        server->seated = players_without(server->seated, player);
        channel_close(&guest->channel);
        authority_leave(server->authority, player);
    }
    if (taken && !players_has(server->seated, player) &&
        channel_open(&guest->channel, now.address, server->config.first_sequence)) {
        server->seated = players_with(server->seated, player);
        guest->occupant = now;
        authority_join(server->authority, player);
    }
}

static void follow_seats(Server *server) {
    for (PlayerId player = 0; player < server->config.match.players; player++) {
        follow_seat(server, player);
    }
}

static void announce(Server *server, const Message *message) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(server->seated, player)) {
            channel_post(&server->guests[player].channel, *message);
        }
    }
}

static void read_payload(Server *server, PlayerId player, BitReader *payload) {
    PayloadHead head;
    CommandBatch batch;
    batch.count = 0;
    if (!payload_head_read(payload, &head) || (head.has_body && !commands_read(payload, &batch)) ||
        !bits_finished(payload)) {
        return;
    }
    if (head.has_body) {
        authority_submit(server->authority, player, &batch, server->world.tick + 1);
    }
    /* All that a client may announce is chat, and only under its own number. */
    for (uint8_t i = 0; i < head.messages.count; i++) {
        Message *message = &head.messages.list[i];
        if (message->kind == MESSAGE_CHAT) {
            message->player = player;
            message->tick = server->world.tick;
            announce(server, message);
        }
    }
}

static void offer_to_ping(Server *server, const Packet *packet, Micros now_us, Outbox *outbox) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Guest *guest = &server->guests[player];
        if (players_has(server->seated, player) && guest->occupant.address == packet->address) {
            ping_receive(guest->channel.ping, packet, now_us, outbox);
        }
    }
}

void server_receive(Server *server, const Inbox *inbox, Micros now_us, Outbox *outbox) {
    for (uint16_t i = 0; i < inbox->count; i++) {
        const Packet *packet = &inbox->packets[i];
        PlayerId player = NO_PLAYER;
        BitReader payload = {0};
        if (!listener_receive(server->listener, packet, outbox, &player, &payload)) {
            offer_to_ping(server, packet, now_us, outbox);
        } else if (player < server->config.match.players) {
            follow_seat(server, player);
            if (players_has(server->seated, player)) {
                read_payload(server, player, &payload);
            }
        }
    }
    follow_seats(server);
}

static void play_tick(Server *server, Journal *journal) {
    TickInput input = {0};
    Events events;
    events.count = 0;
    authority_tick(server->authority, &server->world, &input, &events);
    journal_tick(journal, &server->world, &input);

    Messages news;
    news.count = 0;
    news_of_events(&news, &events, server->world.tick);
    for (uint8_t i = 0; i < news.count; i++) {
        announce(server, &news.list[i]);
    }
}

static void send_snapshot(Server *server, PlayerId player, Micros now_us, Outbox *outbox) {
    uint8_t bytes[PAYLOAD_MAX_BYTES];
    BitWriter payload = bits_writer(bytes, sizeof bytes);
    channel_write_head(&server->guests[player].channel, &payload);
    snapshot_write(&payload, &server->world, authority_receipt(server->authority, player));
    listener_send(server->listener, player, &payload, now_us, outbox);
}

static void send_all(Server *server, Micros now_us, Outbox *outbox) {
    const bool due =
        server->world.tick - server->snapshot_tick >= server->config.match.snapshot_ticks;
    if (due) {
        server->snapshot_tick = server->world.tick;
    }
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (!players_has(server->seated, player)) {
            continue;
        }
        ping_send(server->guests[player].channel.ping, now_us, outbox);
        if (due) {
            send_snapshot(server, player, now_us, outbox);
        }
    }
}

void server_advance(Server *server, const PeerInput *input, Journal *journal, Outbox *outbox) {
    for (uint32_t due = metronome_due(&server->metronome, input->now_us); due > 0; due--) {
        play_tick(server, journal);
    }
    if (!input->controls.quiet) {
        send_all(server, input->now_us, outbox);
    }
    listener_update(server->listener, input->now_us, outbox);
    follow_seats(server);
}

void server_show(const Server *server, Readout *readout) {
    readout->seated = server->seated;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        readout->occupants[player] = server->guests[player].occupant.address;
    }
}
