#include "sim/peer_fields.h"

#include "netcode/peer/peer.h"

const Field peer_controls_fields[] = {
    UNSIGNED_FIELD(Controls, leave, 1), UNSIGNED_FIELD(Controls, quiet, 1),
    UNSIGNED_FIELD(Controls, flip, 4),  TEXT_FIELD(Controls, chat, 6),
    TEXT_FIELD(Controls, name, 4),      {0},
};

const Field wide_tank_fields[] = {
    SIGNED_FIELD(Tank, position.x, WIDE_POSITION_BITS),
    SIGNED_FIELD(Tank, position.y, WIDE_POSITION_BITS),
    SIGNED_FIELD(Tank, velocity.x, WIDE_VELOCITY_BITS),
    SIGNED_FIELD(Tank, velocity.y, WIDE_VELOCITY_BITS),
    UNSIGNED_FIELD(Tank, hull, 16),
    UNSIGNED_FIELD(Tank, turret, 16),
    UNSIGNED_FIELD(Tank, ready, 1),
    {0},
};

const Field wide_projectile_fields[] = {
    SIGNED_FIELD(Projectile, position.x, WIDE_POSITION_BITS),
    SIGNED_FIELD(Projectile, position.y, WIDE_POSITION_BITS),
    SIGNED_FIELD(Projectile, velocity.x, WIDE_VELOCITY_BITS),
    SIGNED_FIELD(Projectile, velocity.y, WIDE_VELOCITY_BITS),
    UNSIGNED_FIELD(Projectile, kind, 8),
    UNSIGNED_FIELD(Projectile, shot, 8),
    UNSIGNED_FIELD(Projectile, fuse, 8),
    {0},
};

const Field tank_counter_fields[] = {
    UNSIGNED_FIELD(Tank, health, 8), UNSIGNED_FIELD(Tank, weapon, 8),
    UNSIGNED_FIELD(Tank, reload, 8), UNSIGNED_FIELD(Tank, grenades, 8),
    UNSIGNED_FIELD(Tank, slugs, 8),  UNSIGNED_FIELD(Tank, respawn, 8),
    UNSIGNED_FIELD(Tank, spawns, 8), UNSIGNED_FIELD(Tank, shots, 8),
    UNSIGNED_FIELD(Tank, killer, 8), UNSIGNED_FIELD(Tank, team, 8),
    UNSIGNED_FIELD(Tank, score, 8),  {0},
};

const Field peer_view_fields[] = {
    UNSIGNED_FIELD(View, self, 8),
    UNSIGNED_FIELD(View, destroyed, 32),
    UNSIGNED_FIELD(View, pickups_taken, 8),
    UNSIGNED_FIELD(View, shown, 16),
    {0},
};

const Field peer_status_fields[] = {
    UNSIGNED_FIELD(PeerStatus, ping.known, 1),
    UNSIGNED_FIELD(PeerStatus, lockstep.desync_tick, 32),
    UNSIGNED_FIELD(PeerStatus, lockstep.timed_out, 16),
    UNSIGNED_FIELD(PeerStatus, waiting_for, 16),
    UNSIGNED_FIELD(PeerStatus, connection, 8),
    UNSIGNED_FIELD(PeerStatus, seat, 8),
    UNSIGNED_FIELD(PeerStatus, seated, 16),
    UNSIGNED_FIELD(PeerStatus, roster.listed, 16),
    {0},
};

const Field peer_profile_fields[] = {
    TEXT_FIELD(Profile, name, 4), UNSIGNED_FIELD(Profile, team, 4), {0}};

const Field peer_view_time_fields[] = {
    UNSIGNED_FIELD(ViewTime, from, 32), UNSIGNED_FIELD(ViewTime, to, 32), {0}};

const Field predicted_state_fields[] = {
    UNSIGNED_FIELD(PredictedState, tick, 32),
    UNSIGNED_FIELD(PredictedState, life, 8),
    SIGNED_FIELD(PredictedState, muzzle.x, WIDE_POSITION_BITS),
    SIGNED_FIELD(PredictedState, muzzle.y, WIDE_POSITION_BITS),
    SIGNED_FIELD(PredictedState, position.x, WIDE_POSITION_BITS),
    SIGNED_FIELD(PredictedState, position.y, WIDE_POSITION_BITS),
    UNSIGNED_FIELD(PredictedState, hull, 16),
    {0},
};

const Field peer_report_fields[] = {
    UNSIGNED_FIELD(JournalReport, to, 32),
    UNSIGNED_FIELD(JournalReport, report.sequence, 16),
    UNSIGNED_FIELD(JournalReport, report.delivered, 1),
    {0},
};

const Field peer_tick_fields[] = {
    UNSIGNED_FIELD(JournalTick, tick, 32),
    UNSIGNED_FIELD(JournalTick, world, 64),
    UNSIGNED_FIELD(JournalTick, input.present, 16),
    UNSIGNED_FIELD(JournalTick, input.joined, 16),
    UNSIGNED_FIELD(JournalTick, input.hitters, 16),
    UNSIGNED_FIELD(JournalTick, input.remote, 16),
    {0},
};
