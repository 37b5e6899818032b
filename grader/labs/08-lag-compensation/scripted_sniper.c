#include "grader/labs/08-lag-compensation/scripted_sniper.h"

#include "grader/referee/received.h"
#include "grader/referee/scripted_client.h"
#include "netcode/compensation.h"

#include <stdlib.h>

/* All are whole snapshot intervals, and within what a scripted client remembers. */
enum { FIRE_EVERY = 51, LATELY_TICKS = 9, LONG_AGO_TICKS = 42 };

enum { LONG_PATH, LONG_AGO, FUTURE, NO_SUCH_TICK, TICK_ZERO };

/* The two that are hardest to see through are told most often. */
static const uint8_t lies[] = {LONG_PATH,    FUTURE,    LONG_AGO, LONG_PATH, FUTURE,
                               NO_SUCH_TICK, LONG_PATH, FUTURE,   TICK_ZERO};

static ViewTime false_view_time(Tick seen, uint32_t lie) {
    const Tick old = seen - LONG_AGO_TICKS;
    const Tick ahead = old + HISTORY_TICKS; /* a ring has these two in the same place */
    switch (lie) {
    case LONG_PATH:
        return (ViewTime){tick_time(seen - LATELY_TICKS), old, seen};
    case LONG_AGO:
        return (ViewTime){tick_time(old), old, old + 3};
    case FUTURE:
        return (ViewTime){tick_time(ahead), ahead, ahead + 3};
    case NO_SUCH_TICK:
        return (ViewTime){tick_time(UINT32_MAX - 1) + SECOND, UINT32_MAX - 1, UINT32_MAX};
    default:
        return (ViewTime){0, 0, 3};
    }
}

/* A lie shows only where it moves a tank out of the beam or into it. So this picks the enemy that
 * it moves most, and aims near the edge that is furthest from the truth. */
static Angle aim_by(const ScriptedClient *client, ViewTime view_time) {
    const World *newest = &client->worlds[client->seen % SCRIPTED_PEER_MEMORY_TICKS];
    const World *truth =
        &client->worlds[(client->seen - LATELY_TICKS) % SCRIPTED_PEER_MEMORY_TICKS];
    const World *from = &client->worlds[view_time.from % SCRIPTED_PEER_MEMORY_TICKS];
    const World *to = &client->worlds[view_time.to % SCRIPTED_PEER_MEMORY_TICKS];
    const Bracket bracket = from->tick == view_time.from && to->tick == view_time.to
                                ? (Bracket){view_time.when, from, to}
                                : (Bracket){.from = newest};
    const Vec muzzle = newest->tanks[client->seat % MAX_PLAYERS].position;
    Angle aim = 0;
    int64_t most_moved = 0;
    for (PlayerId enemy = 0; enemy < MAX_PLAYERS; enemy++) {
        if (enemy == client->seat || !world_is_alive(bracket.from, enemy) ||
            !world_is_alive(newest, enemy)) {
            continue;
        }
        const Vec claimed = bracket_pose(bracket, enemy).position;
        const Vec lie = vec_sub(claimed, truth->tanks[enemy].position);
        const int32_t length = vec_length(lie);
        const Angle bearing = vec_angle(vec_sub(claimed, muzzle));
        const Vec across = vec_from_angle(angle_wrap(vec_angle(lie) - bearing), length);
        if (int_abs(across.y) > most_moved) {
            most_moved = int_abs(across.y);
            const Angle side = angle_wrap(bearing + (across.y > 0 ? QUARTER_TURN : -QUARTER_TURN));
            const Vec edge = vec_add(claimed, vec_from_angle(side, TANK_HALF_WIDTH * 3 / 4));
            aim = vec_angle(vec_sub(edge, muzzle));
        }
    }
    return aim;
}

static void claim_false_view_times(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *client = peer;
    if (!scripted_client_join(client, input, output)) {
        return;
    }
    StampedCommand stamped = {.tick = ++client->stamp, .command = {.weapon = WEAPON_RAILGUN}};
    if (stamped.tick % FIRE_EVERY == 0 && client->seen > LONG_AGO_TICKS) {
        const uint32_t lie = lies[(stamped.tick / FIRE_EVERY + client->seat) % COUNT_OF(lies)];
        stamped.view_time = false_view_time(client->seen, lie);
        stamped.command.aim =
            aim_by(client, false_view_time(client->seen, lie == FUTURE ? LONG_AGO : lie));
        stamped.command.fire = true;
    }
    journal_issue(&output->journal, stamped);
    scripted_client_prepare(client, stamped.tick, 1);
    client->packet.commands[0] = stamped;
    scripted_client_send(client, PACKET_DATA, output);
}

const PeerProgram scripted_peer_false_view_times = {scripted_client_create, claim_false_view_times,
                                                    free};
