/* Lab 12: rollback. The handout is labs/12-rollback/README.md, and the manual of these functions is
 * common/netcode/rollback.h. */
#include "netcode/rollback.h"

#include "base/integers.h"

#include <stdlib.h>

struct Rollback {
    RollbackConfig config;
    /* TODO: Add what you need to remember. It starts as zeros. */
};

Rollback *rollback_create(const RollbackConfig *config) {
    Rollback *rollback = calloc(1, sizeof *rollback);
    if (rollback == NULL) {
        return NULL;
    }
    rollback->config = *config;
    /* TODO: Part 1: start from the first world. */
    return rollback;
}

void rollback_destroy(Rollback *rollback) {
    free(rollback);
}

void rollback_add_input(Rollback *rollback, PlayerId player, Tick tick, Command command) {
    /* TODO: Part 1: keep the command. */
    (void)rollback;
    (void)player;
    (void)tick;
    (void)command;
}

bool rollback_advance(Rollback *rollback, CosmeticEvents *cosmetic_events) {
    /* TODO: Part 1: play the next tick, and save it. Part 2: play its cosmetic events. */
    (void)rollback;
    (void)cosmetic_events;
    return false;
}

void rollback_resimulate(Rollback *rollback, CosmeticEvents *cosmetic_events) {
    /* TODO: Part 1: go back to the first wrong guess, and play on from there. */
    (void)rollback;
    (void)cosmetic_events;
}

const World *rollback_world(const Rollback *rollback) {
    /* TODO: Part 1: the newest world. */
    return &rollback->config.start;
}

bool rollback_confirm(Rollback *rollback, Played *played) {
    /* TODO: Part 1: hand out a tick that can no longer change. */
    (void)rollback;
    (void)played;
    return false;
}

bool rollback_should_stall(Rollback *rollback) {
    /* TODO: Part 3: let the others catch up, a tick at a time. */
    (void)rollback;
    return false;
}

void rollback_write_status(const Rollback *rollback, PlayerId to, SyncStatus *sync_status) {
    /* TODO: Part 3: say where this peer has got to. Part 4: and who has disconnected. */
    (void)rollback;
    (void)to;
    (void)sync_status;
}

void rollback_read_status(Rollback *rollback, PlayerId from, const SyncStatus *sync_status) {
    /* TODO: Part 3: work out the lead over this player. Part 4: agree on who has left, and when. */
    (void)rollback;
    (void)from;
    (void)sync_status;
}

void rollback_disconnect(Rollback *rollback, PlayerId player) {
    /* TODO: Part 4: note it. The others may have commands of theirs that never came here. */
    (void)rollback;
    (void)player;
}

PlayerSet rollback_disconnected(const Rollback *rollback) {
    /* TODO: Part 4. */
    (void)rollback;
    return 0;
}
