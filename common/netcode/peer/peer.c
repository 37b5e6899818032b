#include "netcode/peer/peer.h"

#include <assert.h>

void peer_output_clear(PeerOutput *output) {
    view_clear(&output->view);
    output->game_events.count = 0;
    output->peer_status = (PeerStatus){0};
    output->journal.tick_count = 0;
    output->journal.issued_count = 0;
    output->journal.predicted_state_count = 0;
    output->journal.report_count = 0;
    mailbox_clear(&output->outbox);
    section_clear(&output->section);
}

void journal_issue(Journal *journal, StampedCommand command) {
    if (journal->issued_count < MAX_ISSUED_PER_STEP) {
        journal->issued[journal->issued_count++] = command;
    }
}

JournalTick *journal_tick(Journal *journal, const World *world, const TickInput *input) {
    assert(journal->tick_count < MAX_TICKS_PER_STEP);
    JournalTick *entry = &journal->ticks[journal->tick_count++];
    *entry = (JournalTick){.tick = world->tick, .input = *input, .world = world_hash(world)};
    return entry;
}

void messages_of_events(Messages *game_events, const Events *events, Tick tick) {
    for (uint32_t i = 0; i < events->count; i++) {
        Message message;
        if (message_of_event(&events->list[i], tick, &message)) {
            messages_add(game_events, &message);
        }
    }
}
