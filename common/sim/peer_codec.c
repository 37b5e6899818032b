#include "sim/peer_codec.h"

#include "netcode/stages/09-bandwidth/bandwidth_section.h"
#include "sim/peer_fields.h"
#include "wire/narrow.h"

enum { SIZE_BITS = 16 };

static const Field match_config_fields[] = {
    UNSIGNED_FIELD(MatchConfig, stage, 8),
    UNSIGNED_FIELD(MatchConfig, players, 8),
    UNSIGNED_FIELD(MatchConfig, server, 32),
    UNSIGNED_FIELD(MatchConfig, world.rules.map, 8),
    UNSIGNED_FIELD(MatchConfig, world.rules.teams, 1),
    UNSIGNED_FIELD(MatchConfig, world.rules.endless_ammo, 1),
    UNSIGNED_FIELD(MatchConfig, world.rules.score_limit, 8),
    UNSIGNED_FIELD(MatchConfig, world.skip_lobby, 1),
    UNSIGNED_FIELD(MatchConfig, world.seed, 32),
    UNSIGNED_FIELD(MatchConfig, input_delay, 8),
    UNSIGNED_FIELD(MatchConfig, snapshot_ticks, 8),
    UNSIGNED_FIELD(MatchConfig, first_message_id, 16),
    UNSIGNED_FIELD(MatchConfig, max_rewind_us, 32),
    SIGNED_FIELD(MatchConfig, demo.view_ahead_us, 32),
    UNSIGNED_FIELD(MatchConfig, demo.ordered_state, 1),
    UNSIGNED_FIELD(MatchConfig, demo.switched_off, 16),
    UNSIGNED_FIELD(MatchConfig, demo.clients_cheat, 1),
    UNSIGNED_FIELD(MatchConfig, demo.trusts_claims, 1),
    {0},
};

static const Field elective_fields[] = {
    UNSIGNED_FIELD(MatchConfig, stage_options[0], 16),
    UNSIGNED_FIELD(MatchConfig, stage_options[1], 16),
    UNSIGNED_FIELD(MatchConfig, stage_options[2], 16),
    {0},
};

static const Field config_fields[] = {
    UNSIGNED_FIELD(PeerConfig, role, 8),
    UNSIGNED_FIELD(PeerConfig, self, 32),
    UNSIGNED_FIELD(PeerConfig, first_sequence, 16),
    UNSIGNED_FIELD(PeerConfig, seed, 64),
    UNSIGNED_FIELD(PeerConfig, key, 32),
    UNSIGNED_FIELD(PeerConfig, match.world.first_tick, 32),
    {0},
};

static const Field time_field[] = {{"time", FIELD_SIGNED, 64, 0, sizeof(Micros)}, {0}};

static void peer_codec_time(Codec codec, Micros *time) {
    codec_fields(codec, time_field, time);
    if (codec.reader != NULL) {
        *time = narrow_time(*time);
    }
}

static void peer_codec_tank(Codec codec, Tank *tank) {
    codec_fields(codec, wide_tank_fields, tank);
    codec_fields(codec, tank_counter_fields, tank);
}

static void peer_codec_mailbox(Codec codec, Mailbox *mailbox) {
    mailbox->overflowed = codec_number(codec, narrow_flag(&mailbox->overflowed), 1) != 0;
    codec_align(codec);
    mailbox->count = (uint16_t)codec_count(codec, mailbox->count, SIZE_BITS, MAILBOX_PACKETS);
    for (uint16_t i = 0; i < mailbox->count; i++) {
        Packet *packet = &mailbox->packets[i];
        packet->address = codec_number(codec, packet->address, 32);
        peer_codec_time(codec, &packet->arrived_us);
        packet->size = (uint16_t)codec_count(codec, packet->size, SIZE_BITS, PACKET_MAX_BYTES);
        codec_bytes(codec, packet->bytes, packet->size);
    }
}

void peer_codec_match(Codec codec, MatchConfig *match) {
    codec_fields(codec, match_config_fields, match);
    if (stage_is_elective(match->stage)) {
        codec_fields(codec, elective_fields, match);
    }
    if (match->stage >= STAGE_COUNT || match->stage_options[BANDWIDTH_CREATURES] > MAX_CREATURES ||
        match->players > MAX_PLAYERS || match->snapshot_ticks == 0) {
        codec_fail(codec);
    }
}

void peer_codec_config(Codec codec, PeerConfig *config, Micros *now_us) {
    peer_codec_match(codec, &config->match);
    codec_fields(codec, config_fields, config);
    peer_codec_time(codec, now_us);
}

