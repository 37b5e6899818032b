#include "netcode/glue/server.h"

#include "netcode/glue/elective.h"
#include "netcode/glue/metronome.h"
#include "netcode/glue/tunnel.h"

#include <stdlib.h>

struct Server {
    PeerConfig config;
    Techniques use;
    ServerElective elective; /* all NULL at a core stage */
    void *umpire, *elected;  /* their states */
    Listener *listener;
    Authority *authority;
    Metronome metronome;
    Company company;
    Roster roster;
};

static PlayerId judge(void *context, const World *world, PlayerId shooter,
                      const StampedCommand *shot) {
    const Server *server = context;
    if (server->use.believe != NULL) {
        return server->use.believe(world, shot);
    }
    if (server->umpire == NULL || !players_has(server->company.seated, shooter)) {
        return railgun_trace(world, shooter, shot->command.aim);
    }
    return server->use.umpire->decide(server->umpire, world, shooter, shot,
                                      ping_estimate(server->company.guests[shooter].channel.ping));
}

Server *server_create(const PeerConfig *config, Techniques techniques, Micros now_us) {
    Server *server = calloc(1, sizeof *server);
    if (server == NULL) {
        return NULL;
    }
    server->config = *config;
    server->use = techniques;
    server->umpire = techniques.umpire != NULL ? techniques.umpire->create(&config->match) : NULL;
    if (techniques.server_elective != NULL) {
        server->elective = *techniques.server_elective;
        server->elected = server->elective.create(config);
    }
    server->metronome = metronome_start(now_us);
    server->company.world = world_start(config->match.world);
    server->listener = listener_create(&(ListenerConfig){config->match.players, config->match.stage,
                                                         random_stream(config->seed, ROLE_SERVER)});
    server->authority = authority_create((RailgunJudge){judge, server});
    if ((techniques.umpire != NULL && server->umpire == NULL) ||
        (techniques.server_elective != NULL && server->elected == NULL) ||
        server->listener == NULL || server->authority == NULL) {
        server_destroy(server);
        return NULL;
    }
    return server;
}

void server_destroy(Server *server) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        channel_close(&server->company.guests[player].channel);
    }
    if (server->elected != NULL) {
        server->elective.destroy(server->elected);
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
        if (players_has(server->company.seated, guest)) {
            server->use.courier->list(server->company.guests[guest].channel.post, player, profile);
        }
    }
}

static void dismiss(Server *server, PlayerId player) {
    server->company.seated = players_without(server->company.seated, player);
    if (server->elective.dismiss != NULL) {
        server->elective.dismiss(server->elected, &server->company, player);
    }
    channel_close(&server->company.guests[player].channel);
    authority_leave(server->authority, player);
    list_player(server, player, NULL);
}

/* A newcomer is told of those who are here. They are listed themselves once they have a team. */
static void admit(Server *server, PlayerId player, Occupant occupant) {
    Guest *guest = &server->company.guests[player];
    if (!channel_open(&guest->channel, occupant.address, &server->config, server->use.courier)) {
        return;
    }
    guest->occupant = occupant;
    guest->profile = (Profile){0};
    server->company.seated = players_with(server->company.seated, player);
    authority_join(server->authority, player);
    for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
        if (players_has(server->roster.listed, other)) {
            server->use.courier->list(guest->channel.post, other, &server->roster.profiles[other]);
        }
    }
    if (server->elective.admit != NULL &&
        !server->elective.admit(server->elected, &server->company, player)) {
        dismiss(server, player);
    }
}

/* Acts if the listener has someone new in this seat, or no one. */
static void follow_seat(Server *server, PlayerId player) {
    const Occupant *before = &server->company.guests[player].occupant;
    Occupant now = {0};
    const bool taken = listener_occupant(server->listener, player, &now);
    const bool same = taken && now.address == before->address && now.token == before->token;
    if (players_has(server->company.seated, player) && !same) {
        dismiss(server, player);
    }
    if (taken && !players_has(server->company.seated, player)) {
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
        if (players_has(server->company.seated, player)) {
            channel_post(&server->company.guests[player].channel, message);
        }
    }
}

/* A client can chat and give its name, and both only under its own number. */
static void collect_messages(Server *server, PlayerId player) {
    Guest *guest = &server->company.guests[player];
    Message message;
    for (uint32_t taken = 0; taken < MAX_COLLECTED && channel_collect(&guest->channel, &message);
         taken++) {
        if (message.kind == MESSAGE_CHAT) {
            message.player = player;
            message.tick = server->company.world.tick;
            announce(server, &message);
        } else if (message.kind == MESSAGE_NAME) {
            guest->profile = profile_make(message.text, guest->profile.team);
        } else if (server->elective.take_message != NULL) {
            server->elective.take_message(server->elected, &server->company, player, &message);
        }
    }
}

static void read_payload(Server *server, PlayerId player, BitReader *payload) {
    PayloadHead head;
    CommandBatch batch;
    batch.count = 0;
    if (!payload_head_read(payload, &head) || (head.has_body && !commands_read(payload, &batch)) ||
        !bits_finished(payload) ||
        !server->use.courier->unload(server->company.guests[player].channel.post, &head)) {
        return;
    }
    if (head.has_body && server->umpire != NULL) {
        server->use.umpire->hear(server->umpire, player, &batch, server->company.world.tick);
    }
    if (head.has_body) {
        authority_submit(server->authority, player, &batch, server->company.world.tick + 1);
    }
    collect_messages(server, player);
}

