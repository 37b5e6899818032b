#include "netcode/glue/claims.h"

Sight claims_forge(const View *view) {
    const Tick victim = view_nearest_enemy(view);
    return (Sight){tick_time(victim), victim, victim};
}

PlayerId claims_believe(const World *world, const StampedCommand *shot) {
    const PlayerId victim = shot->sight.from < MAX_PLAYERS ? (PlayerId)shot->sight.from : NO_PLAYER;
    return world_is_alive(world, victim) ? victim : NO_PLAYER;
}