void peer_codec_input(Codec codec, PeerInput *input) {
    peer_codec_time(codec, &input->now_us);
    codec_fields(codec, command_fields, &input->controls.keys);
    codec_fields(codec, peer_controls_fields, &input->controls);
    peer_codec_mailbox(codec, &input->inbox);
    section_code(codec, &input->section);
}

static void peer_codec_view(Codec codec, View *view) {
    codec_fields(codec, peer_view_fields, view);
    codec_fields(codec, match_fields, &view->match);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(view->shown, player)) {
            peer_codec_time(codec, &view->tanks[player].when);
            peer_codec_tank(codec, &view->tanks[player].tank);
        }
    }
    view->projectile_count =
        (uint8_t)codec_count(codec, view->projectile_count, 8, MAX_SEEN_PROJECTILES);
    for (uint8_t i = 0; i < view->projectile_count; i++) {
        SeenProjectile *seen = &view->projectiles[i];
        peer_codec_time(codec, &seen->when);
        seen->owner = (PlayerId)codec_number(codec, seen->owner, PLAYER_BITS);
        codec_fields(codec, wide_projectile_fields, &seen->projectile);
    }
}

static void peer_codec_peer_status(Codec codec, PeerStatus *peer_status) {
    codec_fields(codec, peer_status_fields, peer_status);
    peer_codec_time(codec, &peer_status->ping.round_trip_us);
    peer_codec_time(codec, &peer_status->ping.jitter_us);
    peer_codec_time(codec, &peer_status->playout);
    peer_codec_time(codec, &peer_status->present);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(peer_status->seated, player)) {
            peer_status->occupants[player] =
                codec_number(codec, peer_status->occupants[player], 32);
        }
        if (players_has(peer_status->roster.listed, player)) {
            codec_fields(codec, peer_profile_fields, &peer_status->roster.profiles[player]);
        }
    }
}

static void peer_codec_tick(Codec codec, JournalTick *entry) {
    if (codec.reader != NULL) {
        *entry = (JournalTick){0};
    }
    TickInput *input = &entry->input;
    codec_fields(codec, peer_tick_fields, entry);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (players_has(input->present, player)) {
            codec_fields(codec, command_fields, &input->commands[player]);
        }
        if (players_has(input->hitters, player)) {
            input->victims[player] = (PlayerId)codec_number(codec, input->victims[player], 8);
        }
    }
    const bool has_own = entry->own.position.x != 0;
    if (codec_number(codec, has_own, 1) != 0) {
        peer_codec_tank(codec, &entry->own);
    }
}

static void peer_codec_journal(Codec codec, Journal *journal) {
    journal->tick_count = (uint8_t)codec_count(codec, journal->tick_count, 8, MAX_TICKS_PER_STEP);
    for (uint8_t i = 0; i < journal->tick_count; i++) {
        peer_codec_tick(codec, &journal->ticks[i]);
    }
    journal->issued_count =
        (uint8_t)codec_count(codec, journal->issued_count, 8, MAX_ISSUED_PER_STEP);
    for (uint8_t i = 0; i < journal->issued_count; i++) {
        StampedCommand *issued = &journal->issued[i];
        issued->tick = codec_number(codec, issued->tick, TICK_BITS);
        codec_fields(codec, command_fields, &issued->command);
        if (narrow_flag(&issued->command.fire)) {
            peer_codec_time(codec, &issued->view_time.when);
            codec_fields(codec, peer_view_time_fields, &issued->view_time);
        }
    }
    journal->predicted_state_count =
        (uint8_t)codec_count(codec, journal->predicted_state_count, 8, MAX_TICKS_PER_STEP);
    for (uint8_t i = 0; i < journal->predicted_state_count; i++) {
        codec_fields(codec, predicted_state_fields, &journal->predicted_states[i]);
    }
    journal->report_count =
        (uint8_t)codec_count(codec, journal->report_count, 8, MAX_REPORTS_PER_STEP);
    for (uint8_t i = 0; i < journal->report_count; i++) {
        codec_fields(codec, peer_report_fields, &journal->reports[i]);
    }
}

void peer_codec_output(Codec codec, PeerOutput *output) {
    peer_codec_view(codec, &output->view);
    messages_code(codec, &output->game_events);
    peer_codec_peer_status(codec, &output->peer_status);
    peer_codec_journal(codec, &output->journal);
    peer_codec_mailbox(codec, &output->outbox);
    section_code(codec, &output->section);
}
