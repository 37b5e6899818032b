#include "netcode/extension_output.h"

void cosmetic_events_add(CosmeticEvents *cosmetic_events, Tick tick, Event event) {
    if (cosmetic_events->count < MAX_EVENTS) {
        cosmetic_events->list[cosmetic_events->count++] = (CosmeticEvent){tick, event};
    }
}

void extension_clear(ExtensionOutput *extension) {
    extension->horde.when = 0;
    extension->horde.count = 0;
    extension->priority_debug_count = 0;
    extension->digests.count = 0;
    extension->restore_count = 0;
    extension->storage_request.kind = STORAGE_NONE;
    extension->cosmetic_events.count = 0;
}

bool extension_is_empty(const ExtensionOutput *extension) {
    return extension->horde.when == 0 && extension->priority_debug_count == 0 &&
           extension->digests.count == 0 && extension->restore_count == 0 &&
           extension->storage_request.kind == STORAGE_NONE && extension->cosmetic_events.count == 0;
}

void extension_restore_players(const ExtensionOutput *extension, World *world) {
    for (uint8_t i = 0; i < extension->restore_count; i++) {
        const PlayerRestore *back = &extension->restores[i];
        if (back->tick == world->tick && players_has(world->present, back->player)) {
            world->tanks[back->player].score = back->score;
            world->tanks[back->player].team = back->team;
        }
    }
}
