#include "sim/peer_copy.h"

#include "sim/peer_fields.h"
#include "wire/narrow.h"

#include <string.h>

static Vec narrow_vec(Vec vec, unsigned bits) {
    return (Vec){narrow_signed(vec.x, bits), narrow_signed(vec.y, bits)};
}

/* For parts that seldom change. `to` holds values that were narrowed, so equal ones need nothing.
 */
static void copy_if_changed(const Field *table, void *to, const void *from, size_t size) {
    if (memcmp(to, from, size) != 0) {
        fields_copy(table, to, from);
    }
}

/* Tanks and projectiles are most of an output, so they are copied by hand and not by a table. */
static void copy_tank(Tank *to, const Tank *from) {
    memcpy(to, from, sizeof *to);
    to->position = narrow_vec(from->position, WIDE_POSITION_BITS);
    to->velocity = narrow_vec(from->velocity, WIDE_VELOCITY_BITS);
    to->ready = narrow_flag(&from->ready);
}

static void copy_projectile(SeenProjectile *to, const SeenProjectile *from) {
    to->when = narrow_time(from->when);
    to->owner = (PlayerId)narrow_unsigned(from->owner, PLAYER_BITS);
    to->projectile.position = narrow_vec(from->projectile.position, WIDE_POSITION_BITS);
    to->projectile.velocity = narrow_vec(from->projectile.velocity, WIDE_VELOCITY_BITS);
    to->projectile.kind = from->projectile.kind;
    to->projectile.shot = from->projectile.shot;
    to->projectile.fuse = from->projectile.fuse;
}

static bool copy_mailbox(Mailbox *to, const Mailbox *from) {
    if (from->count > MAILBOX_PACKETS) {
        return false;
    }
    mailbox_clear(to);
    for (uint16_t i = 0; i < from->count; i++) {
        const Packet *packet = &from->packets[i];
        if (packet->size > PACKET_MAX_BYTES) {
            return false;
        }
        mailbox_add(to, packet->address, narrow_time(packet->arrived_us), packet->bytes,
                    packet->size);
    }
    to->overflowed = narrow_flag(&from->overflowed);
    return true;
}

bool peer_copy_input(PeerInput *to, const PeerInput *from) {
    to->now_us = narrow_time(from->now_us);
    fields_copy(command_fields, &to->controls.keys, &from->controls.keys);
    copy_if_changed(peer_controls_fields, &to->controls, &from->controls, sizeof(Controls));
    return copy_mailbox(&to->inbox, &from->inbox) && section_copy(&to->section, &from->section);
}

static bool copy_view(View *to, const View *from) {
    if (from->projectile_count > MAX_SEEN_PROJECTILES) {
        return false;
    }
    fields_copy(peer_view_fields, to, from);
    copy_if_changed(match_fields, &to->match, &from->match, sizeof(Match));
    for (PlayerId player = 0; from->shown >> player != 0; player++) {
        if (players_has(from->shown, player)) {
            to->tanks[player].when = narrow_time(from->tanks[player].when);
            copy_tank(&to->tanks[player].tank, &from->tanks[player].tank);
        }
    }
    to->projectile_count = from->projectile_count;
    for (uint8_t i = 0; i < from->projectile_count; i++) {
        copy_projectile(&to->projectiles[i], &from->projectiles[i]);
    }
    return true;
}

static bool copy_messages(Messages *to, const Messages *from) {
    if (from->count > MAX_MESSAGES) {
        return false;
    }
    to->count = from->count;
    for (uint8_t i = 0; i < from->count; i++) {
        fields_copy(message_fields, &to->list[i], &from->list[i]);
    }
    return true;
}

static void copy_peer_status(PeerStatus *to, const PeerStatus *from) {
    fields_copy(peer_status_fields, to, from);
    to->ping.round_trip_us = narrow_time(from->ping.round_trip_us);
    to->ping.jitter_us = narrow_time(from->ping.jitter_us);
    to->playout = narrow_time(from->playout);
    to->present = narrow_time(from->present);
    for (PlayerId player = 0; (from->seated | from->roster.listed) >> player != 0; player++) {
        if (players_has(from->seated, player)) {
            to->occupants[player] = from->occupants[player];
        }
        if (players_has(from->roster.listed, player)) {
            copy_if_changed(peer_profile_fields, &to->roster.profiles[player],
                            &from->roster.profiles[player], sizeof(Profile));
        }
    }
}

static void copy_tick(JournalTick *to, const JournalTick *from) {
    *to = (JournalTick){0};
    fields_copy(peer_tick_fields, to, from);
    for (PlayerId player = 0; (from->input.present | from->input.hitters) >> player != 0;
         player++) {
        if (players_has(from->input.present, player)) {
            fields_copy(command_fields, &to->input.commands[player], &from->input.commands[player]);
        }
        if (players_has(from->input.hitters, player)) {
            to->input.victims[player] = from->input.victims[player];
        }
    }
    if (from->own.position.x != 0) {
        copy_tank(&to->own, &from->own);
    }
}

static void copy_issued(StampedCommand *to, const StampedCommand *from) {
    to->tick = narrow_unsigned(from->tick, TICK_BITS);
    fields_copy(command_fields, &to->command, &from->command);
    if (to->command.fire) {
        to->view_time.when = narrow_time(from->view_time.when);
        fields_copy(peer_view_time_fields, &to->view_time, &from->view_time);
    }
}

static bool copy_journal(Journal *to, const Journal *from) {
    _Static_assert(MAX_REPORTS_PER_STEP == UINT8_MAX, "report_count cannot be too large");
    if (from->tick_count > MAX_TICKS_PER_STEP || from->issued_count > MAX_ISSUED_PER_STEP ||
        from->predicted_state_count > MAX_TICKS_PER_STEP) {
        return false;
    }
    to->tick_count = from->tick_count;
    for (uint8_t i = 0; i < from->tick_count; i++) {
        copy_tick(&to->ticks[i], &from->ticks[i]);
    }
    to->issued_count = from->issued_count;
    for (uint8_t i = 0; i < from->issued_count; i++) {
        copy_issued(&to->issued[i], &from->issued[i]);
    }
    to->predicted_state_count = from->predicted_state_count;
    for (uint8_t i = 0; i < from->predicted_state_count; i++) {
        fields_copy(predicted_state_fields, &to->predicted_states[i], &from->predicted_states[i]);
    }
    to->report_count = from->report_count;
    for (uint8_t i = 0; i < from->report_count; i++) {
        fields_copy(peer_report_fields, &to->reports[i], &from->reports[i]);
    }
    return true;
}

bool peer_copy_output(PeerOutput *to, const PeerOutput *from) {
    copy_peer_status(&to->peer_status, &from->peer_status);
    return copy_view(&to->view, &from->view) &&
           copy_messages(&to->game_events, &from->game_events) &&
           copy_journal(&to->journal, &from->journal) && copy_mailbox(&to->outbox, &from->outbox) &&
           section_copy(&to->section, &from->section);
}
