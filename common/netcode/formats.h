/* The parts of the wire format that come ready-made. docs/protocol.md gives their bits.
 *
 * A reader here returns false if the bits ran out. It does not judge what it read: a command from
 * the wire may be one that no player could give, so ask command_is_legal. */
#ifndef NETCODE_FORMATS_H
#define NETCODE_FORMATS_H

#include "game/world.h"
#include "wire/fields.h"

/* What a player was looking at when they fired: the moment at which other tanks were drawn, and
 * the two snapshots between which that moment lay. Lab 8 uses it; until then, just pass it on. */
typedef struct {
    GameTime when;
    Tick from, to;
} ViewTime;

/* A command, with the tick at which the server should apply it. */
typedef struct {
    Tick tick;
    Command command;
    ViewTime view_time; /* travels only with a command that fires */
} StampedCommand;

void command_write(BitWriter *writer, Command command);
bool command_read(BitReader *reader, Command *command);

/* Writes the command and, if it fires, the view time. The tick is not written. */
void stamped_command_write(BitWriter *writer, const StampedCommand *stamped);
bool stamped_command_read(BitReader *reader, Tick tick, StampedCommand *stamped);

void match_write(BitWriter *writer, const Match *match);
bool match_read(BitReader *reader, Match *match);

/* The tables behind these, for code that compares or prints. */
extern const Field command_fields[];
extern const Field match_fields[];

#endif
