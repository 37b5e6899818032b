/* A computer player. It knows only what its own screen shows, so bad netcode hurts it as it would
 * a person. */
#ifndef GAME_BOT_H
#define GAME_BOT_H

#include "base/random.h"
#include "game/route.h"
#include "game/view.h"

typedef struct {
    Random random;
    Route route;
    bool fetching;      /* its route leads to a pick-up, not an enemy */
    Vec waypoint;       /* where it is steering for */
    int8_t circling;    /* which way it goes round an enemy: 1 or -1 */
    Vec last_position;  /* where it was when it last planned */
    Micros plan_at_us;  /* when it next picks a goal */
    Micros steer_at_us; /* when it next picks a waypoint */
    Micros back_until_us;
    Micros fire_at_us; /* when its trigger finger is ready */
    Angle aim;
} Bot;

Bot bot_start(Random random);

/* The keys that the bot presses on seeing `view`. */
Command bot_think(Bot *bot, const View *view, Micros now_us);

#endif
