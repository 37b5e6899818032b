#include "grader/labs/03-client-server/scripted_clients.h"

#include "grader/referee/scripted_client.h"
#include "grader/referee/scripted_peer.h"

#include <stdlib.h>

enum { EARLY_BATCH = 4, FLOOD_PACKETS = 10, FIRE_EVERY = 29, AIM_STEP = 23 };

static Command command_for(Tick tick) {
    return (Command){.drive = STICK_FULL,
                     .turn = (int8_t)(tick / TICKS_PER_SECOND % 2 == 0 ? STICK_FULL : -1),
                     .aim = angle_wrap((int64_t)tick * AIM_STEP),
                     .fire = tick % FIRE_EVERY == 0};
}

static void issue_next(ScriptedClient *client, PeerOutput *output) {
    client->stamp++;
    journal_issue(&output->journal,
                  (StampedCommand){.tick = client->stamp, .command = command_for(client->stamp)});
}

static void prepare_commands(ScriptedClient *client, Tick first, uint8_t count) {
    scripted_client_prepare(client, first, count);
    for (uint8_t i = 0; i < count; i++) {
        client->packet.commands[i] =
            (StampedCommand){.tick = first + i, .command = command_for(first + i)};
    }
}

static void send_commands(ScriptedClient *client, Tick first, uint8_t count, PeerOutput *output) {
    prepare_commands(client, first, count);
    scripted_client_send(client, PACKET_DATA, output);
}

static void be_outdated(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)input;
    ScriptedClient *client = peer;
    const uint8_t odd = client->steps++ % 2;
    scripted_client_request(client, PROTOCOL_VERSION + 1 - odd, client->config.match.stage + odd,
                            output);
}

static void be_half_open(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)input;
    ScriptedClient *client = peer;
    if (client->steps++ == 0) {
        scripted_client_request(client, PROTOCOL_VERSION, client->config.match.stage, output);
    }
}

static void be_half_open_twice(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *client = peer;
    be_half_open(peer, input, output);
    if (client->steps == 2 * TICKS_PER_SECOND) {
        scripted_client_request(client, PROTOCOL_VERSION, client->config.match.stage, output);
    }
}

static void be_forger(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *client = peer;
    if (client->steps < TICKS_PER_SECOND || !client->joined) {
        if (scripted_client_join(client, input, output)) {
            scripted_client_send_empty(client, PACKET_DATA, client->token, output);
        }
        return;
    }
    const uint32_t wrong = client->token ^ UINT32_C(1) << (client->steps++ % TOKEN_BITS);
    scripted_client_send_empty(client, PACKET_DATA, wrong, output);
    scripted_client_send_empty(client, PACKET_BYE, wrong, output);
    client->packet.token = client->token;
    scripted_peer_send_overlong(&output->outbox, client->config.match.server, &client->packet);
    if (client->steps == 2 * TICKS_PER_SECOND) {
        scripted_client_request(client, PROTOCOL_VERSION, client->config.match.stage, output);
    } else if (client->steps == 3 * TICKS_PER_SECOND) {
        client->packet.type = PACKET_REQUEST;
        scripted_peer_send_overlong(&output->outbox, client->config.match.server, &client->packet);
    }
}

static void be_early(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *client = peer;
    if (scripted_client_join(client, input, output)) {
        issue_next(client, output);
        if (client->steps % EARLY_BATCH == 0) {
            const uint8_t count = client->steps > TICKS_PER_SECOND ? EARLY_BATCH : 1;
            send_commands(client, client->stamp - count + 1, count, output);
        }
    }
}

static void be_repetitive(void *peer, const PeerInput *input, PeerOutput *output) {
    enum { REPEAT_STEPS = 8 };
    ScriptedClient *client = peer;
    const bool had_begun = client->stamp > 0;
    if (!scripted_client_join(client, input, output)) {
        return;
    }
    if (!had_begun) {
        client->stamp = client->seen;
    }
    if (!had_begun || !command_for(client->stamp).fire || client->steps % REPEAT_STEPS == 0) {
        issue_next(client, output);
    }
    send_commands(client, client->stamp, 1, output);
}

