#include "grader/labs/08-lag-compensation/scripted_sniper.h"

#include "game/weapon.h"
#include "grader/labs/08-lag-compensation/grazing_aim.h"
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

static const World *world_at(const ScriptedClient *client, Tick tick) {
    return &client->worlds[tick % SCRIPTED_PEER_MEMORY_TICKS];
}

/* The world with every tank where this view time has it. */
static World claimed_world(const ScriptedClient *client, ViewTime view_time) {
    World world = *world_at(client, client->seen);
    const Bracket bracket = {view_time.when, world_at(client, view_time.from),
                             world_at(client, view_time.to)};
    if (bracket.from->tick != view_time.from || bracket.to->tick != view_time.to) {
        return world;
    }
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (world_is_alive(bracket.from, player) &&
            bracket.from->tanks[player].spawns == world.tanks[player].spawns) {
            tank_set_pose(&world.tanks[player], bracket_pose(bracket, player));
        } else {
            world.present = players_without(world.present, player);
        }
    }
    return world;
}

/* A lie shows only where it moves a tank into the beam. So this tries both edges of each enemy, as
 * claimed, and takes the beam that passes furthest from where that tank really was. */
static Angle aim_by(const ScriptedClient *client, ViewTime view_time) {
    const World claimed = claimed_world(client, view_time);
    const World *truth = world_at(client, client->seen - LATELY_TICKS);
    const PlayerId self = client->seat % MAX_PLAYERS;
    const Vec muzzle = claimed.tanks[self].position;
    Angle best = 0;
    int32_t widest = -1;
    for (uint32_t choice = 0; choice < 2 * MAX_PLAYERS; choice++) {
        const PlayerId enemy = (PlayerId)(choice / 2);
        if (enemy == self || !world_is_alive(&claimed, enemy)) {
            continue;
        }
        const Angle aim = aim_to_graze(muzzle, &claimed.tanks[enemy], choice % 2);
        int32_t margin = 0;
        int32_t distance = 0;
        while (margin < TILE &&
               !tank_ray_hit(&truth->tanks[enemy], muzzle, aim, margin, &distance)) {
            margin += TILE / 16;
        }
        if (margin > widest && railgun_trace(&claimed, self, aim) == enemy) {
            widest = margin;
            best = aim;
        }
    }
    return best;
}

static void claim_false_view_times(void *peer, const PeerInput *input, PeerOutput *output) {
    ScriptedClient *client = peer;
    if (!scripted_client_join(client, input, output)) {
        return;
    }
    StampedCommand stamped = {.tick = ++client->stamp, .command = {.weapon = WEAPON_RAILGUN}};
    if (stamped.tick % FIRE_EVERY == 0 && client->steps > SCRIPTED_PEER_MEMORY_TICKS) {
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
