#include "sim/actor.h"

#include <inttypes.h>
#include <stdio.h>

static bool has_come(Micros moment_us, Micros now_us) {
    return moment_us > 0 && now_us >= moment_us;
}

static bool is_during(Span span, Micros now_us) {
    return span.for_us > 0 && span_holds(span, now_us);
}

bool actor_is_running(const Actor *actor, Micros now_us) {
    return now_us >= actor->start_us &&
           (!has_come(actor->stop_us, now_us) || has_come(actor->restart_us, now_us));
}

bool actor_is_paused(const Actor *actor, Micros now_us) {
    return is_during(actor->pause, now_us);
}

static bool comes_now(Micros moment_us, Micros now_us, Micros step_us) {
    return has_come(moment_us, now_us) && !has_come(moment_us, now_us - step_us);
}

static bool comes_again(Micros period_us, Micros now_us, Micros step_us) {
    return period_us > 0 && now_us >= period_us && now_us % period_us < step_us;
}

Controls actor_controls(const Actor *actor, Micros now_us, Micros step_us) {
    Controls controls = {
        .leave = comes_now(actor->leave_us, now_us, step_us),
        .quiet = is_during(actor->quiet, now_us),
        .flip = comes_now(actor->flip_us, now_us, step_us) ? actor->flip : FLIP_NOTHING,
    };
    const uint32_t now_ms = (uint32_t)(now_us / MILLISECOND);
    if (comes_again(actor->chat_every_us, now_us, step_us)) {
        snprintf(controls.chat, sizeof controls.chat, "%" PRIu32, now_ms);
    }
    if (comes_again(actor->rename_every_us, now_us, step_us)) {
        snprintf(controls.name, sizeof controls.name, "tank-%" PRIu32, now_ms);
    }
    return controls;
}
