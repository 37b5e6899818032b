#include "netcode/formats.h"

#include "base/integers.h"
#include "netcode/protocol.h"

enum { STICK_BITS = 4, MAP_BITS = 3, PHASE_BITS = 2, TIMER_BITS = 10 };
enum { VIEW_TIME_SPAN_BITS = 8, VIEW_TIME_OFFSET_BITS = 22 };

const Field command_fields[] = {
    SIGNED_FIELD(Command, drive, STICK_BITS),
    SIGNED_FIELD(Command, turn, STICK_BITS),
    UNSIGNED_FIELD(Command, aim, ANGLE_BITS),
    UNSIGNED_FIELD(Command, weapon, WEAPON_BITS),
    UNSIGNED_FIELD(Command, fire, FLAG_BITS),
    UNSIGNED_FIELD(Command, ready, FLAG_BITS),
    UNSIGNED_FIELD(Command, team, FLAG_BITS),
    UNSIGNED_FIELD(Command, map, MAP_BITS),
    {0},
};

const Field match_fields[] = {
    UNSIGNED_FIELD(Match, rules.map, MAP_BITS),
    UNSIGNED_FIELD(Match, rules.teams, FLAG_BITS),
    UNSIGNED_FIELD(Match, rules.endless_ammo, FLAG_BITS),
    UNSIGNED_FIELD(Match, rules.score_limit, COUNTER_BITS),
    UNSIGNED_FIELD(Match, phase, PHASE_BITS),
    UNSIGNED_FIELD(Match, round, COUNTER_BITS),
    UNSIGNED_FIELD(Match, winner, PLAYER_BITS),
    UNSIGNED_FIELD(Match, timer, TIMER_BITS),
    {0},
};

void command_write(BitWriter *writer, Command command) {
    fields_write(writer, command_fields, &command);
}

bool command_read(BitReader *reader, Command *command) {
    return fields_read(reader, command_fields, command);
}

static void write_capped(BitWriter *writer, int64_t value, unsigned bits) {
    bits_write(writer, (uint32_t)int_clamp(value, 0, (INT64_C(1) << bits) - 1), bits);
}

void stamped_command_write(BitWriter *writer, const StampedCommand *stamped) {
    command_write(writer, stamped->command);
    if (stamped->command.fire) {
        const ViewTime *view_time = &stamped->view_time;
        bits_write(writer, view_time->from, TICK_BITS);
        write_capped(writer, (int64_t)view_time->to - view_time->from, VIEW_TIME_SPAN_BITS);
        write_capped(writer, view_time->when - tick_time(view_time->from), VIEW_TIME_OFFSET_BITS);
    }
}

bool stamped_command_read(BitReader *reader, Tick tick, StampedCommand *stamped) {
    *stamped = (StampedCommand){.tick = tick};
    if (command_read(reader, &stamped->command) && stamped->command.fire) {
        ViewTime *view_time = &stamped->view_time;
        view_time->from = bits_read(reader, TICK_BITS);
        view_time->to = view_time->from + bits_read(reader, VIEW_TIME_SPAN_BITS);
        view_time->when = tick_time(view_time->from) + bits_read(reader, VIEW_TIME_OFFSET_BITS);
    }
    return bits_ok(reader);
}

void match_write(BitWriter *writer, const Match *match) {
    fields_write(writer, match_fields, match);
}

bool match_read(BitReader *reader, Match *match) {
    return fields_read(reader, match_fields, match);
}
