/* Lab 2: lockstep. The handout is labs/02-lockstep/README.md, and the manual of these functions is
 * common/netcode/lockstep.h. */
#include "netcode/lockstep.h"

#include <stdlib.h>

struct Lockstep {
    LockstepConfig config;
    /* TODO: Add what you need to remember. It starts as zeros. */
};

Lockstep *lockstep_create(const LockstepConfig *config) {
    Lockstep *lockstep = calloc(1, sizeof *lockstep);
    if (lockstep == NULL) {
        return NULL;
    }
    lockstep->config = *config;
    /* TODO: Part 1: everyone already has the idle commands for the first ticks. */
    return lockstep;
}

void lockstep_destroy(Lockstep *lockstep) {
    free(lockstep);
}

Tick lockstep_submit(Lockstep *lockstep, Command command) {
    /* TODO: Part 1: schedule this player's command. */
    (void)lockstep;
    (void)command;
    return 0;
}

bool lockstep_command(const Lockstep *lockstep, PlayerId player, Tick tick, Command *command) {
    /* TODO: Part 1: find a command, if it has come. */
    (void)lockstep;
    (void)player;
    (void)tick;
    (void)command;
    return false;
}

bool lockstep_next(Lockstep *lockstep, Command commands[MAX_PLAYERS]) {
    /* TODO: Part 1: hand out the next tick's commands, or wait. */
    (void)lockstep;
    (void)commands;
    return false;
}

void lockstep_send(Lockstep *lockstep, Outbox *outbox) {
    /* TODO: Part 2: send each other player all that they have not acknowledged. */
    (void)lockstep;
    (void)outbox;
}

void lockstep_receive(Lockstep *lockstep, const Inbox *inbox, Micros now_us) {
    /* TODO: Part 2: take in commands and acknowledgements. Part 4: notice who has gone silent. */
    (void)lockstep;
    (void)inbox;
    (void)now_us;
}

uint32_t world_checksum(const World *world) {
    /* TODO: Part 3: fold every number of the world into the checksum, in the protocol's order. */
    (void)world;
    return 0;
}

void lockstep_record(Lockstep *lockstep, const World *world) {
    /* TODO: Part 3: remember this tick's checksum. */
    (void)lockstep;
    (void)world;
}

LockstepStatus lockstep_status(const Lockstep *lockstep) {
    /* TODO: Parts 3 and 4: report a desync, and who has timed out. */
    (void)lockstep;
    return (LockstepStatus){0};
}
