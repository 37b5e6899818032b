#include "sim/measure/corrections.h"

#include "base/integers.h"

bool predicted_state_differs(const PredictedState *predicted_state, const Tank *real) {
    return vec_distance(real->position, predicted_state->position) != 0 ||
           real->hull != predicted_state->hull;
}

/* Nobody can foresee a death, or where a tank will come back. */
static void check(CorrectionsMeter *meter, NodeId node, const PredictedState *predicted_state,
                  const Tank *real) {
    if (real == NULL || !tank_is_alive(real) || real->spawns != predicted_state->life) {
        return;
    }
    meter->checked++;
    if (predicted_state_differs(predicted_state, real)) {
        meter->count++;
        meter->last = (Correction){node, *predicted_state, *real};
    }
}

void corrections_observe(CorrectionsMeter *meter, const Truth *truth, const Frame *frame) {
    FOR_EACH_NODE (node, frame->stepped & run_players(&truth->info)) {
        const PeerOutput *output = &frame->nodes[node].output;
        PredictedStates *predicted_states = &meter->of[node];
        for (uint8_t i = 0; i < output->journal.predicted_state_count; i++) {
            const PredictedState *predicted_state = &output->journal.predicted_states[i];
            if (predicted_states->newest == 0) {
                predicted_states->checked = predicted_state->tick - 1;
            }
            predicted_states->ring[predicted_state->tick % MEMORY_TICKS] = *predicted_state;
            predicted_states->newest = predicted_state->tick;
            predicted_states->player = output->peer_status.seat;
        }

        const Tick known = (Tick)int_min(predicted_states->newest, truth_now(truth, 0)->world.tick);
        while (predicted_states->checked < known) {
            const Tick tick = ++predicted_states->checked;
            const PredictedState *predicted_state = &predicted_states->ring[tick % MEMORY_TICKS];
            if (predicted_state->tick == tick) {
                check(meter, node, predicted_state,
                      truth_tank(truth, predicted_states->player, tick));
            }
        }
    }
}
