#include "ui/inspector/overlays.h"

#include "base/decimal.h"
#include "ui/draw/arena.h"
#include "ui/draw/text.h"
#include "ui/inspector/horde_overlays.h"

#define VERDICT_SHOWN_US (800 * MILLISECOND)

/* Nearer than this, a ghost would only blur its tank. */
enum { GHOST_DISTANCE = TILE / 8 };

static void draw_ghosts(Canvas *canvas, Camera camera, const View *view, const View *truth) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        const Tank *real = &truth->tanks[player].tank;
        const bool is_in_place =
            players_has(view->shown, player) &&
            vec_distance(real->position, view->tanks[player].tank.position) < GHOST_DISTANCE;
        if (players_has(truth->shown, player) && tank_is_alive(real) && !is_in_place) {
            arena_draw_hit_box(canvas, camera, tank_pose(real), arena_colour(truth, player));
        }
    }
    for (uint8_t i = 0; i < truth->projectile_count; i++) {
        const SeenProjectile *real = &truth->projectiles[i];
        canvas_circle(canvas, camera_point(camera, real->projectile.position), camera.tile * 0.42,
                      1.5, arena_colour(truth, real->owner));
    }
}

/* A dot is a snapshot that is still to be shown, and a ring is one that has been. */
static void draw_buffer(Canvas *canvas, Camera camera, const Screen *screen) {
    for (size_t i = 0; i < HELD_SNAPSHOTS; i++) {
        const HeldSnapshot *held = &screen->client_debug.snapshots[i];
        const bool is_ahead = tick_time(held->tick) > screen->peer_status.playout;
        for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
            if (players_has(held->alive, player) && player != screen->view.self) {
                const Point place = camera_point(camera, held->positions[player]);
                canvas_circle(canvas, place, camera.tile * 0.22, 0, COLOUR_NIGHT);
                canvas_circle(canvas, place, camera.tile * 0.18, is_ahead ? 0 : 1.5,
                              is_ahead ? COLOUR_YELLOW : COLOUR_QUIET);
            }
        }
    }
}

static void draw_paths(Canvas *canvas, Camera camera, const Screen *screen) {
    const ClientDebugState *client_debug = &screen->client_debug;
    const View *view = &screen->view;
    const Tick known = client_debug->newest.tick;
    for (uint8_t i = 0; i < view->projectile_count; i++) {
        const SeenProjectile *seen = &view->projectiles[i];
        Projectile flying =
            client_debug->projectiles[projectile_slot(seen->owner, seen->projectile.shot)];
        bool flies = flying.kind != PROJECTILE_NONE && flying.shot == seen->projectile.shot;
        for (Tick tick = known; flies && tick < tick_at(seen->when); tick++) {
            canvas_circle(canvas, camera_point(camera, flying.position),
                          camera.tile * (tick == known ? 0.17 : 0.06), 0, COLOUR_YELLOW);
            flies = projectile_fly(&flying, view_terrain(view));
        }
    }
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        const SeenTank *seen = &view->tanks[player];
        if (players_has(view->shown & client_debug->newest.alive, player) && player != view->self &&
            seen->when > tick_time(known)) {
            const Point from = camera_point(camera, client_debug->newest.positions[player]);
            canvas_line(canvas, from, camera_point(camera, seen->tank.position), camera.tile / 10,
                        COLOUR_YELLOW);
            canvas_circle(canvas, from, camera.tile * 0.17, 0, COLOUR_YELLOW);
        }
    }
}

static void draw_command(Canvas *canvas, Area cell, Command command, bool is_replayed) {
    const double radius = fmin(cell.width, cell.height) / 3;
    const Colour ink = is_replayed ? COLOUR_NIGHT : COLOUR_WHITE;
    canvas_fill(canvas, area_inset(cell, 1), is_replayed ? COLOUR_YELLOW : COLOUR_EDGE);
    if (command.drive != 0 || command.turn != 0) {
        canvas_chevron(canvas, area_middle(cell), atan2(-command.drive, command.turn), radius, ink);
    } else {
        canvas_circle(canvas, area_middle(cell), radius / 3, 0, ink);
    }
}