static void offer_to_others(Server *server, const Packet *packet, Micros now_us, Outbox *outbox) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Guest *guest = &server->company.guests[player];
        if (players_has(server->company.seated, player) &&
            guest->occupant.address == packet->address) {
            ping_receive(guest->channel.ping, packet, now_us, outbox);
            if (server->elective.take_packet != NULL) {
                server->elective.take_packet(server->elected, player, packet);
            }
        }
    }
}

void server_receive(Server *server, const Inbox *inbox, Micros now_us, Outbox *outbox) {
    for (uint16_t i = 0; i < inbox->count; i++) {
        const Packet *packet = &inbox->packets[i];
        PlayerId player = NO_PLAYER;
        BitReader payload = {0};
        if (!listener_receive(server->listener, packet, outbox, &player, &payload)) {
            offer_to_others(server, packet, now_us, outbox);
        } else if (player < server->config.match.players) {
            follow_seat(server, player);
            if (players_has(server->company.seated, player)) {
                read_payload(server, player, &payload);
            }
        }
    }
    follow_seats(server);
}

static void play_tick(Server *server, PeerOutput *output) {
    TickInput input = {0};
    Events events;
    events.count = 0;
    authority_tick(server->authority, &server->company.world, &input, &events);
    if (server->elective.finish_tick != NULL) {
        server->elective.finish_tick(server->elected, &server->company, &events, &output->annex);
    }
    journal_tick(&output->journal, &server->company.world, &input);
    if (server->umpire != NULL) {
        server->use.umpire->record(server->umpire, &server->company.world);
    }

    Messages news;
    news.count = 0;
    news_of_events(&news, &events, server->company.world.tick);
    for (uint8_t i = 0; i < news.count; i++) {
        announce(server, &news.list[i]);
    }
}

static void update_profile(Server *server, PlayerId player) {
    Profile *profile = &server->company.guests[player].profile;
    const Profile *listed = roster_find(&server->roster, player);
    profile->team = server->company.world.tanks[player].team & 1U;
    if (listed == NULL || !profile_equal(listed, profile)) {
        list_player(server, player, profile);
    }
}

static void write_packed(Server *server, PlayerId player, Micros now_us, BitWriter *payload) {
    const World *world = &server->company.world;
    const uint16_t sequence =
        channel_write_head(&server->company.guests[player].channel, BODY_PACKED, now_us, payload);
    Packed packed = {.tick = world->tick, .receipt = authority_receipt(server->authority, player)};
    if (!server->elective.pack(server->elected, world, player, sequence, bits_size(payload), now_us,
                               &packed)) {
        payload->failed = true;
    }
    packed_code((Codec){.writer = payload}, &packed);
}

static void write_snapshot(Server *server, PlayerId player, Micros now_us, BitWriter *payload) {
    Channel *channel = &server->company.guests[player].channel;
    const CommandReceipt receipt = authority_receipt(server->authority, player);
    if (server->config.match.ordered_state) {
        tunnel_post(channel, &server->company.world, receipt);
        channel_write_head(channel, BODY_NONE, now_us, payload);
    } else {
        channel_write_head(channel, BODY_PLAIN, now_us, payload);
        snapshot_write(payload, &server->company.world, receipt);
    }
}

static void send_snapshot(Server *server, PlayerId player, Micros now_us, Outbox *outbox) {
    uint8_t bytes[PAYLOAD_MAX_BYTES];
    BitWriter payload = bits_writer(bytes, sizeof bytes);
    if (server->elective.pack != NULL) {
        write_packed(server, player, now_us, &payload);
        outbox->overflowed = outbox->overflowed || payload.failed;
    } else {
        write_snapshot(server, player, now_us, &payload);
    }
    listener_send(server->listener, player, &payload, now_us, outbox);
}

static void send_snapshots(Server *server, Micros now_us, Outbox *outbox) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(server->company.seated, player)) {
            update_profile(server, player);
        }
    }
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(server->company.seated, player)) {
            send_snapshot(server, player, now_us, outbox);
        }
    }
}

static void take_reports(Server *server, PlayerId player, Micros now_us, Journal *journal) {
    uint8_t next = journal->report_count;
    channel_take_reports(&server->company.guests[player].channel, now_us, journal);
    for (; server->elective.take_report != NULL && next < journal->report_count; next++) {
        server->elective.take_report(server->elected, player, journal->reports[next].report,
                                     now_us);
    }
}

static void tend_channels(Server *server, const PeerInput *input, Journal *journal,
                          Outbox *outbox) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Channel *channel = &server->company.guests[player].channel;
        if (players_has(server->company.seated, player) && !input->controls.quiet) {
            take_reports(server, player, input->now_us, journal);
            ping_send(channel->ping, input->now_us, outbox);
        }
    }
}

void server_advance(Server *server, const PeerInput *input, PeerOutput *output, Outbox *outbox) {
    tend_channels(server, input, &output->journal, outbox);
    for (uint32_t due = metronome_due(&server->metronome, input->now_us); due > 0; due--) {
        play_tick(server, output);
        const Tick tick = server->company.world.tick;
        if (tick > 0 && tick % server->config.match.snapshot_ticks == 0 && !input->controls.quiet) {
            send_snapshots(server, input->now_us, outbox);
        }
    }
    if (server->elective.advance != NULL) {
        server->elective.advance(server->elected, &server->company, input->now_us, output, outbox);
    }
    listener_update(server->listener, input->now_us, outbox);
    follow_seats(server);
}

void server_show(const Server *server, Readout *readout) {
    readout->seated = server->company.seated;
    readout->roster = server->roster;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        readout->occupants[player] = server->company.guests[player].occupant.address;
    }
}

void server_run_errand(Server *server, const Errand *errand, Errand *answer) {
    if (server->elective.run_errand != NULL) {
        server->elective.run_errand(server->elected, errand, answer);
    }
}
