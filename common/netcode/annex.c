#include "netcode/annex.h"

void sparks_add(Sparks *sparks, Tick tick, Event event) {
    if (sparks->count < MAX_EVENTS) {
        sparks->list[sparks->count++] = (Spark){tick, event};
    }
}

void annex_clear(Annex *annex) {
    annex->horde.when = 0;
    annex->horde.count = 0;
    annex->urgency_count = 0;
    annex->sketches.count = 0;
    annex->homecoming_count = 0;
    annex->errand.kind = ERRAND_NONE;
    annex->sparks.count = 0;
}

bool annex_is_empty(const Annex *annex) {
    return annex->horde.when == 0 && annex->urgency_count == 0 && annex->sketches.count == 0 &&
           annex->homecoming_count == 0 && annex->errand.kind == ERRAND_NONE &&
           annex->sparks.count == 0;
}

void annex_welcome(const Annex *annex, World *world) {
    for (uint8_t i = 0; i < annex->homecoming_count; i++) {
        const Homecoming *back = &annex->homecomings[i];
        if (back->tick == world->tick && players_has(world->present, back->player)) {
            world->tanks[back->player].score = back->score;
            world->tanks[back->player].team = back->team;
        }
    }
}
