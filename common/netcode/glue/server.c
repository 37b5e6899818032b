#include "netcode/glue/server.h"

#include "netcode/glue/metronome.h"
#include "netcode/glue/tunnel.h"

#include <stdlib.h>

typedef struct {
    Occupant occupant;
    Channel channel;
    Profile profile; /* the roster catches up with this at each snapshot */
} Guest;

struct Server {
    PeerConfig config;
    Techniques use;
    void *umpire; /* its state */
    Listener *listener;
    Authority *authority;
    Metronome metronome;
    World world;
    PlayerSet seated;
    Guest guests[MAX_PLAYERS];
    Roster roster;
};

static PlayerId judge(void *context, const World *world, PlayerId shooter,
                      const StampedCommand *shot) {
    const Server *server = context;
    if (server->use.believe != NULL) {
        return server->use.believe(world, shot);
    }
    if (server->umpire == NULL || !players_has(server->seated, shooter)) {
        return railgun_trace(world, shooter, shot->command.aim);
    }
    return server->use.umpire->decide(server->umpire, world, shooter, shot,
                                      ping_estimate(server->guests[shooter].channel.ping));
}

Server *server_create(const PeerConfig *config, Techniques techniques, Micros now_us) {
    Server *server = calloc(1, sizeof *server);
    if (server == NULL) {
        return NULL;
    }
    server->config = *config;
    server->use = techniques;
    server->umpire = techniques.umpire != NULL ? techniques.umpire->create(&config->match) : NULL;
    server->metronome = metronome_start(now_us);
    server->world = world_start(config->match.world);
    server->listener = listener_create(&(ListenerConfig){config->match.players, config->match.stage,
                                                         random_stream(config->seed, ROLE_SERVER)});
    server->authority = authority_create((RailgunJudge){judge, server});
    if ((techniques.umpire != NULL && server->umpire == NULL) || server->listener == NULL ||
        server->authority == NULL) {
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
    if (server->umpire != NULL) {
        server->use.umpire->destroy(server->umpire);
    }
    free(server);
}

/* Changes the roster, and tells everyone. */
static void list_player(Server *server, PlayerId player, const Profile *profile) {
    roster_set(&server->roster, player, profile);
    for (PlayerId guest = 0; guest < MAX_PLAYERS; guest++) {
        if (players_has(server->seated, guest)) {
            server->use.courier->list(server->guests[guest].channel.post, player, profile);
        }
    }
}

/* A newcomer is told of those who are here. They are listed themselves once they have a team. */
static void admit(Server *server, PlayerId player, Occupant occupant) {
    Guest *guest = &server->guests[player];
    if (!channel_open(&guest->channel, occupant.address, &server->config, server->use.courier)) {
        return;
    }
    guest->occupant = occupant;
    guest->profile = (Profile){0};
    server->seated = players_with(server->seated, player);
    authority_join(server->authority, player);
    for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
        if (players_has(server->roster.listed, other)) {
            server->use.courier->list(guest->channel.post, other, &server->roster.profiles[other]);
        }
    }
}

static void dismiss(Server *server, PlayerId player) {
    server->seated = players_without(server->seated, player);
    channel_close(&server->guests[player].channel);
    authority_leave(server->authority, player);
    list_player(server, player, NULL);
}

/* Acts if the listener has someone new in this seat, or no one. */
static void follow_seat(Server *server, PlayerId player) {
    const Occupant *before = &server->guests[player].occupant;
    Occupant now = {0};
    const bool taken = listener_occupant(server->listener, player, &now);
    const bool same = taken && now.address == before->address && now.token == before->token;
    if (players_has(server->seated, player) && !same) {
        dismiss(server, player);
    }
    if (taken && !players_has(server->seated, player)) {
        admit(server, player, now);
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
            channel_post(&server->guests[player].channel, message);
        }
    }
}

