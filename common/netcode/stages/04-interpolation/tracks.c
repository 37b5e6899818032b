#include "netcode/stages/04-interpolation/tracks.h"

bool tracks_open(Tracks *tracks, const MatchConfig *match) {
    *tracks = (Tracks){.playout = playout_create(match->snapshot_ticks * TICK_US),
                       .view_ahead_us = match->demo.view_ahead_us};
    bool made = tracks->playout != NULL;
    for (PlayerId player = 0; made && player < MAX_PLAYERS; player++) {
        tracks->tanks[player] = track_create();
        made = tracks->tanks[player] != NULL;
    }
    return made;
}

void tracks_close(Tracks *tracks) {
    for (PlayerId player = 0; player < MAX_PLAYERS && tracks->tanks[player] != NULL; player++) {
        track_destroy(tracks->tanks[player]);
    }
    if (tracks->playout != NULL) {
        playout_destroy(tracks->playout);
    }
}

void tracks_observe(Tracks *tracks, const World *world, Micros arrived_us) {
    playout_observe(tracks->playout, tick_time(world->tick), arrived_us);
    tracks->seen |= world->present;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        const Tank *tank = &world->tanks[player];
        if (players_has(tracks->seen, player)) {
            track_add(tracks->tanks[player],
                      &(Sample){.tick = world->tick,
                                .exists = players_has(world->present, player),
                                .life = tank->spawns,
                                .pose = tank_pose(tank),
                                .state.tank = *tank});
        }
    }
}

GameTime blend_moment(const Blend *blend, GameTime when) {
    return blend->to > blend->from.tick ? when : tick_time(blend->from.tick);
}

ViewTime tracks_draw(Tracks *tracks, Micros now_us, View *view, Blend blends[MAX_PLAYERS]) {
    ViewTime view_time = {.when = playout_advance(tracks->playout, now_us) + tracks->view_ahead_us};
    view->shown = 0;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Blend *blend = &blends[player];
        *blend = (Blend){0};
        if (!players_has(tracks->seen, player) ||
            !track_blend(tracks->tanks[player], view_time.when, blend)) {
            continue;
        }
        view->shown = players_with(view->shown, player);
        view->tanks[player] =
            (SeenTank){blend_moment(blend, view_time.when), blend->from.state.tank};
        tank_set_pose(&view->tanks[player].tank, blend->pose);
        if (blend->to > view_time.to) {
            view_time.from = blend->from.tick;
            view_time.to = blend->to;
        }
    }
    return view_time;
}
