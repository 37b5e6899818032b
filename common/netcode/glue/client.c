#include "netcode/glue/client.h"

#include "netcode/authority.h"
#include "netcode/glue/channel.h"
#include "netcode/glue/metronome.h"

#include <stdlib.h>
#include <string.h>

/* How far the stamps may creep ahead of the snapshots, on a fast clock, before one is skipped. */
enum { STAMP_SLACK_TICKS = 12 };

struct Client {
    Address server;
    Connection *connection;
    Channel channel;
    Metronome metronome;
    Snapshot newest; /* at tick 0 until one has come */
    Micros newest_arrived_us;
    Tick stamp;  /* of the last command */
    Sight sight; /* what the last frame showed */
};

Client *client_create(const PeerConfig *config, Micros now_us) {
    Client *client = calloc(1, sizeof *client);
    if (client == NULL) {
        return NULL;
    }
    Random random = random_stream(config->seed, ROLE_PLAYER);
    client->server = config->match.server;
    client->metronome = metronome_start(now_us);
    client->connection = connection_create(
        &(ConnectionConfig){client->server, config->match.stage, random_u32(&random)}, now_us);
    if (client->connection == NULL ||
        !channel_open(&client->channel, client->server, config->first_sequence)) {
        client_destroy(client);
        return NULL;
    }
    return client;
}

void client_destroy(Client *client) {
    channel_close(&client->channel);
    if (client->connection != NULL) {
        connection_destroy(client->connection);
    }
    free(client);
}

static bool has_joined(const Client *client) {
    return connection_status(client->connection).state == CONNECTION_JOINED;
}

static void read_payload(Client *client, BitReader *payload, Micros arrived_us, Messages *news) {
    PayloadHead head;
    Snapshot snapshot;
    if (!payload_head_read(payload, &head) ||
        (head.has_body && !snapshot_read(payload, &snapshot)) || !bits_finished(payload)) {
        return;
    }
    for (uint8_t i = 0; i < head.messages.count; i++) {
        messages_add(news, &head.messages.list[i]);
    }
    if (head.has_body && snapshot.world.tick > client->newest.world.tick) {
        client->newest = snapshot;
        client->newest_arrived_us = arrived_us;
    }
}

void client_receive(Client *client, const Inbox *inbox, Micros now_us, Messages *news,
                    Outbox *outbox) {
    for (uint16_t i = 0; i < inbox->count; i++) {
        const Packet *packet = &inbox->packets[i];
        BitReader payload = {0};
        if (connection_receive(client->connection, packet, &payload)) {
            read_payload(client, &payload, packet->arrived_us, news);
        } else if (packet->address == client->server && has_joined(client)) {
            ping_receive(client->channel.ping, packet, now_us, outbox);
        }
    }
}

/* A thin client stamps its commands with the tick that its snapshots have got to. So they always
 * reach the server late, and are applied as they come. Running ahead is the work of lab 6. */
static void make_commands(Client *client, Command keys, Micros now_us, CommandBatch *batch) {
    const Tick seen = client->newest.world.tick;
    const Tick furthest = seen + tick_at(now_us - client->newest_arrived_us) + STAMP_SLACK_TICKS;
    if (client->stamp < seen) {
        client->stamp = seen;
    }
    batch->count = 0;
    for (uint32_t due = metronome_due(&client->metronome, now_us); due > 0; due--) {
        if (seen > 0 && client->stamp < furthest) {
            batch->list[batch->count++] = (StampedCommand){++client->stamp, keys, client->sight};
        }
    }
}

static void send_commands(Client *client, const PeerInput *input, Journal *journal,
                          Outbox *outbox) {
    CommandBatch batch;
    make_commands(client, input->controls.keys, input->now_us, &batch);
    if (batch.count == 0) {
        return;
    }
    for (uint8_t i = 0; i < batch.count; i++) {
        journal_issue(journal, batch.list[i]);
    }
    uint8_t bytes[PAYLOAD_MAX_BYTES];
    BitWriter payload = bits_writer(bytes, sizeof bytes);
    channel_write_head(&client->channel, &payload);
    commands_write(&payload, &batch);
    connection_send(client->connection, &payload, input->now_us, outbox);
}

static void post_chat(Client *client, const char text[MESSAGE_TEXT_BYTES]) {
    Message message = {.kind = MESSAGE_CHAT};
    memcpy(message.text, text, sizeof message.text - 1);
    channel_post(&client->channel, message);
}

void client_advance(Client *client, const PeerInput *input, Journal *journal, Outbox *outbox) {
    if (input->controls.leave) {
        connection_leave(client->connection, outbox);
    }
    if (has_joined(client) && input->controls.chat[0] != '\0') {
        post_chat(client, input->controls.chat);
    }
    if (has_joined(client) && !input->controls.quiet) {
        ping_send(client->channel.ping, input->now_us, outbox);
        send_commands(client, input, journal, outbox);
    }
    connection_update(client->connection, input->now_us, outbox);
}

void client_show(Client *client, View *view, Readout *readout) {
    const ConnectionStatus status = connection_status(client->connection);
    readout->connection = (uint8_t)status.state;
    readout->seat = status.player;
    readout->ping = ping_estimate(client->channel.ping);

    const World *world = &client->newest.world;
    if (status.state == CONNECTION_JOINED && world->tick > 0) {
        view_of_world(view, world, status.player);
        client->sight = (Sight){tick_time(world->tick), world->tick, world->tick};
    }
}