static void be_flooder(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *client = peer;
    if (!scripted_client_join(client, input, output)) {
        return;
    }
    /* For every other second its stamps fall behind, so that both early and late ones flood in. */
    const bool is_racing = client->steps / TICKS_PER_SECOND % 2 == 0;
    for (int issued = 0;
         issued < 2 && (is_racing || client->stamp + SCRIPTED_PEER_LEAD_TICKS < client->seen);
         issued++) {
        issue_next(client, output);
    }
    for (int copy = 0; copy < FLOOD_PACKETS; copy++) {
        send_commands(client, client->stamp, 1, output);
    }
}

static void send_lie(ScriptedClient *client, PeerOutput *output) {
    enum { TOO_FAST, TOO_SHARP, NO_SUCH_WEAPON, EMPTY, OVERSIZE, FUTURE, FAR_FUTURE, LIE_COUNT };
    const uint32_t round = client->steps / LIE_COUNT;
    const uint32_t lie = client->steps % LIE_COUNT;
    Tick first = client->stamp;
    if (lie == FUTURE) {
        first += COMMAND_HORIZON + round % (2 * COMMAND_HORIZON);
    } else if (lie == FAR_FUTURE) {
        first += UINT32_C(1) << (10 + round % 22);
    }
    const uint8_t oversize = (uint8_t)(MAX_BATCH + 1 + round % 2 * MAX_BATCH);
    prepare_commands(client, first, lie == EMPTY ? 0 : lie == OVERSIZE ? oversize : 1);
    Command *command = &client->packet.commands[0].command;
    command->drive = lie == TOO_FAST ? 2 * STICK_FULL - 1 : -STICK_FULL;
    command->turn = lie == TOO_SHARP ? -2 * STICK_FULL : 0;
    command->weapon = lie == NO_SUCH_WEAPON ? WEAPON_COUNT : WEAPON_SHELL;
    scripted_client_send(client, PACKET_DATA, output);
}

static void be_liar(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *client = peer;
    if (scripted_client_join(client, input, output)) {
        issue_next(client, output);
        send_lie(client, output);
        send_commands(client, client->stamp, 1, output);
        send_lie(client, output);
    }
}

static void be_far_ahead(void *peer, const PeerInput *input, PeerOutput *output) {
    enum { FIRST_LEAD = COMMAND_HORIZON - 8, STEPS_A_GAIN = 16 };
    ScriptedClient *client = peer;
    const bool had_begun = client->stamp > 0;
    if (!scripted_client_join(client, input, output)) {
        return;
    }
    if (!had_begun) {
        client->stamp = client->seen + FIRST_LEAD;
    }
    for (int left = client->steps % STEPS_A_GAIN == 0 ? 2 : 1; left > 0; left--) {
        issue_next(client, output);
        send_commands(client, client->stamp, 1, output);
    }
}

static void be_half_legal(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *client = peer;
    if (scripted_client_join(client, input, output)) {
        issue_next(client, output);
        const uint8_t count = client->steps > 2 * TICKS_PER_SECOND ? MAX_BATCH : 2;
        prepare_commands(client, client->stamp - count + 1, count);
        client->packet.commands[count - 2].command.weapon = WEAPON_COUNT;
        scripted_client_send(client, PACKET_DATA, output);
    }
}

const PeerProgram scripted_peer_outdated = {scripted_client_create, be_outdated, free};
const PeerProgram scripted_peer_half_open = {scripted_client_create, be_half_open, free};
const PeerProgram scripted_peer_half_open_twice = {scripted_client_create, be_half_open_twice,
                                                   free};
const PeerProgram scripted_peer_forger = {scripted_client_create, be_forger, free};
const PeerProgram scripted_peer_early = {scripted_client_create, be_early, free};
const PeerProgram scripted_peer_repetitive = {scripted_client_create, be_repetitive, free};
const PeerProgram scripted_peer_flooder = {scripted_client_create, be_flooder, free};
const PeerProgram scripted_peer_liar = {scripted_client_create, be_liar, free};
const PeerProgram scripted_peer_far_ahead = {scripted_client_create, be_far_ahead, free};
const PeerProgram scripted_peer_half_legal = {scripted_client_create, be_half_legal, free};
