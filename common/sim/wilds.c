#include "sim/wilds.h"

#include <stdlib.h>
#include <string.h>

static void survey(TrueLand *land, Tick tick) {
    Sketches sketches;
    do {
        land_survey(&land->land, &sketches);
        atlas_add(&land->atlas, &sketches);
        for (uint8_t i = 0; i < sketches.count; i++) {
            land->changed_at[sketches.chunks[i]] = tick;
        }
    } while (sketches.count == MAX_SKETCHES);
}

bool wilds_open(Wilds *wilds, const MatchConfig *match) {
    const bool has_horde = match->stage == STAGE_BANDWIDTH && match->creatures > 0;
    const bool has_land = match->stage == STAGE_BIG_WORLDS;
    *wilds = (Wilds){has_horde ? calloc(1, sizeof *wilds->horde) : NULL,
                     has_land ? calloc(1, sizeof *wilds->land) : NULL};
    if (wilds->horde != NULL) {
        horde_start(&wilds->horde->now, match->creatures, match->world.seed);
    }
    if (wilds->land != NULL) {
        land_grow(&wilds->land->land, match->world.seed);
        survey(wilds->land, 0);
    }
    return has_horde == (wilds->horde != NULL) && has_land == (wilds->land != NULL);
}

void wilds_close(Wilds *wilds) {
    free(wilds->horde);
    free(wilds->land);
}

static void scar_land(TrueLand *land, const Events *events, Tick tick) {
    for (uint32_t i = 0; i < events->count; i++) {
        Scar scar;
        if (scar_of_event(&events->list[i], &scar)) {
            land_scar(&land->land, scar);
            survey(land, tick);
            land->scars++;
        }
    }
}

void wilds_step(Wilds *wilds, World *world, Events *events, const Annex *annex) {
    TrueHorde *horde = wilds->horde;
    if (horde != NULL) {
        horde_step(&horde->now, world, events);
        horde->tick = world->tick;
        memcpy(horde->past[world->tick % HORDE_MEMORY_TICKS], horde->now.creatures,
               horde->now.count * sizeof(Creature));
    }
    if (wilds->land != NULL) {
        scar_land(wilds->land, events, world->tick);
        annex_welcome(annex, world);
    }
}

const Creature *wilds_creatures_at(const Wilds *wilds, Tick tick) {
    const TrueHorde *horde = wilds->horde;
    const bool is_known =
        horde != NULL && tick > 0 && tick <= horde->tick && horde->tick - tick < HORDE_MEMORY_TICKS;
    return is_known ? horde->past[tick % HORDE_MEMORY_TICKS] : NULL;
}
