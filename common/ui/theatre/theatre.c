#include "ui/theatre/theatre.h"

#include "base/decimal.h"
#include "base/integers.h"
#include "ui/theatre/overlays.h"
#include "ui/theatre/pane.h"
#include "ui/theatre/timeline.h"
#include "ui/window/app.h"

#define PANES_AREA ((Area){15, 40, 1250, 371})
#define TIMELINE_AREA ((Area){15, 417, 1250, 110})
#define BAR_AREA ((Area){190, 529, 640, 24})
#define METERS_AREA ((Area){15, 555, 1250, 61})

#define SCRUB_US (250 * MILLISECOND)

/* After a stall the match goes on from where it was, and does not leap. */
#define LONGEST_FRAME_US (100 * MILLISECOND)

enum { SLOWEST = 4 };

static const KeyHelp own_keys[] = {
    {"Space", "pause"},
    {"-  +", "slower, faster"},
    {",  .", "back or on by one tick"},
    {"Left  Right", "scrub, or step through the lecture"},
    {"Home", "back to the start"},
    {"[  ]", "change the left or right pane"},
    {"Tab", "three panes"},
    {"G", "ghosts: where things really are"},
    {"B", "the buffer of snapshots"},
    {"E", "extrapolated paths"},
    {"I", "inputs waiting to be replayed"},
    {"R", "hit boxes, as seen and as rewound"},
    {"P", "creatures' priorities and periods"},
    {"F11", "full screen"},
    {"Q", "quit"},
    {NULL, NULL},
};

static void move_to(Theatre *theatre, Micros at_us) {
    theatre->now_us = int_clamp(at_us, theatre->first_us, theatre->last_us);
}

static NodeSet screens_of(const Reel *reel) {
    return run_players(reel_info(reel)) | NODE(TRUTH_SCREEN);
}

static void change_pane(Theatre *theatre, NodeId *pane) {
    if (reel_seek(theatre->reel, theatre->now_us) != NULL) {
        *pane = nodes_from(screens_of(theatre->reel), *pane == TRUTH_SCREEN ? 0 : *pane + 1);
    }
}

static void press_for_time(Theatre *theatre, SDL_Keycode key) {
    if (key == SDLK_SPACE) {
        theatre->is_paused = !theatre->is_paused;
    } else if (key == SDLK_MINUS || key == SDLK_KP_MINUS) {
        theatre->slowness = (uint8_t)int_min(theatre->slowness + 1, SLOWEST);
    } else if (key == SDLK_EQUALS || key == SDLK_PLUS || key == SDLK_KP_PLUS) {
        theatre->slowness = (uint8_t)int_max(theatre->slowness - 1, 0);
    } else if (key == SDLK_COMMA || key == SDLK_PERIOD) {
        theatre->is_paused = true;
        move_to(theatre, theatre->now_us + (key == SDLK_COMMA ? -TICK_US : TICK_US));
    } else if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        move_to(theatre, theatre->now_us + (key == SDLK_LEFT ? -SCRUB_US : SCRUB_US));
    } else if (key == SDLK_HOME) {
        move_to(theatre, theatre->first_us);
    }
}

static void press_for_view(Theatre *theatre, SDL_Keycode key) {
    static const struct {
        SDL_Keycode key;
        uint32_t overlay;
    } overlays[] = {{SDLK_g, OVERLAY_GHOST},  {SDLK_b, OVERLAY_BUFFER}, {SDLK_e, OVERLAY_PATH},
                    {SDLK_i, OVERLAY_INPUTS}, {SDLK_r, OVERLAY_REWIND}, {SDLK_p, OVERLAY_PRIORITY}};
    for (size_t i = 0; i < COUNT_OF(overlays); i++) {
        theatre->overlays ^= key == overlays[i].key ? overlays[i].overlay : 0;
    }
    theatre->shows_three ^= key == SDLK_TAB;
    if (key == SDLK_LEFTBRACKET || key == SDLK_RIGHTBRACKET) {
        const size_t pane = theatre->rival != NULL ? theatre->compared : key == SDLK_RIGHTBRACKET;
        change_pane(theatre, &theatre->panes[pane]);
    }
}

