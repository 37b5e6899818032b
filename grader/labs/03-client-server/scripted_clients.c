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

static void issue_next(ScriptedClient *scripted_peer, PeerOutput *output) {
    scripted_peer->stamp++;
    journal_issue(&output->journal, (StampedCommand){.tick = scripted_peer->stamp,
                                                     .command = command_for(scripted_peer->stamp)});
}

static void prepare_commands(ScriptedClient *scripted_peer, Tick first, uint8_t count) {
    session_prepare(scripted_peer, first, count);
    for (uint8_t i = 0; i < count; i++) {
        scripted_peer->packet.commands[i] =
            (StampedCommand){.tick = first + i, .command = command_for(first + i)};
    }
}

static void send_commands(ScriptedClient *scripted_peer, Tick first, uint8_t count,
                          PeerOutput *output) {
    prepare_commands(scripted_peer, first, count);
    session_send(scripted_peer, PACKET_DATA, output);
}

static void be_outdated(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)input;
    ScriptedClient *scripted_peer = peer;
    const uint8_t odd = scripted_peer->steps++ % 2;
    session_request(scripted_peer, PROTOCOL_VERSION + 1 - odd,
                    scripted_peer->config.match.stage + odd, output);
}

static void be_half_open(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)input;
    ScriptedClient *scripted_peer = peer;
    if (scripted_peer->steps++ == 0) {
        session_request(scripted_peer, PROTOCOL_VERSION, scripted_peer->config.match.stage, output);
    }
}

static void be_half_open_twice(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *scripted_peer = peer;
    be_half_open(peer, input, output);
    if (scripted_peer->steps == 2 * TICKS_PER_SECOND) {
        session_request(scripted_peer, PROTOCOL_VERSION, scripted_peer->config.match.stage, output);
    }
}

static void be_forger(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *scripted_peer = peer;
    if (scripted_peer->steps < TICKS_PER_SECOND || !scripted_peer->joined) {
        if (session_join(scripted_peer, input, output)) {
            session_send_empty(scripted_peer, PACKET_DATA, scripted_peer->token, output);
        }
        return;
    }
    const uint32_t wrong = scripted_peer->token ^ UINT32_C(1)
                                                      << (scripted_peer->steps++ % TOKEN_BITS);
    session_send_empty(scripted_peer, PACKET_DATA, wrong, output);
    session_send_empty(scripted_peer, PACKET_BYE, wrong, output);
    scripted_peer->packet.token = scripted_peer->token;
    scripted_peer_send_overlong(&output->outbox, scripted_peer->config.match.server,
                                &scripted_peer->packet);
    if (scripted_peer->steps == 2 * TICKS_PER_SECOND) {
        session_request(scripted_peer, PROTOCOL_VERSION, scripted_peer->config.match.stage, output);
    } else if (scripted_peer->steps == 3 * TICKS_PER_SECOND) {
        scripted_peer->packet.type = PACKET_REQUEST;
        scripted_peer_send_overlong(&output->outbox, scripted_peer->config.match.server,
                                    &scripted_peer->packet);
    }
}

static void be_early(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *scripted_peer = peer;
    if (session_join(scripted_peer, input, output)) {
        issue_next(scripted_peer, output);
        if (scripted_peer->steps % EARLY_BATCH == 0) {
            const uint8_t count = scripted_peer->steps > TICKS_PER_SECOND ? EARLY_BATCH : 1;
            send_commands(scripted_peer, scripted_peer->stamp - count + 1, count, output);
        }
    }
}

static void be_flooder(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *scripted_peer = peer;
    if (!session_join(scripted_peer, input, output)) {
        return;
    }
    /* For every other second its stamps fall behind, so that both early and late ones flood in. */
    const bool is_racing = scripted_peer->steps / TICKS_PER_SECOND % 2 == 0;
    for (int issued = 0;
         issued < 2 &&
         (is_racing || scripted_peer->stamp + SCRIPTED_PEER_LEAD_TICKS < scripted_peer->seen);
         issued++) {
        issue_next(scripted_peer, output);
    }
    for (int copy = 0; copy < FLOOD_PACKETS; copy++) {
        send_commands(scripted_peer, scripted_peer->stamp, 1, output);
    }
}

