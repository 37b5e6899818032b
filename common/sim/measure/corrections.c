#include "sim/measure/corrections.h"

#include "base/integers.h"

bool forecast_differs(const Forecast *forecast, const Tank *real) {
    return vec_distance(real->position, forecast->position) != 0 || real->hull != forecast->hull;
}

/* Nobody can foresee a death, or where a tank will come back. */
static void check(CorrectionsMeter *meter, NodeId node, const Forecast *forecast,
                  const Tank *real) {
    if (real == NULL || !tank_is_alive(real) || real->spawns != forecast->life) {
        return;
    }
    meter->checked++;
    if (forecast_differs(forecast, real)) {
        meter->count++;
        meter->last = (Correction){node, *forecast, *real};
    }
}

void corrections_observe(CorrectionsMeter *meter, const Truth *truth, const Frame *frame) {
    FOR_EACH_NODE (node, frame->stepped & run_players(&truth->info)) {
        const PeerOutput *output = &frame->nodes[node].output;
        Forecasts *forecasts = &meter->of[node];
        for (uint8_t i = 0; i < output->journal.forecast_count; i++) {
            const Forecast *forecast = &output->journal.forecasts[i];
            forecasts->ring[forecast->tick % MEMORY_TICKS] = *forecast;
            forecasts->newest = forecast->tick;
            forecasts->player = output->readout.seat;
        }

        const Tick known = (Tick)int_min(forecasts->newest, truth_now(truth, 0)->world.tick);
        while (forecasts->checked < known) {
            const Tick tick = ++forecasts->checked;
            const Forecast *forecast = &forecasts->ring[tick % MEMORY_TICKS];
            if (forecast->tick == tick) {
                check(meter, node, forecast, truth_tank(truth, forecasts->player, tick));
            }
        }
    }
}
