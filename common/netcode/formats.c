#include "netcode/formats.h"

#include "base/integers.h"
#include "netcode/protocol.h"
#include "wire/narrow.h"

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

/* Every packet from a client repeats many commands, so each is packed into one number by hand. The
 * bits are those of command_fields. */
enum { PACKED_COMMAND_BITS = 2 * STICK_BITS + ANGLE_BITS + WEAPON_BITS + 3 * FLAG_BITS + MAP_BITS };

static uint32_t push_bits(uint32_t packed, uint32_t value, unsigned count) {
    return packed << count | narrow_unsigned(value, count);
}

static uint32_t pop_bits(uint32_t *packed, unsigned count) {
    const uint32_t value = narrow_unsigned(*packed, count);
    *packed >>= count;
    return value;
}

void command_write(BitWriter *writer, Command command) {
    uint32_t packed = push_bits(0, (uint8_t)command.drive, STICK_BITS);
    packed = push_bits(packed, (uint8_t)command.turn, STICK_BITS);
    packed = push_bits(packed, command.aim, ANGLE_BITS);
    packed = push_bits(packed, command.weapon, WEAPON_BITS);
    packed = push_bits(packed, narrow_flag(&command.fire), FLAG_BITS);
    packed = push_bits(packed, narrow_flag(&command.ready), FLAG_BITS);
    packed = push_bits(packed, command.team, FLAG_BITS);
    packed = push_bits(packed, command.map, MAP_BITS);
    bits_write(writer, packed, PACKED_COMMAND_BITS);
}

bool command_read(BitReader *reader, Command *command) {
    uint32_t packed = bits_read(reader, PACKED_COMMAND_BITS);
    command->map = (uint8_t)pop_bits(&packed, MAP_BITS);
    command->team = (uint8_t)pop_bits(&packed, FLAG_BITS);
    command->ready = pop_bits(&packed, FLAG_BITS) != 0;
    command->fire = pop_bits(&packed, FLAG_BITS) != 0;
    command->weapon = (uint8_t)pop_bits(&packed, WEAPON_BITS);
    command->aim = (Angle)pop_bits(&packed, ANGLE_BITS);
    command->turn = (int8_t)narrow_signed((int32_t)pop_bits(&packed, STICK_BITS), STICK_BITS);
    command->drive = (int8_t)narrow_signed((int32_t)pop_bits(&packed, STICK_BITS), STICK_BITS);
    return bits_ok(reader);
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