static void send_lie(ScriptedClient *scripted_peer, PeerOutput *output) {
    enum { TOO_FAST, TOO_SHARP, NO_SUCH_WEAPON, EMPTY, OVERSIZE, FUTURE, FAR_FUTURE, LIE_COUNT };
    const uint32_t round = scripted_peer->steps / LIE_COUNT;
    const uint32_t lie = scripted_peer->steps % LIE_COUNT;
    Tick first = scripted_peer->stamp;
    if (lie == FUTURE) {
        first += COMMAND_HORIZON + round % (2 * COMMAND_HORIZON);
    } else if (lie == FAR_FUTURE) {
        first += UINT32_C(1) << (10 + round % 22);
    }
    const uint8_t oversize = (uint8_t)(MAX_BATCH + 1 + round % 2 * MAX_BATCH);
    prepare_commands(scripted_peer, first, lie == EMPTY ? 0 : lie == OVERSIZE ? oversize : 1);
    Command *command = &scripted_peer->packet.commands[0].command;
    command->drive = lie == TOO_FAST ? 2 * STICK_FULL - 1 : -STICK_FULL;
    command->turn = lie == TOO_SHARP ? -2 * STICK_FULL : 0;
    command->weapon = lie == NO_SUCH_WEAPON ? WEAPON_COUNT : WEAPON_SHELL;
    session_send(scripted_peer, PACKET_DATA, output);
}

static void be_liar(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *scripted_peer = peer;
    if (session_join(scripted_peer, input, output)) {
        issue_next(scripted_peer, output);
        send_lie(scripted_peer, output);
        send_commands(scripted_peer, scripted_peer->stamp, 1, output);
        send_lie(scripted_peer, output);
    }
}

static void be_far_ahead(void *peer, const PeerInput *input, PeerOutput *output) {
    enum { FIRST_LEAD = COMMAND_HORIZON - 8, STEPS_A_GAIN = 16 };
    ScriptedClient *scripted_peer = peer;
    const bool had_begun = scripted_peer->stamp > 0;
    if (!session_join(scripted_peer, input, output)) {
        return;
    }
    if (!had_begun) {
        scripted_peer->stamp = scripted_peer->seen + FIRST_LEAD;
    }
    for (int left = scripted_peer->steps % STEPS_A_GAIN == 0 ? 2 : 1; left > 0; left--) {
        issue_next(scripted_peer, output);
        send_commands(scripted_peer, scripted_peer->stamp, 1, output);
    }
}

static void be_half_legal(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *scripted_peer = peer;
    if (session_join(scripted_peer, input, output)) {
        issue_next(scripted_peer, output);
        const uint8_t count = scripted_peer->steps > 2 * TICKS_PER_SECOND ? MAX_BATCH : 2;
        prepare_commands(scripted_peer, scripted_peer->stamp - count + 1, count);
        scripted_peer->packet.commands[count - 2].command.weapon = WEAPON_COUNT;
        session_send(scripted_peer, PACKET_DATA, output);
    }
}

const PeerProgram scripted_peer_outdated = {session_create, be_outdated, free};
const PeerProgram scripted_peer_half_open = {session_create, be_half_open, free};
const PeerProgram scripted_peer_half_open_twice = {session_create, be_half_open_twice, free};
const PeerProgram scripted_peer_forger = {session_create, be_forger, free};
const PeerProgram scripted_peer_early = {session_create, be_early, free};
const PeerProgram scripted_peer_flooder = {session_create, be_flooder, free};
const PeerProgram scripted_peer_liar = {session_create, be_liar, free};
const PeerProgram scripted_peer_far_ahead = {session_create, be_far_ahead, free};
const PeerProgram scripted_peer_half_legal = {session_create, be_half_legal, free};
