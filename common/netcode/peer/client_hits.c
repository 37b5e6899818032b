#include "netcode/peer/client_hits.h"

ViewTime client_hits_spoof(const View *view) {
    const Tick victim = view_nearest_enemy(view);
    return (ViewTime){tick_time(victim), victim, victim};
}

PlayerId client_hits_accept(const World *world, const StampedCommand *shot) {
    const PlayerId victim =
        shot->view_time.from < MAX_PLAYERS ? (PlayerId)shot->view_time.from : NO_PLAYER;
    return world_is_alive(world, victim) ? victim : NO_PLAYER;
}
