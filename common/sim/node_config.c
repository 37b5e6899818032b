#include "sim/node_config.h"

#include <inttypes.h>
#include <stdio.h>

static bool has_come(Micros moment_us, Micros now_us) {
    return moment_us > 0 && now_us >= moment_us;
}

static bool is_during(Span span, Micros now_us) {
    return span.for_us > 0 && span_holds(span, now_us);
}

bool node_config_is_running(const NodeConfig *node_config, Micros now_us) {
    return now_us >= node_config->start_us &&
           (!has_come(node_config->stop_us, now_us) || has_come(node_config->restart_us, now_us));
}

bool node_config_is_paused(const NodeConfig *node_config, Micros now_us) {
    return is_during(node_config->pause, now_us);
}

static bool comes_now(Micros moment_us, Micros now_us, Micros step_us) {
    return has_come(moment_us, now_us) && !has_come(moment_us, now_us - step_us);
}

static bool comes_again(Micros period_us, Micros now_us, Micros step_us) {
    return period_us > 0 && now_us >= period_us && now_us % period_us < step_us;
}

Controls node_config_controls(const NodeConfig *node_config, Micros now_us, Micros step_us) {
    Controls controls = {
        .leave = comes_now(node_config->leave_us, now_us, step_us),
        .quiet = is_during(node_config->quiet, now_us),
        .flip = comes_now(node_config->flip_us, now_us, step_us) ? node_config->flip : FLIP_NOTHING,
    };
    const uint32_t now_ms = (uint32_t)(now_us / MILLISECOND);
    if (comes_again(node_config->chat_every_us, now_us, step_us)) {
        snprintf(controls.chat, sizeof controls.chat, "%" PRIu32, now_ms);
    }
    if (comes_again(node_config->rename_every_us, now_us, step_us)) {
        snprintf(controls.name, sizeof controls.name, "tank-%" PRIu32, now_ms);
    }
    return controls;
}
