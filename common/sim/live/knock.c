#include "sim/live/knock.h"

#include "netcode/lockstep.h"
#include "netcode/protocol.h"
#include "sim/scenario.h"
#include "wire/fields.h"

static const Field knock_fields[] = {
    UNSIGNED_FIELD(Knock, kind, 8),
    UNSIGNED_FIELD(Knock, version, 8),
    UNSIGNED_FIELD(Knock, verdict, 8),
    UNSIGNED_FIELD(Knock, nonce, 32),
    UNSIGNED_FIELD(Knock, cookie, 64),
    UNSIGNED_FIELD(Knock, match.stage, 8),
    UNSIGNED_FIELD(Knock, match.players, 8),
    UNSIGNED_FIELD(Knock, node, 5),
    UNSIGNED_FIELD(Knock, hosted, 1),
    UNSIGNED_FIELD(Knock, match.world.rules.teams, 1),
    UNSIGNED_FIELD(Knock, match.world.skip_lobby, 1),
    UNSIGNED_FIELD(Knock, match.world.rules.map, 8),
    UNSIGNED_FIELD(Knock, match.world.rules.score_limit, 8),
    UNSIGNED_FIELD(Knock, match.world.seed, 32),
    UNSIGNED_FIELD(Knock, match.input_delay, 8),
    UNSIGNED_FIELD(Knock, match.snapshot_ticks, 8),
    {0},
};

void knock_write(const Knock *knock, Datagram *datagram) {
    BitWriter writer = bits_writer(datagram->bytes, sizeof datagram->bytes);
    fields_write(&writer, knock_fields, knock);
    datagram->size = bits_size(&writer);
}

bool knock_read(const Datagram *datagram, Knock *knock) {
    *knock = (Knock){0};
    BitReader reader = bits_reader(datagram->bytes, datagram->size);
    fields_read(&reader, knock_fields, knock);
    return bits_finished(&reader) &&
           (knock->kind == LIVE_KNOCK || knock->kind == LIVE_ANSWER || knock->kind == LIVE_LEAVE);
}

NodeSet hub_guests(const RunInfo *info) {
    const uint8_t count = stage_has_server(info->match.stage) ? MAX_PLAYERS : info->match.players;
    return players_first(count) & ~NODE(hub_node(info));
}

static bool is_playable(const MatchConfig *match) {
    const bool rolls_back = match->stage == STAGE_ROLLBACK;
    const uint8_t most = stage_has_server(match->stage) ? MAX_PLAYERS
                         : rolls_back                   ? ROLLBACK_PLAYERS
                                                        : MAX_FORWARDED_PLAYERS;
    const bool is_wild = match->world.rules.map == MAP_WILDS && match->stage > LAST_CORE_STAGE;
    return match->stage < STAGE_COUNT && match->players >= 2 && match->players <= most &&
           (match->world.rules.map < MAP_COUNT || is_wild) && match->input_delay >= 1 &&
           match->input_delay <= (rolls_back ? ROLLBACK_MAX_DELAY : MAX_INPUT_DELAY) &&
           match->snapshot_ticks >= 1 && match->snapshot_ticks <= MAX_SNAPSHOT_TICKS;
}

bool knock_match(const Knock *welcome, RunInfo *info) {
    *info = (RunInfo){.match = welcome->match, .hosted = welcome->hosted, .step_us = TICK_US};
    if (!is_playable(&info->match)) {
        return false;
    }
    info->nodes = hub_guests(info) | NODE(hub_node(info));
    info->match.server = run_address(info, hub_node(info));
    return nodes_have(hub_guests(info), welcome->node);
}
