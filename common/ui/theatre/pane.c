#include "ui/theatre/pane.h"

#include "base/decimal.h"
#include "base/integers.h"
#include "ui/draw/arena.h"
#include "ui/draw/lettering.h"
#include "ui/draw/outdoors.h"
#include "ui/draw/sparks.h"
#include "ui/theatre/overlays.h"

#include <ctype.h>
#include <stdio.h>

#define HEADING_HEIGHT 30.0

static const char *const colour_names[] = {"Blue", "Orange", "Green"};

static bool goes_by_colour(const RunInfo *info, NodeId node) {
    const bool is_staged =
        info->match.world.rules.map == MAP_YARD ||
        (info->match.world.rules.map == MAP_WILDS && run_players(info) == (NODE(0) | NODE(1)));
    return is_staged && node < COUNT_OF(colour_names);
}

NodeName pane_node_name(const RunInfo *info, NodeId node) {
    NodeName name = run_node_name(info, node);
    if (goes_by_colour(info, node) || node == SERVER_NODE) {
        snprintf(name.text, sizeof name.text, "%s",
                 node == SERVER_NODE ? "Server" : colour_names[node]);
    }
    name.text[0] = (char)toupper(name.text[0]);
    return name;
}

static Vec eye_of(const Pane *pane) {
    const View *view = &pane->still->screens[pane->node].view;
    const PlayerId wanted =
        pane->still->screens[pane->node == TRUTH_SCREEN ? pane->followed : pane->node].view.self;
    const PlayerId player = players_has(view->shown, wanted) ? wanted : nodes_from(view->shown, 0);
    return player < MAX_PLAYERS ? view->tanks[player].tank.position : (Vec){0};
}

/* Until a screen shows something, its view names no map. */
Camera pane_camera(Area area, const Pane *pane) {
    const View *view = &pane->still->screens[pane->node].view;
    const Map *map =
        view->shown != 0 ? view_terrain(view).map : map_get(pane->info->match.world.rules.map);
    return camera_round(
        map, eye_of(pane),
        (Area){area.x, area.y + HEADING_HEIGHT, area.width, area.height - HEADING_HEIGHT});
}

static void draw_heading(Canvas *canvas, Area line, const Pane *pane) {
    const Screen *screen = &pane->still->screens[pane->node];
    const bool is_truth = pane->node == TRUTH_SCREEN;
    const bool is_host =
        pane->node == run_server(pane->info) && goes_by_colour(pane->info, pane->node);
    const double y = area_middle(line).y;
    Point at = {line.x, y};
    if (pane->label != NULL) {
        at.x += 12 + letter_line(canvas, at,
                                 (Pen){21, COLOUR_YELLOW, .bold = true, .room = line.width / 2},
                                 "%s", pane->label);
    }
    const Pen pen = {21, is_truth ? COLOUR_WHITE : colour_of_side(pane->node), .bold = true};
    if (is_truth) {
        letter_line(canvas, at, pen, "%s",
                    run_server(pane->info) != NO_NODE ? "The server's truth" : "The truth");
        return;
    }
    at.x += 12 + letter_line(canvas, at, pen, "%s's screen%s",
                             pane_node_name(pane->info, pane->node).text, is_host ? " (host)" : "");
    if (screen->input_delay_ms.known && line.x + line.width - at.x > 150) {
        letter_line(canvas, (Point){line.x + line.width - 20, y},
                    (Pen){17, COLOUR_QUIET, ALIGN_RIGHT, .room = line.x + line.width - 20 - at.x},
                    "keys answer in %s ms",
                    decimal(screen->input_delay_ms.thousandths, FIGURE_ONE, 0).text);
    }
}

/* The keys that this player's fingers are on, whatever the screen has made of them so far. */
static void draw_keys(Canvas *canvas, Camera camera, Command keys) {
    const bool down[] = {keys.turn<0, keys.drive> 0, keys.drive<0, keys.turn> 0};
    static const double angles[] = {M_PI, -M_PI_2, M_PI_2, 0};
    const double size = fmax(16, camera.tile - 6);
    for (size_t i = 0; i < COUNT_OF(down); i++) {
        const Area key = {camera.area.x + 4 + (double)i * (size + 2),
                          camera.area.y + camera.area.height - size - 3, size, size};
        canvas_card(canvas, key, 0, down[i] ? COLOUR_WHITE : COLOUR_PANEL);
        canvas_chevron(canvas, area_middle(key), angles[i], size / 4,
                       down[i] ? COLOUR_NIGHT : COLOUR_EDGE);
    }
}

