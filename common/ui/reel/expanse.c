#include "ui/reel/expanse.h"

#include <string.h>

static void copy_horde(SeenHorde *copy, const SeenHorde *horde) {
    copy->when = horde->when;
    copy->count = horde->count;
    memcpy(copy->list, horde->list, horde->count * sizeof(SeenCreature));
}

void expanse_follow_player(Expanse *expanse, const Truth *truth, const Annex *annex) {
    const Creature *creatures = wilds_creatures_at(&truth->wilds, tick_at(annex->horde.when));
    if (creatures == NULL && truth->wilds.horde != NULL) {
        creatures = truth->wilds.horde->now.creatures;
    }
    atlas_add(&expanse->atlas, &annex->sketches);
    copy_horde(&expanse->horde, &annex->horde);
    for (uint16_t i = 0; i < annex->horde.count; i++) {
        const SeenCreature *seen = &annex->horde.list[i];
        expanse->places[i] = creatures != NULL ? creatures[seen->id].position : seen->position;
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

void expanse_follow_truth(Expanse *expanse, const Truth *truth, const Frame *frame) {
    const World *world = &truth_now(truth, 0)->world;
    const TrueHorde *horde = truth->wilds.horde;
    if (truth->wilds.land != NULL) {
        expanse->atlas = truth->wilds.land->atlas;
    }
    expanse->horde.count = 0;
    for (uint16_t id = 0; horde != NULL && id < horde->now.count; id++) {
        if (is_near_a_tank(world, horde->now.creatures[id].position)) {
            expanse->horde.list[expanse->horde.count++] =
                creature_seen(&horde->now.creatures[id], id, world->tick);
        }
    }
    if (horde != NULL) {
        const Annex *annex = &frame->nodes[run_server(&truth->info)].output.annex;
        memcpy(expanse->urgencies, annex->urgencies, annex->urgency_count * sizeof(Urgency));
    }
}

void expanse_copy(Expanse *copy, const Expanse *expanse, uint8_t stage) {
    copy_horde(&copy->horde, &expanse->horde);
    if (stage == STAGE_BIG_WORLDS) {
        copy->atlas = expanse->atlas;
    } else {
        memcpy(copy->places, expanse->places, expanse->horde.count * sizeof(Vec));
        memcpy(copy->urgencies, expanse->urgencies, sizeof copy->urgencies);
    }
}