/* A client can chat and give its name, and both only under its own number. */
static void collect_messages(Server *server, PlayerId player) {
    Guest *guest = &server->guests[player];
    Message message;
    for (uint32_t taken = 0; taken < MAX_COLLECTED && channel_collect(&guest->channel, &message);
         taken++) {
        if (message.kind == MESSAGE_CHAT) {
            message.player = player;
            message.tick = server->world.tick;
            announce(server, &message);
        } else if (message.kind == MESSAGE_NAME) {
            guest->profile = profile_make(message.text, guest->profile.team);
        }
    }
}

static void read_payload(Server *server, PlayerId player, BitReader *payload) {
    PayloadHead head;
    CommandBatch batch;
    batch.count = 0;
    if (!payload_head_read(payload, &head) || (head.has_body && !commands_read(payload, &batch)) ||
        !bits_finished(payload) ||
        !server->use.courier->unload(server->guests[player].channel.post, &head)) {
        return;
    }
    if (head.has_body && server->umpire != NULL) {
        server->use.umpire->hear(server->umpire, player, &batch, server->world.tick);
    }
    if (head.has_body) {
        authority_submit(server->authority, player, &batch, server->world.tick + 1);
    }
    collect_messages(server, player);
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
    if (server->umpire != NULL) {
        server->use.umpire->record(server->umpire, &server->world);
    }

    Messages news;
    news.count = 0;
    news_of_events(&news, &events, server->world.tick);
    for (uint8_t i = 0; i < news.count; i++) {
        announce(server, &news.list[i]);
    }
}

static void update_profile(Server *server, PlayerId player) {
    Profile *profile = &server->guests[player].profile;
    const Profile *listed = roster_find(&server->roster, player);
    profile->team = server->world.tanks[player].team & 1U;
    if (listed == NULL || !profile_equal(listed, profile)) {
        list_player(server, player, profile);
    }
}

static void send_snapshot(Server *server, PlayerId player, Micros now_us, Outbox *outbox) {
    Channel *channel = &server->guests[player].channel;
    const CommandReceipt receipt = authority_receipt(server->authority, player);
    const bool is_tunnelled = server->config.match.ordered_state;
    if (is_tunnelled) {
        tunnel_post(channel, &server->world, receipt);
    }
    uint8_t bytes[PAYLOAD_MAX_BYTES];
    BitWriter payload = bits_writer(bytes, sizeof bytes);
    channel_write_head(channel, !is_tunnelled, now_us, &payload);
    if (!is_tunnelled) {
        snapshot_write(&payload, &server->world, receipt);
    }
    listener_send(server->listener, player, &payload, now_us, outbox);
}

static void send_snapshots(Server *server, Micros now_us, Outbox *outbox) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(server->seated, player)) {
            update_profile(server, player);
        }
    }
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(server->seated, player)) {
            send_snapshot(server, player, now_us, outbox);
        }
    }
}

static void tend_channels(Server *server, const PeerInput *input, Journal *journal,
                          Outbox *outbox) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Channel *channel = &server->guests[player].channel;
        if (players_has(server->seated, player) && !input->controls.quiet) {
            channel_take_reports(channel, input->now_us, journal);
            ping_send(channel->ping, input->now_us, outbox);
        }
    }
}

void server_advance(Server *server, const PeerInput *input, Journal *journal, Outbox *outbox) {
    tend_channels(server, input, journal, outbox);
    for (uint32_t due = metronome_due(&server->metronome, input->now_us); due > 0; due--) {
        play_tick(server, journal);
        const Tick tick = server->world.tick;
        if (tick > 0 && tick % server->config.match.snapshot_ticks == 0 && !input->controls.quiet) {
            send_snapshots(server, input->now_us, outbox);
        }
    }
    listener_update(server->listener, input->now_us, outbox);
    follow_seats(server);
}

void server_show(const Server *server, Readout *readout) {
    readout->seated = server->seated;
    readout->roster = server->roster;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        readout->occupants[player] = server->guests[player].occupant.address;
    }
}
