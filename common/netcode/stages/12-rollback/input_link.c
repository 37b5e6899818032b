#include "netcode/stages/12-rollback/input_link.h"

/* Lockstep sees a game of two. */
enum { SELF, OTHER, PLAYERS };

bool pair_open(InputLink *pair, PlayerId other, uint8_t delay) {
    *pair = (InputLink){lockstep_create(&(LockstepConfig){SELF, PLAYERS, delay}), other, delay};
    return pair->lockstep != NULL;
}

void pair_close(InputLink *pair) {
    if (pair->lockstep != NULL) {
        lockstep_destroy(pair->lockstep);
    }
    *pair = (InputLink){0};
}

void pair_receive(InputLink *pair, const Inbox *inbox, Inbox *scratch, Micros now_us) {
    mailbox_clear(scratch);
    for (const Packet *packet = inbox->packets; packet < inbox->packets + inbox->count; packet++) {
        if (packet->address == pair->other) {
            mailbox_add(scratch, OTHER, packet->arrived_us, packet->bytes, packet->size);
        }
    }
    lockstep_receive(pair->lockstep, scratch, now_us);
}

bool pair_collect(InputLink *pair, Command *command) {
    const bool has_come = lockstep_command(pair->lockstep, OTHER, pair->heard + 1, command);
    pair->heard += has_come;
    return has_come;
}

void pair_submit(InputLink *pair, const World *settled, Command command) {
    Command commands[MAX_PLAYERS];
    if (lockstep_next(pair->lockstep, commands)) {
        lockstep_record(pair->lockstep, settled);
        lockstep_submit(pair->lockstep, command);
    }
}

void pair_send(InputLink *pair, Outbox *outbox) {
    uint16_t first = outbox->count;
    lockstep_send(pair->lockstep, outbox);
    for (; first < outbox->count; first++) {
        outbox->packets[first].address = pair->other;
    }
}
