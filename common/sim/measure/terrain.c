#include "sim/measure/terrain.h"

#include "base/integers.h"
#include "netcode/stages/10-big-worlds/transfer_section.h"

static void follow(Joiner *joiner, const PeerOutput *output, Micros now_us) {
    const SeenTank *own = view_own_tank(&output->view);
    Micros *took_us = joiner->took_us;
    digest_table_add(&joiner->digest_table, &transfer_output(output)->digests);
    if (took_us[MILESTONE_PLAYING] == 0 && own != NULL &&
        digest_table_has_nearby(&joiner->digest_table, own->tank.position)) {
        took_us[MILESTONE_PLAYING] = now_us - joiner->started_us;
    }
    if (took_us[MILESTONE_WHOLE] == 0 && joiner->digest_table.count == CHUNK_COUNT) {
        took_us[MILESTONE_WHOLE] = now_us - joiner->started_us;
    }
}

void terrain_meter_observe(TerrainMeter *meter, const Truth *truth, const Frame *frame) {
    const NodeSet screens = run_players(&truth->info) & ~truth->info.scripted_peers;
    meter->joiners = (meter->joiners | frame->started) & frame->running & screens;
    FOR_EACH_NODE (node, frame->started & screens) {
        meter->of[node] = (Joiner){.started_us = frame->now_us};
    }
    FOR_EACH_NODE (node, frame->stepped & meter->joiners) {
        follow(&meter->of[node], &frame->nodes[node].output, frame->now_us);
        meter->joiners &= frame->nodes[node].input.controls.leave ? ~NODE(node) : ~UINT32_C(0);
    }
}

Figure terrain_meter_slowest_ms(const TerrainMeter *meter, Milestone milestone) {
    Micros slowest_us = 0;
    FOR_EACH_NODE (node, meter->joiners) {
        if (meter->of[node].took_us[milestone] == 0) {
            return (Figure){0};
        }
        slowest_us = int_max(slowest_us, meter->of[node].took_us[milestone]);
    }
    return figure_ratio(slowest_us, meter->joiners != 0 ? MILLISECOND : 0);
}

bool terrain_meter_differs(const Joiner *joiner, const Truth *truth, uint16_t chunk) {
    const TrueTerrain *terrain = truth->large_world.terrain;
    const Tick changed_at = terrain->changed_at[chunk];
    const bool is_excused =
        changed_at > 0 && truth_now(truth, 0)->world.tick - changed_at < EDIT_GRACE_TICKS;
    return joiner->digest_table.has[chunk] && !is_excused &&
           joiner->digest_table.digests[chunk].hash != terrain->digest_table.digests[chunk].hash;
}

int64_t terrain_meter_count_wrong(const TerrainMeter *meter, const Truth *truth) {
    int64_t wrong = 0;
    FOR_EACH_NODE (node, meter->joiners) {
        for (uint16_t chunk = 0; chunk < CHUNK_COUNT; chunk++) {
            wrong += !meter->of[node].digest_table.has[chunk] ||
                     terrain_meter_differs(&meter->of[node], truth, chunk);
        }
    }
    return wrong;
}
