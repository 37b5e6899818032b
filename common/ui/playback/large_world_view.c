#include "ui/playback/large_world_view.h"

#include "netcode/stages/09-bandwidth/bandwidth_section.h"
#include "netcode/stages/10-big-worlds/transfer_section.h"

#include <string.h>

static void copy_horde(SeenHorde *copy, const SeenHorde *horde) {
    copy->when = horde->when;
    copy->count = horde->count;
    memcpy(copy->list, horde->list, horde->count * sizeof(SeenCreature));
}

void large_world_view_follow_player(LargeWorldView *large_world_view, const Truth *truth,
                                    const PeerOutput *output) {
    const SeenHorde *horde = &bandwidth_output(output)->horde;
    const Creature *creatures = large_world_creatures_at(&truth->large_world, tick_at(horde->when));
    if (creatures == NULL && truth->large_world.horde != NULL) {
        creatures = truth->large_world.horde->now.creatures;
    }
    digest_table_add(&large_world_view->digest_table, &transfer_output(output)->digests);
    copy_horde(&large_world_view->horde, horde);
    for (uint16_t i = 0; i < horde->count; i++) {
        const SeenCreature *seen = &horde->list[i];
        large_world_view->places[i] =
            creatures != NULL ? creatures[seen->id].position : seen->position;
    }
}

static bool is_near_a_tank(const World *world, Vec place) {
    FOR_EACH_NODE (player, world->present) {
        if (is_in_view(world->tanks[player].position, place, TILE)) {
            return true;
        }
    }
    return false;
}

void large_world_view_follow_truth(LargeWorldView *large_world_view, const Truth *truth,
                                   const Frame *frame) {
    const World *world = &truth_now(truth, 0)->world;
    const TrueHorde *horde = truth->large_world.horde;
    if (truth->large_world.terrain != NULL) {
        large_world_view->digest_table = truth->large_world.terrain->digest_table;
    }
    large_world_view->horde.count = 0;
    for (uint16_t id = 0; horde != NULL && id < horde->now.count; id++) {
        if (is_near_a_tank(world, horde->now.creatures[id].position)) {
            large_world_view->horde.list[large_world_view->horde.count++] =
                creature_seen(&horde->now.creatures[id], id, world->tick);
        }
    }
    if (horde != NULL) {
        const BandwidthOutput *server =
            bandwidth_output(&frame->nodes[run_server(&truth->info)].output);
        memcpy(large_world_view->priority_debugs, server->priority_debugs,
               server->priority_debug_count * sizeof(PriorityDebug));
    }
}

void large_world_view_copy(LargeWorldView *copy, const LargeWorldView *large_world_view,
                           uint8_t stage) {
    copy_horde(&copy->horde, &large_world_view->horde);
    if (stage_get(stage)->has_terrain) {
        copy->digest_table = large_world_view->digest_table;
    } else {
        memcpy(copy->places, large_world_view->places, large_world_view->horde.count * sizeof(Vec));
        memcpy(copy->priority_debugs, large_world_view->priority_debugs,
               sizeof copy->priority_debugs);
    }
}
