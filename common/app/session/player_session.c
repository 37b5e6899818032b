#include "app/session/player_session.h"

#include "app/session/handshake.h"
#include "netcode/stages/10-big-worlds/transfer_section.h"

#include <string.h>

/* Until stage 7 a name is sent only once, and can be lost. */
static bool should_give_name(const PlayerSession *player_session) {
    const PeerOutput *output = &player_session->session->frame->output;
    const Profile *listed = roster_find(&output->peer_status.roster, output->view.self);
    return view_own_tank(&output->view) != NULL &&
           (player_session->named_us == 0 ||
            player_session->elapsed_us - player_session->named_us >= SECOND) &&
           (listed == NULL || strcmp(listed->name, player_session->wanted.name) != 0);
}

bool player_session_step(PlayerSession *player_session, Micros interval_us, Controls controls) {
    Session *session = player_session->session;
    if (player_session_has_failed(player_session)) {
        return false;
    }
    if (should_give_name(player_session)) {
        memcpy(controls.name, player_session->wanted.name, NAME_BYTES);
        player_session->named_us = player_session->elapsed_us;
    }
    player_session->last = session->step(session, interval_us, &controls);
    if (player_session->last != SESSION_STEPPED) {
        return false;
    }
    const Micros now_us = session->frame->input.now_us;
    player_session->first_us = player_session->first_us != 0 ? player_session->first_us : now_us;
    player_session->elapsed_us = now_us - player_session->first_us;
    player_session->heard_us = session->frame->input.inbox.count > 0 ? player_session->elapsed_us
                                                                     : player_session->heard_us;
    net_stats_observe(&player_session->net_stats, &session->info, session->frame);
    score_history_observe(&player_session->score_history, session);
    digest_table_add(&player_session->digest_table,
                     &transfer_output(&session->frame->output)->digests);
    return true;
}

bool player_session_has_failed(const PlayerSession *player_session) {
    return player_session->last == SESSION_LOST || player_session->last == SESSION_BROKEN;
}

/* Guests leave a little before the last victory has been shown out, and the host after them. */
static bool has_played_its_rounds(const PlayerSession *player_session) {
    const Match *match = &player_session->score_history.now.match;
    const uint16_t last_ticks =
        player_session->session->self == host_node(&player_session->session->info)
            ? TICKS_PER_SECOND / 4
            : TICKS_PER_SECOND;
    return player_session->rounds > 0 &&
           player_session->score_history.rounds >= player_session->rounds &&
           (match->phase != PHASE_VICTORY || match->timer <= last_ticks);
}

bool player_session_is_over(const PlayerSession *player_session) {
    return player_session_has_failed(player_session) ||
           (player_session->stay_us > 0 && player_session->elapsed_us >= player_session->stay_us) ||
           has_played_its_rounds(player_session);
}
