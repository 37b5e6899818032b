#include "sim/input_log.h"

#include <stddef.h>

void input_log_add(InputLog *presses, const StampedCommand *stamped, Micros now_us) {
    const Tick stamp = stamped->tick;
    const LoggedInput *last = input_log_at(presses, presses->newest);
    const bool is_change = last != NULL && !command_equal(last->command, stamped->command);
    presses->ring[stamp % MEMORY_TICKS] =
        (LoggedInput){stamp, stamped->command, stamped->view_time, now_us, 0, is_change};
    presses->newest = stamp;
}

const LoggedInput *input_log_at(const InputLog *presses, Tick stamp) {
    const LoggedInput *press = &presses->ring[stamp % MEMORY_TICKS];
    return stamp != 0 && press->stamp == stamp ? press : NULL;
}

static bool is_at(const InputLog *presses, Tick stamp, Command command) {
    const LoggedInput *press = input_log_at(presses, stamp);
    return press != NULL && command_equal(press->command, command);
}

static Tick oldest_after(const InputLog *presses, Tick stamp) {
    const Tick forgotten = presses->newest > MEMORY_TICKS ? presses->newest - MEMORY_TICKS : 0;
    return stamp > forgotten ? stamp + 1 : forgotten + 1;
}

Tick input_log_apply(InputLog *presses, Command command, Tick tick) {
    const Tick oldest = oldest_after(presses, presses->applied);
    const Tick newest = tick < presses->newest ? tick : presses->newest;
    Tick stamp = tick >= oldest && is_at(presses, tick, command) ? tick : oldest;
    while (stamp <= newest && !is_at(presses, stamp, command)) {
        stamp++;
    }
    if (stamp > newest) {
        return 0;
    }
    for (Tick earlier = oldest; earlier <= stamp; earlier++) {
        presses->ring[earlier % MEMORY_TICKS].applied_at = tick;
    }
    const LoggedInput *before = input_log_at(presses, presses->applied);
    if (before == NULL || !command_equal(command_held(before->command), command)) {
        presses->surely_applied = stamp;
    }
    presses->applied = stamp;
    return stamp;
}

bool input_log_hold_due(const InputLog *presses, Command command, Tick tick) {
    for (Tick stamp = oldest_after(presses, presses->surely_applied);
         stamp <= tick && stamp <= presses->newest; stamp++) {
        const LoggedInput *press = input_log_at(presses, stamp);
        if (press != NULL && command_equal(command_held(press->command), command)) {
            return true;
        }
    }
    return false;
}

const LoggedInput *input_log_find(const InputLog *presses, Command command) {
    for (Tick back = 0; back < MEMORY_TICKS; back++) {
        const LoggedInput *press = input_log_at(presses, presses->newest - back);
        if (press != NULL && (command_equal(press->command, command) ||
                              command_equal(command_held(press->command), command))) {
            return press;
        }
    }
    return NULL;
}