/* The table lights up in a frame in which a snapshot came, since all of it was then replayed. */
static void draw_inputs(Canvas *canvas, Camera camera, const Screen *screen, Micros now_us) {
    const ClientDebugState *client_debug = &screen->client_debug;
    const HeldCommand *pending[HELD_COMMANDS];
    int count = 0;
    for (Tick back = HELD_COMMANDS; back-- > 0;) {
        pending[count] = client_debug_pending(client_debug, client_debug->predicted - back);
        count += pending[count] != NULL;
    }
    if (count == 0) {
        return;
    }
    const Area area = camera.area;
    const Area table = {area.x + 6, area.y + 3, area.width - 12, fmax(18, camera.tile - 6)};
    const double label_width = table.width * 0.3;
    const double width = fmin(table.height, (table.width - label_width) / count);
    canvas_fill(canvas, table, COLOUR_NIGHT);
    text_draw_line(canvas, (Point){table.x + 6, area_middle(table).y},
                   (TextStyle){15, COLOUR_WHITE, .room = label_width - 12}, "%d inputs to replay",
                   count);
    for (int i = 0; i < count; i++) {
        draw_command(canvas,
                     (Area){table.x + label_width + i * width, table.y, width, table.height},
                     pending[i]->command, client_debug->newest_came_us == now_us);
        canvas_circle(canvas, camera_point(camera, pending[i]->position), camera.tile * 0.06, 0,
                      COLOUR_WHITE);
    }
}

static void announce(Canvas *canvas, Camera camera, const char *whose, bool is_hit) {
    const Area area = camera.area;
    text_draw_tag(canvas, (Point){area_middle(area).x, area.y + area.height - 18},
                  (TextStyle){20, COLOUR_YELLOW, ALIGN_CENTRE, true, area.width / 2}, "%s: %s",
                  whose, is_hit ? "HIT" : "MISS");
}

/* The newest beam on a player's screen, and the tank that it met there. */
static void draw_impression(Canvas *canvas, Camera camera, const Effects *effects, Micros now_us) {
    for (uint32_t back = 1; back <= MAX_EFFECTS && back <= effects->added; back++) {
        const Effect *beam = &effects->ring[(effects->added - back) % MAX_EFFECTS];
        if (beam->kind == EFFECT_BEAM && now_us - beam->at_us < VERDICT_SHOWN_US) {
            if (beam->has_struck) {
                arena_draw_hit_box(canvas, camera, beam->struck, COLOUR_WHITE);
            }
            announce(canvas, camera, "On this screen", beam->has_struck);
            return;
        }
    }
}

static void draw_verdict(Canvas *canvas, Camera camera, const Verdict *verdict) {
    for (PlayerId player = 0; verdict->rewound_us > 0 && player < MAX_PLAYERS; player++) {
        if (players_has(verdict->boxed, player)) {
            const Point place = camera_point(camera, verdict->boxes[player].position);
            arena_draw_hit_box(canvas, camera, verdict->boxes[player], COLOUR_YELLOW);
            text_draw_line(canvas, (Point){place.x, place.y - camera.tile * 0.75},
                           (TextStyle){16, COLOUR_YELLOW, ALIGN_CENTRE, .bold = true}, "%s ms ago",
                           decimal(verdict->rewound_us, MILLISECOND, 0).text);
        }
    }
    announce(canvas, camera, "The server says", verdict->victim != NO_PLAYER);
}

void overlays_draw(Canvas *canvas, Camera camera, const FrameState *frame_state, NodeId node,
                   uint32_t overlays) {
    const Screen *screen = &frame_state->screens[node];
    const Verdict *verdict = &frame_state->verdict;
    if ((overlays & OVERLAY_GHOST) != 0 && node != TRUTH_SCREEN) {
        draw_ghosts(canvas, camera, &screen->view, &frame_state->screens[TRUTH_SCREEN].view);
    }
    if ((overlays & OVERLAY_GHOST) != 0 && node != TRUTH_SCREEN &&
        frame_state->large_world_views[node] != NULL) {
        horde_overlay_errors(canvas, camera, frame_state->large_world_views[node]);
    }
    if ((overlays & OVERLAY_PRIORITY) != 0 && frame_state->large_world_views[node] != NULL) {
        horde_overlay_priorities(canvas, camera, frame_state, node);
    }
    if ((overlays & OVERLAY_BUFFER) != 0) {
        draw_buffer(canvas, camera, screen);
    }
    if ((overlays & OVERLAY_PATH) != 0) {
        draw_paths(canvas, camera, screen);
    }
    if ((overlays & OVERLAY_INPUTS) != 0) {
        draw_inputs(canvas, camera, screen, frame_state->now_us);
    }
    if ((overlays & OVERLAY_REWIND) != 0 && node != TRUTH_SCREEN) {
        draw_impression(canvas, camera, &screen->effects, frame_state->now_us);
    }
    if ((overlays & OVERLAY_REWIND) != 0 && node == TRUTH_SCREEN && verdict->at_us > 0 &&
        frame_state->now_us - verdict->at_us < VERDICT_SHOWN_US) {
        draw_verdict(canvas, camera, verdict);
    }
}
