#include "grader/checks/puppet_sniper.h"

#include "grader/checks/puppet_session.h"
#include "grader/checks/received.h"
#include "netcode/compensation.h"

#include <stdlib.h>

/* Both are whole snapshot intervals, and within what a puppet remembers. */
enum { FIRE_EVERY = 51, LONG_AGO_TICKS = 42 };

enum { LONG_PATH, LONG_AGO, FUTURE, NO_SUCH_TICK, TICK_ZERO };

/* The two that are hardest to see through are told most often. */
static const uint8_t lies[] = {LONG_PATH,    FUTURE,    LONG_AGO, LONG_PATH, FUTURE,
                               NO_SUCH_TICK, LONG_PATH, FUTURE,   TICK_ZERO};

static Sight false_sight(Tick seen, uint32_t lie) {
    const Tick old = seen - LONG_AGO_TICKS;
    const Tick ahead = old + HISTORY_TICKS; /* a ring has these two in the same place */
    switch (lie) {
    case LONG_PATH:
        return (Sight){tick_time(seen - 9), old, seen};
    case LONG_AGO:
        return (Sight){tick_time(old), old, old + 3};
    case FUTURE:
        return (Sight){tick_time(ahead), ahead, ahead + 3};
    case NO_SUCH_TICK:
        return (Sight){tick_time(UINT32_MAX - 1) + SECOND, UINT32_MAX - 1, UINT32_MAX};
    default:
        return (Sight){0, 0, 3};
    }
}

/* At where the sight puts an enemy, or else where one was last seen. A lie gains nothing against a
 * tank that stands still. */
static Angle aim_by(const Puppet *puppet, Sight sight) {
    const World *newest = &puppet->worlds[puppet->seen % PUPPET_MEMORY_TICKS];
    const World *from = &puppet->worlds[sight.from % PUPPET_MEMORY_TICKS];
    const World *to = &puppet->worlds[sight.to % PUPPET_MEMORY_TICKS];
    const Bracket bracket = from->tick == sight.from && to->tick == sight.to
                                ? (Bracket){sight.when, from, to}
                                : (Bracket){.from = newest};
    for (PlayerId enemy = 0; enemy < MAX_PLAYERS; enemy++) {
        if (enemy != puppet->seat && world_is_alive(bracket.from, enemy) &&
            vec_length(bracket.from->tanks[enemy].velocity) > 0) {
            return vec_angle(vec_sub(bracket_pose(bracket, enemy).position,
                                     newest->tanks[puppet->seat % MAX_PLAYERS].position));
        }
    }
    return 0;
}

static void bear_false_witness(void *peer, const PeerInput *input, PeerOutput *output) {
    Puppet *puppet = peer;
    if (!session_join(puppet, input, output)) {
        return;
    }
    StampedCommand stamped = {.tick = ++puppet->stamp, .command = {.weapon = WEAPON_RAILGUN}};
    if (stamped.tick % FIRE_EVERY == 0 && puppet->seen > LONG_AGO_TICKS) {
        const uint32_t lie = lies[(stamped.tick / FIRE_EVERY + puppet->seat) % COUNT_OF(lies)];
        stamped.sight = false_sight(puppet->seen, lie);
        stamped.command.aim =
            aim_by(puppet, false_sight(puppet->seen, lie == FUTURE ? LONG_AGO : lie));
        stamped.command.fire = true;
    }
    journal_issue(&output->journal, stamped);
    session_prepare(puppet, stamped.tick, 1);
    puppet->packet.commands[0] = stamped;
    session_send(puppet, PACKET_DATA, output);
}

const PeerProgram puppet_false_witness = {session_create, bear_false_witness, free};
