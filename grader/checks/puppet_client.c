#include "grader/checks/puppet_client.h"

#include "grader/checks/puppet.h"
#include "grader/checks/puppet_session.h"

#include <stdlib.h>

enum { EARLY_BATCH = 4, FLOOD_PACKETS = 10, FIRE_EVERY = 29, AIM_STEP = 23 };

static Command command_for(Tick tick) {
    return (Command){.drive = STICK_FULL,
                     .turn = (int8_t)(tick / TICKS_PER_SECOND % 2 == 0 ? STICK_FULL : -1),
                     .aim = angle_wrap((int64_t)tick * AIM_STEP),
                     .fire = tick % FIRE_EVERY == 0};
}

static void issue_next(Puppet *puppet, PeerOutput *output) {
    puppet->stamp++;
    journal_issue(&output->journal,
                  (StampedCommand){.tick = puppet->stamp, .command = command_for(puppet->stamp)});
}

static void prepare_commands(Puppet *puppet, Tick first, uint8_t count) {
    session_prepare(puppet, first, count);
    for (uint8_t i = 0; i < count; i++) {
        puppet->packet.commands[i] =
            (StampedCommand){.tick = first + i, .command = command_for(first + i)};
    }
}

static void send_commands(Puppet *puppet, Tick first, uint8_t count, PeerOutput *output) {
    prepare_commands(puppet, first, count);
    session_send(puppet, PACKET_DATA, output);
}

static void be_outdated(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)input;
    Puppet *puppet = peer;
    const uint8_t odd = puppet->steps++ % 2;
    session_request(puppet, PROTOCOL_VERSION + 1 - odd, puppet->config.match.stage + odd, output);
}

static void be_half_open(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)input;
    Puppet *puppet = peer;
    if (puppet->steps++ == 0) {
        session_request(puppet, PROTOCOL_VERSION, puppet->config.match.stage, output);
    }
}

static void be_half_open_twice(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    be_half_open(peer, input, output);
    if (puppet->steps == 2 * TICKS_PER_SECOND) {
        session_request(puppet, PROTOCOL_VERSION, puppet->config.match.stage, output);
    }
}

static void be_forger(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    if (puppet->steps < TICKS_PER_SECOND || !puppet->joined) {
        if (session_join(puppet, input, output)) {
            session_send_empty(puppet, PACKET_DATA, puppet->token, output);
        }
        return;
    }
    const uint32_t wrong = puppet->token ^ UINT32_C(1) << (puppet->steps++ % TOKEN_BITS);
    session_send_empty(puppet, PACKET_DATA, wrong, output);
    session_send_empty(puppet, PACKET_BYE, wrong, output);
    puppet->packet.token = puppet->token;
    puppet_send_overlong(&output->outbox, puppet->config.match.server, &puppet->packet);
    if (puppet->steps == 2 * TICKS_PER_SECOND) {
        session_request(puppet, PROTOCOL_VERSION, puppet->config.match.stage, output);
    } else if (puppet->steps == 3 * TICKS_PER_SECOND) {
        puppet->packet.type = PACKET_REQUEST;
        puppet_send_overlong(&output->outbox, puppet->config.match.server, &puppet->packet);
    }
}

static void be_early(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    if (session_join(puppet, input, output)) {
        issue_next(puppet, output);
        if (puppet->steps % EARLY_BATCH == 0) {
            const uint8_t count = puppet->steps > TICKS_PER_SECOND ? EARLY_BATCH : 1;
            send_commands(puppet, puppet->stamp - count + 1, count, output);
        }
    }
}

static void be_flooder(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    if (!session_join(puppet, input, output)) {
        return;
    }
    /* For every other second its stamps fall behind, so that both early and late ones flood in. */
    const bool is_racing = puppet->steps / TICKS_PER_SECOND % 2 == 0;
    for (int issued = 0;
         issued < 2 && (is_racing || puppet->stamp + PUPPET_LEAD_TICKS < puppet->seen); issued++) {
        issue_next(puppet, output);
    }
    for (int copy = 0; copy < FLOOD_PACKETS; copy++) {
        send_commands(puppet, puppet->stamp, 1, output);
    }
}

static void send_lie(Puppet *puppet, PeerOutput *output) {
    enum { TOO_FAST, TOO_SHARP, NO_SUCH_WEAPON, EMPTY, OVERSIZE, FUTURE, FAR_FUTURE, LIE_COUNT };
    const uint32_t round = puppet->steps / LIE_COUNT;
    const uint32_t lie = puppet->steps % LIE_COUNT;
    Tick first = puppet->stamp;
    if (lie == FUTURE) {
        first += COMMAND_HORIZON + round % (2 * COMMAND_HORIZON);
    } else if (lie == FAR_FUTURE) {
        first += UINT32_C(1) << (10 + round % 22);
    }
    const uint8_t oversize = (uint8_t)(MAX_BATCH + 1 + round % 2 * MAX_BATCH);
    prepare_commands(puppet, first, lie == EMPTY ? 0 : lie == OVERSIZE ? oversize : 1);
    Command *command = &puppet->packet.commands[0].command;
    command->drive = lie == TOO_FAST ? 2 * STICK_FULL - 1 : -STICK_FULL;
    command->turn = lie == TOO_SHARP ? -2 * STICK_FULL : 0;
    command->weapon = lie == NO_SUCH_WEAPON ? WEAPON_COUNT : WEAPON_SHELL;
    session_send(puppet, PACKET_DATA, output);
}

static void be_liar(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    if (session_join(puppet, input, output)) {
        issue_next(puppet, output);
        send_lie(puppet, output);
        send_commands(puppet, puppet->stamp, 1, output);
        send_lie(puppet, output);
    }
}

static void be_far_ahead(void *peer, const PeerInput *input, PeerOutput *output) {
    enum { FIRST_LEAD = COMMAND_HORIZON - 8, STEPS_A_GAIN = 16 };
    Puppet *puppet = peer;
    const bool had_begun = puppet->stamp > 0;
    if (!session_join(puppet, input, output)) {
        return;
    }
    if (!had_begun) {
        puppet->stamp = puppet->seen + FIRST_LEAD;
    }
    for (int left = puppet->steps % STEPS_A_GAIN == 0 ? 2 : 1; left > 0; left--) {
        issue_next(puppet, output);
        send_commands(puppet, puppet->stamp, 1, output);
    }
}

static void be_half_legal(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    if (session_join(puppet, input, output)) {
        issue_next(puppet, output);
        const uint8_t count = puppet->steps > 2 * TICKS_PER_SECOND ? MAX_BATCH : 2;
        prepare_commands(puppet, puppet->stamp - count + 1, count);
        puppet->packet.commands[count - 2].command.weapon = WEAPON_COUNT;
        session_send(puppet, PACKET_DATA, output);
    }
}

const PeerProgram puppet_outdated = {session_create, be_outdated, free};
const PeerProgram puppet_half_open = {session_create, be_half_open, free};
const PeerProgram puppet_half_open_twice = {session_create, be_half_open_twice, free};
const PeerProgram puppet_forger = {session_create, be_forger, free};
const PeerProgram puppet_early = {session_create, be_early, free};
const PeerProgram puppet_flooder = {session_create, be_flooder, free};
const PeerProgram puppet_liar = {session_create, be_liar, free};
const PeerProgram puppet_far_ahead = {session_create, be_far_ahead, free};
const PeerProgram puppet_half_legal = {session_create, be_half_legal, free};
