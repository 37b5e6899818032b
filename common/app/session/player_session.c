#include "app/session/player_session.h"

#include "app/session/handshake.h"
#include "netcode/stages/10-big-worlds/transfer_section.h"

#include <string.h>

/* Until stage 7 a name is sent only once, and can be lost. */
static bool should_give_name(const PlayerSession *seat) {
    const PeerOutput *output = &seat->session->frame->output;
    const Profile *listed = roster_find(&output->peer_status.roster, output->view.self);
    return view_own_tank(&output->view) != NULL &&
           (seat->named_us == 0 || seat->elapsed_us - seat->named_us >= SECOND) &&
           (listed == NULL || strcmp(listed->name, seat->wanted.name) != 0);
}

bool player_session_step(PlayerSession *seat, Micros interval_us, Controls controls) {
    Session *session = seat->session;
    if (player_session_has_failed(seat)) {
        return false;
    }
    if (should_give_name(seat)) {
        memcpy(controls.name, seat->wanted.name, NAME_BYTES);
        seat->named_us = seat->elapsed_us;
    }
    seat->last = session->step(session, interval_us, &controls);
    if (seat->last != SESSION_STEPPED) {
        return false;
    }
    const Micros now_us = session->frame->input.now_us;
    seat->first_us = seat->first_us != 0 ? seat->first_us : now_us;
    seat->elapsed_us = now_us - seat->first_us;
    seat->heard_us = session->frame->input.inbox.count > 0 ? seat->elapsed_us : seat->heard_us;
    net_stats_observe(&seat->net_stats, &session->info, session->frame);
    score_history_observe(&seat->score_history, session);
    digest_table_add(&seat->digest_table, &transfer_output(&session->frame->output)->digests);
    return true;
}

bool player_session_has_failed(const PlayerSession *seat) {
    return seat->last == SESSION_LOST || seat->last == SESSION_BROKEN;
}

/* Guests leave a little before the last victory has been shown out, and the host after them. */
static bool has_played_its_rounds(const PlayerSession *seat) {
    const Match *match = &seat->score_history.now.match;
    const uint16_t last_ticks = seat->session->self == host_node(&seat->session->info)
                                    ? TICKS_PER_SECOND / 4
                                    : TICKS_PER_SECOND;
    return seat->rounds > 0 && seat->score_history.rounds >= seat->rounds &&
           (match->phase != PHASE_VICTORY || match->timer <= last_ticks);
}

bool player_session_is_over(const PlayerSession *seat) {
    return player_session_has_failed(seat) ||
           (seat->stay_us > 0 && seat->elapsed_us >= seat->stay_us) || has_played_its_rounds(seat);
}