static void draw_notice(Canvas *canvas, Camera camera, const Pane *pane) {
    const Screen *screen = &pane->still->screens[pane->node];
    const Readout *readout = &screen->readout;
    const Point middle = area_middle(camera.area);
    const Pen pen = {20, COLOUR_YELLOW, ALIGN_CENTRE, true, camera.area.width - 40};
    if (!screen->is_running) {
        letter_tag(canvas, middle, pen, "Not running");
    } else if (pane->info->match.stage == STAGE_PING && readout->ping.known) {
        letter_tag(canvas, middle, pen, "Round trip %s ms, jitter %s ms",
                   decimal(readout->ping.round_trip_us, MILLISECOND, 1).text,
                   decimal(readout->ping.jitter_us, MILLISECOND, 1).text);
    } else if (screen->view.shown == 0) {
        letter_tag(canvas, middle, pen, "%s",
                   pane->info->match.stage == STAGE_PING ? "No pong has come yet"
                                                         : "Nothing is drawn");
    } else if (readout->lockstep.desync_tick != 0) {
        letter_tag(canvas, middle, pen, "Checksums differ from tick %u",
                   readout->lockstep.desync_tick);
    } else if (readout->waiting_for != 0) {
        letter_tag(canvas, middle, pen, "Waiting for %s",
                   pane_node_name(pane->info, nodes_from(readout->waiting_for, 0)).text);
    }
}

/* A tank that should be on this screen, and is not, is marked where it really is. */
static void draw_mark(Canvas *canvas, Camera camera, const Pane *pane) {
    const View *own = &pane->still->screens[pane->node].view;
    const View *view =
        players_has(own->shown, pane->marked) ? own : &pane->still->screens[TRUTH_SCREEN].view;
    if (players_has(view->shown, pane->marked)) {
        const Point place = camera_point(camera, view->tanks[pane->marked].tank.position);
        canvas_circle(canvas, place, fmax(40, camera.tile * 2), 3, COLOUR_YELLOW);
    }
}

void pane_draw(Canvas *canvas, Area area, const Pane *pane) {
    const Screen *screen = &pane->still->screens[pane->node];
    const View *view = &screen->view;
    const Camera camera = pane_camera(area, pane);
    const Expanse *expanse = pane->still->expanses[pane->node];
    const Atlas *atlas =
        expanse != NULL && pane->info->match.stage == STAGE_BIG_WORLDS ? &expanse->atlas : NULL;
    Roster names = {0};
    for (PlayerId player = 0; goes_by_colour(pane->info, player); player++) {
        const Profile profile = profile_make(colour_names[player], 0);
        roster_set(&names, player, &profile);
    }

    draw_heading(
        canvas,
        (Area){camera.area.x, camera.area.y - HEADING_HEIGHT, camera.area.width, HEADING_HEIGHT},
        pane);
    canvas_clip(canvas, camera.area);
    if (view->shown != 0) {
        arena_draw_ground(canvas, camera, view, atlas);
        if (expanse != NULL) {
            outdoors_draw_horde(canvas, camera, &expanse->horde);
        }
        arena_draw_things(canvas, camera, view, &names);
        overlays_draw(canvas, camera, pane->still, pane->node, pane->overlays);
        sparks_draw(canvas, camera, &screen->effects, pane->still->now_us);
        draw_mark(canvas, camera, pane);
        if (atlas != NULL) {
            outdoors_draw_progress(canvas, camera, atlas, eye_of(pane));
        }
    } else {
        canvas_fill(canvas, camera.area, COLOUR_PANEL);
    }
    if (pane->node != TRUTH_SCREEN) {
        draw_keys(canvas, camera, screen->keys);
    }
    draw_notice(canvas, camera, pane);
    canvas_clip(canvas, WHOLE_CANVAS);
}