void theatre_handle(Theatre *theatre, const SDL_Event *event) {
    Point mouse = {0};
    const bool drags = event_drags(event, &mouse);
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        theatre->is_scrubbing = drags && area_holds(BAR_AREA, mouse);
    }
    if (drags && theatre->is_scrubbing) {
        const double part = (mouse.x - BAR_AREA.x) / BAR_AREA.width;
        move_to(theatre, theatre->first_us +
                             (Micros)(part * (double)(theatre->last_us - theatre->first_us)));
    }
    theatre->shows_keys ^= event_asks_for_help(event);
    press_for_time(theatre, event_key(event));
    press_for_view(theatre, event_key(event));
}

void theatre_advance(Theatre *theatre, Micros elapsed_us) {
    if (!theatre->is_paused && !theatre->is_scrubbing) {
        move_to(theatre,
                theatre->now_us + (int_min(elapsed_us, LONGEST_FRAME_US) >> theatre->slowness));
    }
}

typedef struct {
    size_t count;
    NodeId nodes[3];
} Arrangement;

/* Three panes are two players, with the truth between them. */
static Arrangement layout_of(const Theatre *theatre) {
    const NodeId *panes = theatre->panes;
    if (theatre->rival != NULL) {
        return (Arrangement){2, {panes[theatre->compared], panes[theatre->compared]}};
    }
    if (!theatre->shows_three) {
        return (Arrangement){2, {panes[0], panes[1]}};
    }
    const NodeSet players = run_players(reel_info(theatre->reel));
    const NodeSet chosen = (NODE(panes[0]) | NODE(panes[1])) & players;
    const NodeId first = nodes_from(chosen != 0 ? chosen : players, 0);
    const NodeSet others = (chosen & ~NODE(first)) != 0 ? chosen : players;
    const NodeId second = (NodeId)int_min(nodes_from(others & ~NODE(first), 0), TRUTH_SCREEN);
    return (Arrangement){3,
                         {(NodeId)int_min(int_min(first, second), TRUTH_SCREEN), TRUTH_SCREEN,
                          (NodeId)int_min(int_max(first, second), TRUTH_SCREEN)}};
}

bool theatre_find_tank(Theatre *theatre, PlayerId player, Point mouse, Point *place) {
    const Still *still = reel_seek(theatre->reel, theatre->now_us);
    if (still == NULL) {
        return false;
    }
    const Arrangement layout = layout_of(theatre);
    size_t pane = layout.count - 1;
    while (pane > 0 && !area_holds(area_column(PANES_AREA, pane, layout.count), mouse)) {
        pane--;
    }
    const View *view = &still->screens[layout.nodes[pane]].view;
    const Camera camera = pane_camera(area_column(PANES_AREA, pane, layout.count),
                                      &(Pane){reel_info(theatre->reel), still, layout.nodes[pane],
                                              .followed = theatre->panes[0]});
    *place = camera_point(camera, view->tanks[player].tank.position);
    return players_has(view->shown, player);
}

static Point on_bar(const Theatre *theatre, Micros at_us) {
    const double part = (double)(at_us - theatre->first_us) /
                        (double)int_max(1, theatre->last_us - theatre->first_us);
    return (Point){BAR_AREA.x + part * BAR_AREA.width, area_middle(BAR_AREA).y};
}

