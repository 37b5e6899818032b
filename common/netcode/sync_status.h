/* What one peer tells another in every step of stage 12, beside lab 2's INPUTS. It comes
 * ready-made, and docs/protocol-electives.md gives its bits. */
#ifndef NETCODE_SYNC_STATUS_H
#define NETCODE_SYNC_STATUS_H

#include "game/command.h"
#include "game/player.h"
#include "game/tick.h"
#include "wire/codec.h"

enum {
    ROLLBACK_PLAYERS = 4,
    /* The screen is never more ticks than this beyond the last one that is confirmed. */
    ROLLBACK_WINDOW = 12,
    ROLLBACK_MAX_DELAY = 12,
    /* No peer ever has a command more ticks than this beyond any peer's last confirmed tick. */
    ROLLBACK_REACH = 2 * (ROLLBACK_WINDOW + ROLLBACK_MAX_DELAY),
};

/* The newest commands that the sender has of a disconnected player. */
typedef struct {
    Tick last;
    uint8_t count;                    /* ROLLBACK_REACH, or `last` if that is fewer */
    Command commands[ROLLBACK_REACH]; /* oldest first, so they end with that of `last` */
} FinalInputs;

typedef struct {
    Tick tick; /* on the sender's screen */
    /* My screen's tick less the tick in your sync status, when your highest-numbered one came,
     * clamped to fit. It is 0 until one has come. */
    int8_t ahead;
    PlayerSet disconnected;
    FinalInputs final_inputs_of[ROLLBACK_PLAYERS]; /* only those in `disconnected` mean anything */
} SyncStatus;

/* Writes or reads what follows the type. Fails on a count or a command that is out of range. */
void sync_status_code(Codec codec, SyncStatus *sync_status);

#endif
