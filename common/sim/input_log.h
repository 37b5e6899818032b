/* The commands that one player really gave, by the tick that each was stamped with. */
#ifndef SIM_INPUT_LOG_H
#define SIM_INPUT_LOG_H

#include "netcode/formats.h"

/* How far back the referee remembers: longer than a timeout and a slow trip together. */
enum { MEMORY_TICKS = 512 };

typedef struct {
    Tick stamp;
    Command command;
    ViewTime view_time;
    Micros pressed_us;
    Tick applied_at; /* the tick at which it, or a later one, took effect; 0 until then */
    bool is_change;  /* it differs from the command before it */
} LoggedInput;

typedef struct {
    LoggedInput ring[MEMORY_TICKS];
    Tick newest;
    Tick applied; /* the newest stamp that has taken effect */

    /* The same, leaving out any that equalled the one before. A server that was only holding the
     * old keys looks just like that, and may yet be sent the presses in between. */
    Tick surely_applied;
} InputLog;

void input_log_add(InputLog *presses, const StampedCommand *stamped, Micros now_us);

/* The press with this stamp, or NULL. */
const LoggedInput *input_log_at(const InputLog *presses, Tick stamp);

/* Looks for `command` among the presses that are due at `tick` and have not yet taken effect. If it
 * is there, notes that it took effect and returns its stamp. Otherwise returns 0. */
Tick input_log_apply(InputLog *presses, Command command, Tick tick);

/* Whether `command` holds the keys of a press that is due at `tick`, and may not yet have taken
 * effect. */
bool input_log_hold_due(const InputLog *presses, Command command, Tick tick);

/* The newest press that `command` equals or holds the keys of, or NULL. */
const LoggedInput *input_log_find(const InputLog *presses, Command command);

#endif
