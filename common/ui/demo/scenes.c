#include "ui/demo/scenes.h"

#include "ui/demo/parts.h"
#include "ui/theatre/overlays.h"

#include <string.h>

enum { BLUE, ORANGE };

#define THROUGH_LAB_4 (SWITCH(SERVER) | SWITCH(INTERPOLATE))
#define THROUGH_LAB_5 (THROUGH_LAB_4 | SWITCH(EXTRAPOLATE))
#define THROUGH_LAB_6 (THROUGH_LAB_5 | SWITCH(PREDICT))
#define THROUGH_LAB_7 (THROUGH_LAB_6 | SWITCH(RESEND))
#define THROUGH_LAB_8 (THROUGH_LAB_7 | SWITCH(REWIND))

/* The sliders are in the order of SliderId: round trip, jitter, loss, snapshots and delay. */
const Scene scenes[SCENE_COUNT] = {
    {.name = "broadcast",
     .title = "Broadcast: the peers disagree",
     .lab = 1,
     .settings = {0, {300, 0, 0, 20, 0}},
     .cure = SWITCH_LOCKSTEP,
     .blue = part_sniper,
     .orange = part_shuttle,
     .panes = {BLUE, ORANGE},
     .staging = CURE_IN_PLACE,
     .cure_lag_us = 10 * TICK_US,
     .overlays = OVERLAY_REWIND,
     .meters = {MEASURE_DESYNCS, MEASURE_VIEW_AGE, MEASURE_INPUT_DELAY, MEASURE_PACKETS},
     .fault = fault_shot_is_disputed,
     .linger_us = 2 * TICK_US,
     .watch =
         "Each machine moves its own tank, and tells the other. Watch Blue's shot on both screens.",
     .question = "Blue saw a hit. Orange saw a miss. Who is right, and who should decide?",
     .answer = "Both are: there are two worlds. In lockstep only keys travel, so there is one. "
               "Both screens now show the same miss."},
    {.name = "lockstep",
     .title = "Lockstep waits for the slowest",
     .lab = 2,
     .settings = {SWITCH(LOCKSTEP), {400, 30, 0, 20, 0}},
     .cure = SWITCH_SERVER,
     .blue = part_stop_and_go,
     .orange = part_shuttle,
     .has_far_player = true,
     .panes = {BLUE, ORANGE},
     .meters = {MEASURE_GAME_SPEED, METER_BLUES_DELAY, METER_ORANGES_DELAY, MEASURE_PACKETS},
     .fault = fault_blue_waits,
     .watch = "Blue and Orange are in one room. Green is far away, and is not even moving.",
     .question = "Why can Blue and Orange not just carry on without Green's keys?",
     .answer = "One guess and their worlds would part. A server owns the world and waits for "
               "nobody, so only Green pays for Green's link."},
    {.name = "desync",
     .title = "One bit desyncs",
     .lab = 2,
     .settings = {SWITCH(LOCKSTEP) | SWITCH(FLIP), {60, 0, 0, 20, 0}},
     .cure = SWITCH_FLIP,
     .blue = part_shuttle,
     .orange = script_idle,
     .panes = {BLUE, ORANGE},
     .compared = 1,
     .meters = {MEASURE_DESYNCS, MEASURE_GAME_SPEED, MEASURE_INPUT_DELAY, MEASURE_CLIENT_DOWN},
     .fault = fault_screens_have_parted,
     .watch =
         "Both machines get the same keys. On Orange's, one bit is about to flip. Watch the crate.",
     .question = "Every packet arrived. Will the two worlds ever come back together?",
     .answer = "No: only keys travel, so nothing mends the state. A checksum can only say when it "
               "broke. The cure is to have no such bug."},
    {.name = "host",
     .title = "Thin clients, and the host's advantage",
     .lab = 3,
     .settings = {SWITCH(SERVER) | SWITCH(HOST), {300, 0, 0, 20, 0}},
     .cure = SWITCH_HOST,
     .blue = part_stop_and_go,
     .orange = part_stop_and_go,
     .panes = {BLUE, ORANGE},
     .staging = CURE_IN_PLACE,
     .cure_lag_us = 10 * TICK_US,
     .meters = {METER_BLUES_DELAY, METER_ORANGES_DELAY, MEASURE_FROZEN_FRAMES, MEASURE_CLIENT_DOWN},
     .fault = fault_only_blue_moves,
     .linger_us = 4 * TICK_US,
     .watch = "Clients send keys and draw what the server says. Blue is the server. Both players "
              "press at the same instant.",
     .question = "Blue has set off, and Orange has not moved. Who wins every duel?",
     .answer =
         "The host, by a whole round trip. A dedicated server is fair: now it is slow for both."},
    {.name = "interpolation",
     .title = "Interpolation, and a lost snapshot",
     .lab = 4,
     .settings = {SWITCH(SERVER), {100, 10, 10, 10, 0}},
     .cure = SWITCH_INTERPOLATE,
     .blue = script_idle,
     .orange = part_shuttle,
     .panes = {BLUE, TRUTH_SCREEN},
     .overlays = OVERLAY_BUFFER,
     .meters = {MEASURE_FROZEN_FRAMES, MEASURE_VIEW_AGE, MEASURE_VIEW_ERROR, MEASURE_CLIENT_DOWN},
     .fault = fault_snapshot_is_missed,
     .watch =
         "Ten snapshots come each second, and Blue draws the newest. Each ring is one of them.",
     .question =
         "A snapshot was lost, and Orange leapt. How can this be smooth without sending more?",
     .answer = "Draw the past. Blue stays two snapshots behind and blends between them, so even a "
               "gap is bridged. The price is delay."},
    {.name = "grenade",
     .title = "Dead reckoning: a grenade",
     .lab = 5,
     .settings = {THROUGH_LAB_4, {300, 0, 0, 20, 0}},
     .cure = SWITCH_EXTRAPOLATE,
     .blue = script_idle,
     .orange = part_zigzag,
     .panes = {BLUE, TRUTH_SCREEN},
     .overlays = OVERLAY_PATH | OVERLAY_GHOST,
     .meters = {MEASURE_GRENADE_ERROR, MEASURE_VIEW_ERROR, MEASURE_VIEW_AGE, MEASURE_FROZEN_FRAMES},
     .fault = fault_grenade_lags,
     .watch = "Everything is drawn in the past. The outlines are where things really are.",
     .question =
         "Blue would dodge a grenade that is no longer there. What do we know about its future?",
     .answer = "All of it: a grenade has no will. Fly it on from the last snapshot, bounces and "
               "all, and draw it in the present."},
    {.name = "zigzag",
     .title = "Dead reckoning: a grenade against a zigzag",
     .lab = 5,
     .settings = {THROUGH_LAB_5 | SWITCH(DRAW_NOW), {400, 0, 0, 20, 0}},
     .cure = SWITCH_DRAW_NOW,
     .blue = script_idle,
     .orange = part_zigzag,
     .panes = {BLUE, TRUTH_SCREEN},
     .overlays = OVERLAY_PATH | OVERLAY_GHOST,
     .meters = {MEASURE_VIEW_ERROR, MEASURE_GRENADE_ERROR, MEASURE_VIEW_AGE, MEASURE_FROZEN_FRAMES},
     .fault = fault_guess_overshoots,
     .watch =
         "It worked for the grenade, so now Orange is drawn in the present too. Watch each turn.",
     .question = "The grenade is exact, and the tank is somewhere that it never went. Why?",
     .answer = "A player's next key is in no snapshot. So draw players late but true, and keep "
               "guessing for things that have no will."},
    {.name = "prediction",
     .title = "Prediction: your own tank, at once",
     .lab = 6,
     .settings = {THROUGH_LAB_5, {300, 0, 0, 20, 0}},
     .cure = SWITCH_PREDICT,
     .blue = part_stop_and_go,
     .orange = script_idle,
     .panes = {BLUE, TRUTH_SCREEN},
     .overlays = OVERLAY_INPUTS | OVERLAY_GHOST,
     .meters = {MEASURE_INPUT_DELAY, MEASURE_CORRECTIONS, MEASURE_INPUTS_ON_TIME,
                MEASURE_ROUND_TRIP},
     .fault = fault_keys_do_nothing,
     .linger_us = 8 * TICK_US,
     .watch = "Watch Blue's keys, in the corner, and count until the tank obeys.",
     .question = "The key is down, and the tank stands still. There is one player whose keys Blue "
                 "does know. Whose?",
     .answer = "Its own. Blue moves at once, by the server's rules. At each snapshot it starts "
               "again from there, and replays its newer inputs."},
    {.name = "correction",
     .title = "Prediction, and a correction",
     .lab = 6,
     .settings = {THROUGH_LAB_6, {300, 0, 0, 20, 0}},
     .cure = SWITCH_PREDICT,
     .blue = part_ram,
     .orange = part_hold_ground,
     .panes = {BLUE, TRUTH_SCREEN},
     .overlays = OVERLAY_INPUTS | OVERLAY_GHOST,
     .meters = {MEASURE_CORRECTIONS, MEASURE_INPUT_DELAY, MEASURE_INPUTS_ON_TIME, MEASURE_VIEW_AGE},
     .staging = CURE_PLAYS_ON,
     .cure_lag_us = 30 * TICK_US,
     .fault = fault_blue_is_inside_orange,
     .watch = "Blue predicts its own tank and nothing else. It is about to ram Orange.",
     .question =
         "On Blue's screen it is inside Orange. On the server it bumped. What must Blue do now?",
     .answer = "Believe the server, replay, and fade the error away. Without prediction nothing is "
               "ever wrong, but everything is late."},
    {.name = "loss",
     .title = "Loss: a shot that never was",
     .lab = 7,
     .settings = {THROUGH_LAB_6, {200, 5, 25, 20, 0}},
     .cure = SWITCH_RESEND,
     .blue = part_stop_and_shoot,
     .orange = part_shuttle,
     .chats = true,
     .panes = {BLUE, TRUTH_SCREEN},
     .compared = 1,
     .meters = {MEASURE_INPUTS_ON_TIME, MEASURE_EVENTS_LOST, MEASURE_CORRECTIONS,
                MEASURE_CLIENT_UP},
     .cure_lag_us = 14 * TICK_US,
     .fault = fault_shot_is_lost,
     .linger_us = 9 * TICK_US,
     .watch = "A quarter of all packets are lost, and each thing is sent once. A pink line carries "
              "a shot.",
     .question =
         "Blue fired, and the server never heard. Should Blue wait to be told, and send it again?",
     .answer = "That would be too late. Every packet repeats all unconfirmed inputs. Only news, "
               "which can wait, is resent on a timer."},
    {.name = "ordered-stream",
     .title = "The stall of an ordered stream",
     .lab = 7,
     .settings = {THROUGH_LAB_7 | SWITCH(IN_ORDER), {300, 0, 15, 20, 0}},
     .cure = SWITCH_IN_ORDER,
     .blue = script_idle,
     .orange = part_shuttle,
     .panes = {BLUE, TRUTH_SCREEN},
     .overlays = OVERLAY_GHOST,
     .meters = {MEASURE_VIEW_AGE, MEASURE_FROZEN_FRAMES, MEASURE_VIEW_ERROR, MEASURE_CLIENT_DOWN},
     .fault = fault_picture_stalls,
     .watch = "Why not make everything reliable? Now snapshots are resent, and handed over in "
              "order, as TCP would.",
     .question = "Newer snapshots have already arrived. Why is Blue not drawing them?",
     .answer = "They are queued behind a lost one that nobody needs any more. State is better "
               "replaced than resent."},
    {.name = "cheat",
     .title = "A client that claims its own hits",
     .lab = 3,
     .settings = {SWITCH(SERVER) | SWITCH(TRUST), {100, 0, 0, 20, 0}},
     .cure = SWITCH_TRUST,
     .blue = part_blind_sniper,
     .orange = part_shuttle,
     .clients_cheat = true,
     .panes = {BLUE, TRUTH_SCREEN},
     .compared = 1,
     .overlays = OVERLAY_REWIND,
     .meters = {MEASURE_BEHIND_COVER, MEASURE_INPUT_DELAY, MEASURE_VIEW_AGE, MEASURE_ROUND_TRIP},
     .fault = fault_hit_behind_cover,
     .linger_us = 6 * TICK_US,
     .watch = "The shooter's screen knows what it hit, so let the client say. Blue has edited its "
              "client.",
     .question =
         "Blue shot a crate, and Orange was hurt behind a wall. What may a server take on trust?",
     .answer = "Keys, and nothing else. A client says where it aimed and when. The server alone "
               "says what was hit."},
    {.name = "lag-compensation",
     .title = "Lag compensation: a clean hit misses",
     .lab = 8,
     .settings = {THROUGH_LAB_7, {250, 0, 0, 20, 0}},
     .cure = SWITCH_REWIND,
     .blue = part_sniper,
     .orange = part_shuttle,
     .panes = {BLUE, TRUTH_SCREEN},
     .compared = 1,
     .overlays = OVERLAY_REWIND,
     .meters = {MEASURE_HIT_AGREEMENT, MEASURE_RAILGUN_SHOTS, MEASURE_VIEW_AGE, MEASURE_ROUND_TRIP},
     .fault = fault_shot_is_disputed,
     .linger_us = 2 * TICK_US,
     .watch = "Blue's aim is perfect, and the server judges every shot.",
     .question = "Blue was dead on target, and missed. Which moment should the server judge?",
     .answer = "The one that Blue saw. The server keeps a history, puts Orange back there, and "
               "judges the shot in the past."},
    {.name = "cover",
     .title = "Shot behind cover",
     .lab = 8,
     .settings = {THROUGH_LAB_8, {300, 0, 0, 20, 0}},
     .cure = SWITCH_REWIND,
     .blue = part_late_sniper,
     .orange = part_shuttle,
     .panes = {ORANGE, TRUTH_SCREEN},
     .compared = 1,
     .overlays = OVERLAY_REWIND,
     .meters = {MEASURE_BEHIND_COVER, MEASURE_HIT_AGREEMENT, MEASURE_RAILGUN_SHOTS,
                MEASURE_ROUND_TRIP},
     .fault = fault_hit_behind_cover,
     .linger_us = 13 * TICK_US,
     .watch = "The same, from the other side. Orange runs for the wall, and gets there.",
     .question = "Orange was safe, and was hit. Is that a bug?",
     .answer = "It is the price. Without the rewind, Blue pays instead. Latency cannot be removed: "
               "netcode chooses who notices it."},
};

const Scene *scene_find(const char *name) {
    for (const Scene *scene = scenes; scene < scenes + SCENE_COUNT; scene++) {
        if (strcmp(scene->name, name) == 0) {
            return scene;
        }
    }
    return NULL;
}