static void draw_bar(const Theatre *theatre, Canvas *canvas) {
    static const char *const speeds[SLOWEST + 1] = {"", "1/2 speed", "1/4 speed", "1/8 speed",
                                                    "1/16 speed"};
    const Point now = on_bar(theatre, theatre->now_us);
    letter_line(canvas, (Point){TIMELINE_AREA.x, now.y}, (Pen){15, COLOUR_WHITE, .room = 165},
                "%s s  %s", decimal(theatre->now_us - theatre->first_us, SECOND, 2).text,
                theatre->is_paused ? "paused" : speeds[theatre->slowness]);
    canvas_line(canvas, on_bar(theatre, theatre->first_us), on_bar(theatre, theatre->last_us), 4,
                COLOUR_EDGE);
    canvas_line(canvas, on_bar(theatre, theatre->first_us), now, 4, COLOUR_QUIET);
    if (theatre->marked_us > 0) {
        canvas_cross(canvas, on_bar(theatre, theatre->marked_us), 10, COLOUR_YELLOW);
    }
    canvas_circle(canvas, now, 6, 0, COLOUR_WHITE);
    timeline_draw_legend(canvas, (Point){TIMELINE_AREA.x + TIMELINE_AREA.width, now.y});
}

static void draw_match(const Theatre *theatre, Canvas *canvas, const Still *const stills[2]) {
    const Reel *const reels[] = {theatre->reel, theatre->rival};
    const size_t sides = stills[1] != NULL ? 2 : 1;
    const Arrangement layout = layout_of(theatre);
    NodeSet watched = 0;
    for (size_t i = 0; i < layout.count; i++) {
        const size_t side = i % sides;
        const Pane pane = {reel_info(reels[side]), stills[side],
                           layout.nodes[i],        theatre->overlays,
                           theatre->marked,        sides == 2 ? theatre->labels[side] : NULL,
                           theatre->panes[0]};
        pane_draw(canvas, area_column(PANES_AREA, i, layout.count), &pane);
        watched |= NODE(pane.node);
    }
    for (size_t side = 0; side < sides; side++) {
        timeline_draw(canvas, area_column(TIMELINE_AREA, side, sides), reel_info(reels[side]),
                      reel_journeys(reels[side]), watched, stills[side]->now_us);
    }
    meters_draw(canvas, METERS_AREA, theatre->meters, stills[0], stills[1]);
}

/* It shows once the moment has passed the last frame that there is. */
static void draw_problem(const Theatre *theatre, Canvas *canvas, const Reel *reel,
                         const Still *still) {
    if (reel_problem(reel)[0] != '\0' &&
        (still == NULL || theatre->now_us > still->now_us + TICK_US)) {
        const Area card = area_inset(PANES_AREA, 70);
        canvas_card(canvas, card, 0, colour_fade(COLOUR_NIGHT, 0.93));
        letter_paragraph(canvas, area_inset(card, 16),
                         (Pen){24, COLOUR_YELLOW, .align = ALIGN_CENTRE}, reel_problem(reel));
    }
}

void theatre_draw(Theatre *theatre, Canvas *canvas, const char *title, const char *detail) {
    const Still *const stills[] = {
        reel_seek(theatre->reel, theatre->now_us),
        theatre->rival != NULL ? reel_seek(theatre->rival, theatre->now_us) : NULL};
    const Area head = {15, 4, 1250, 36};
    const double y = area_middle(head).y;
    canvas_fill(canvas, WHOLE_CANVAS, COLOUR_NIGHT);
    letter_line(canvas, (Point){head.x, y}, (Pen){27, COLOUR_WHITE, .bold = true, .room = 800},
                "%s", title);
    letter_line(canvas, (Point){head.x + head.width, y},
                (Pen){15, COLOUR_QUIET, ALIGN_RIGHT, .room = 440}, "%s   ? keys", detail);
    if (stills[0] != NULL) {
        draw_match(theatre, canvas, stills);
    } else {
        letter_line(canvas, area_middle(TIMELINE_AREA),
                    (Pen){24, COLOUR_QUIET, .align = ALIGN_CENTRE},
                    "The match ended before its first frame.");
    }
    draw_bar(theatre, canvas);
    draw_problem(theatre, canvas, theatre->reel, stills[0]);
    if (theatre->rival != NULL) {
        draw_problem(theatre, canvas, theatre->rival, stills[1]);
    }
}

void theatre_draw_keys(const Theatre *theatre, Canvas *canvas, const KeyHelp *owners) {
    if (theatre->shows_keys) {
        letter_keys(canvas, own_keys, owners);
    }
}
