#include "sim/live/logbook.h"

#include "game/match.h"

/* Other tanks are drawn in the past, so their last points show a moment after the victory does. */
enum { SETTLING_TICKS = TICKS_PER_SECOND };

static void note_view(Logbook *logbook, const View *view, const Roster *roster) {
    Standings *now = &logbook->now;
    const bool is_final =
        now->match.phase == PHASE_VICTORY && now->match.timer <= VICTORY_TICKS - SETTLING_TICKS;
    if (is_final && !logbook->has_result) {
        logbook->results[logbook->rounds++ % LOGBOOK_ROUNDS] = *now;
    }
    logbook->has_result = is_final;
    *now = (Standings){.match = view->match, .players = view->shown, .roster = *roster};
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        now->scores[player] = players_has(view->shown, player) ? view->tanks[player].tank.score : 0;
    }
}

void logbook_observe(Logbook *logbook, const Session *session) {
    const PeerOutput *output = &session->frame->output;
    if (session->self != SERVER_NODE) {
        note_view(logbook, &output->view, &output->readout.roster);
        return;
    }
    if (logbook->world.tick == 0) {
        logbook->world = world_start(session->info.match.world);
        horde_start(&logbook->horde, session->info.match.creatures, session->info.match.world.seed);
    }
    for (uint8_t i = 0; i < output->journal.tick_count; i++) {
        Events events;
        world_step(&logbook->world, &output->journal.ticks[i].input, &events);
        horde_step(&logbook->horde, &logbook->world, &events);
        annex_welcome(&output->annex, &logbook->world);
    }
    View view;
    view_of_world(&view, &logbook->world, NO_PLAYER);
    note_view(logbook, &view, &output->readout.roster);
}
