#include "ui/inspector/inspector.h"

#include "base/decimal.h"
#include "base/integers.h"
#include "ui/inspector/overlays.h"
#include "ui/inspector/pane.h"
#include "ui/inspector/timeline.h"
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

static void move_to(Inspector *inspector, Micros at_us) {
    inspector->now_us = int_clamp(at_us, inspector->first_us, inspector->last_us);
}

static NodeSet screens_of(const ReplayBuffer *replay_buffer) {
    return run_players(replay_buffer_info(replay_buffer)) | NODE(TRUTH_SCREEN);
}

static void change_pane(Inspector *inspector, NodeId *pane) {
    if (replay_buffer_seek(inspector->replay_buffer, inspector->now_us) != NULL) {
        *pane =
            nodes_from(screens_of(inspector->replay_buffer), *pane == TRUTH_SCREEN ? 0 : *pane + 1);
    }
}

static void press_for_time(Inspector *inspector, SDL_Keycode key) {
    if (key == SDLK_SPACE) {
        inspector->is_paused = !inspector->is_paused;
    } else if (key == SDLK_MINUS || key == SDLK_KP_MINUS) {
        inspector->slowness = (uint8_t)int_min(inspector->slowness + 1, SLOWEST);
    } else if (key == SDLK_EQUALS || key == SDLK_PLUS || key == SDLK_KP_PLUS) {
        inspector->slowness = (uint8_t)int_max(inspector->slowness - 1, 0);
    } else if (key == SDLK_COMMA || key == SDLK_PERIOD) {
        inspector->is_paused = true;
        move_to(inspector, inspector->now_us + (key == SDLK_COMMA ? -TICK_US : TICK_US));
    } else if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        move_to(inspector, inspector->now_us + (key == SDLK_LEFT ? -SCRUB_US : SCRUB_US));
    } else if (key == SDLK_HOME) {
        move_to(inspector, inspector->first_us);
    }
}

static void press_for_view(Inspector *inspector, SDL_Keycode key) {
    static const struct {
        SDL_Keycode key;
        uint32_t overlay;
    } overlays[] = {{SDLK_g, OVERLAY_GHOST},  {SDLK_b, OVERLAY_BUFFER}, {SDLK_e, OVERLAY_PATH},
                    {SDLK_i, OVERLAY_INPUTS}, {SDLK_r, OVERLAY_REWIND}, {SDLK_p, OVERLAY_PRIORITY}};
    for (size_t i = 0; i < COUNT_OF(overlays); i++) {
        inspector->overlays ^= key == overlays[i].key ? overlays[i].overlay : 0;
    }
    inspector->shows_three ^= key == SDLK_TAB;
    if (key == SDLK_LEFTBRACKET || key == SDLK_RIGHTBRACKET) {
        const size_t pane =
            inspector->comparison != NULL ? inspector->compared : key == SDLK_RIGHTBRACKET;
        change_pane(inspector, &inspector->panes[pane]);
    }
}

void inspector_handle(Inspector *inspector, const SDL_Event *event) {
    Point mouse = {0};
    const bool drags = event_drags(event, &mouse);
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        inspector->is_scrubbing = drags && area_holds(BAR_AREA, mouse);
    }
    if (drags && inspector->is_scrubbing) {
        const double part = (mouse.x - BAR_AREA.x) / BAR_AREA.width;
        move_to(inspector, inspector->first_us +
                               (Micros)(part * (double)(inspector->last_us - inspector->first_us)));
    }
    inspector->shows_keys ^= event_asks_for_help(event);
    press_for_time(inspector, event_key(event));
    press_for_view(inspector, event_key(event));
}

void inspector_advance(Inspector *inspector, Micros elapsed_us) {
    if (!inspector->is_paused && !inspector->is_scrubbing) {
        move_to(inspector,
                inspector->now_us + (int_min(elapsed_us, LONGEST_FRAME_US) >> inspector->slowness));
    }
}

typedef struct {
    size_t count;
    NodeId nodes[3];
} Arrangement;

/* Three panes are two players, with the truth between them. */
static Arrangement layout_of(const Inspector *inspector) {
    const NodeId *panes = inspector->panes;
    if (inspector->comparison != NULL) {
        return (Arrangement){2, {panes[inspector->compared], panes[inspector->compared]}};
    }
    if (!inspector->shows_three) {
        return (Arrangement){2, {panes[0], panes[1]}};
    }
    const NodeSet players = run_players(replay_buffer_info(inspector->replay_buffer));
    const NodeSet chosen = (NODE(panes[0]) | NODE(panes[1])) & players;
    const NodeId first = nodes_from(chosen != 0 ? chosen : players, 0);
    const NodeSet others = (chosen & ~NODE(first)) != 0 ? chosen : players;
    const NodeId second = (NodeId)int_min(nodes_from(others & ~NODE(first), 0), TRUTH_SCREEN);
    return (Arrangement){3,
                         {(NodeId)int_min(int_min(first, second), TRUTH_SCREEN), TRUTH_SCREEN,
                          (NodeId)int_min(int_max(first, second), TRUTH_SCREEN)}};
}

bool inspector_find_tank(Inspector *inspector, PlayerId player, Point mouse, Point *place) {
    const FrameState *frame_state = replay_buffer_seek(inspector->replay_buffer, inspector->now_us);
    if (frame_state == NULL) {
        return false;
    }
    const Arrangement layout = layout_of(inspector);
    size_t pane = layout.count - 1;
    while (pane > 0 && !area_holds(area_column(PANES_AREA, pane, layout.count), mouse)) {
        pane--;
    }
    const View *view = &frame_state->screens[layout.nodes[pane]].view;
    const Camera camera =
        pane_camera(area_column(PANES_AREA, pane, layout.count),
                    &(Pane){replay_buffer_info(inspector->replay_buffer), frame_state,
                            layout.nodes[pane], .followed = inspector->panes[0]});
    *place = camera_point(camera, view->tanks[player].tank.position);
    return players_has(view->shown, player);
}

static Point on_bar(const Inspector *inspector, Micros at_us) {
    const double part = (double)(at_us - inspector->first_us) /
                        (double)int_max(1, inspector->last_us - inspector->first_us);
    return (Point){BAR_AREA.x + part * BAR_AREA.width, area_middle(BAR_AREA).y};
}

static void draw_bar(const Inspector *inspector, Canvas *canvas) {
    static const char *const speeds[SLOWEST + 1] = {"", "1/2 speed", "1/4 speed", "1/8 speed",
                                                    "1/16 speed"};
    const Point now = on_bar(inspector, inspector->now_us);
    text_draw_line(canvas, (Point){TIMELINE_AREA.x, now.y},
                   (TextStyle){15, COLOUR_WHITE, .room = 165}, "%s s  %s",
                   decimal(inspector->now_us - inspector->first_us, SECOND, 2).text,
                   inspector->is_paused ? "paused" : speeds[inspector->slowness]);
    canvas_line(canvas, on_bar(inspector, inspector->first_us),
                on_bar(inspector, inspector->last_us), 4, COLOUR_EDGE);
    canvas_line(canvas, on_bar(inspector, inspector->first_us), now, 4, COLOUR_QUIET);
    if (inspector->marked_us > 0) {
        canvas_cross(canvas, on_bar(inspector, inspector->marked_us), 10, COLOUR_YELLOW);
    }
    canvas_circle(canvas, now, 6, 0, COLOUR_WHITE);
    timeline_draw_legend(canvas, (Point){TIMELINE_AREA.x + TIMELINE_AREA.width, now.y});
}

static void draw_match(const Inspector *inspector, Canvas *canvas,
                       const FrameState *const frame_states[2]) {
    const ReplayBuffer *const replay_buffers[] = {inspector->replay_buffer, inspector->comparison};
    const size_t sides = frame_states[1] != NULL ? 2 : 1;
    const Arrangement layout = layout_of(inspector);
    NodeSet watched = 0;
    for (size_t i = 0; i < layout.count; i++) {
        const size_t side = i % sides;
        const Pane pane = {replay_buffer_info(replay_buffers[side]),
                           frame_states[side],
                           layout.nodes[i],
                           inspector->overlays,
                           inspector->marked,
                           sides == 2 ? inspector->labels[side] : NULL,
                           inspector->panes[0]};
        pane_draw(canvas, area_column(PANES_AREA, i, layout.count), &pane);
        watched |= NODE(pane.node);
    }
    for (size_t side = 0; side < sides; side++) {
        timeline_draw(canvas, area_column(TIMELINE_AREA, side, sides),
                      replay_buffer_info(replay_buffers[side]),
                      replay_buffer_packet_traces(replay_buffers[side]), watched,
                      frame_states[side]->now_us);
    }
    meters_draw(canvas, METERS_AREA, inspector->meters, frame_states[0], frame_states[1]);
}

/* It shows once the moment has passed the last frame that there is. */
static void draw_problem(const Inspector *inspector, Canvas *canvas,
                         const ReplayBuffer *replay_buffer, const FrameState *frame_state) {
    if (replay_buffer_problem(replay_buffer)[0] != '\0' &&
        (frame_state == NULL || inspector->now_us > frame_state->now_us + TICK_US)) {
        const Area card = area_inset(PANES_AREA, 70);
        canvas_card(canvas, card, 0, colour_fade(COLOUR_NIGHT, 0.93));
        text_draw_paragraph(canvas, area_inset(card, 16),
                            (TextStyle){24, COLOUR_YELLOW, .align = ALIGN_CENTRE},
                            replay_buffer_problem(replay_buffer));
    }
}

void inspector_draw(Inspector *inspector, Canvas *canvas, const char *title, const char *detail) {
    const FrameState *const frame_states[] = {
        replay_buffer_seek(inspector->replay_buffer, inspector->now_us),
        inspector->comparison != NULL ? replay_buffer_seek(inspector->comparison, inspector->now_us)
                                      : NULL};
    const Area head = {15, 4, 1250, 36};
    const double y = area_middle(head).y;
    canvas_fill(canvas, WHOLE_CANVAS, COLOUR_NIGHT);
    text_draw_line(canvas, (Point){head.x, y},
                   (TextStyle){27, COLOUR_WHITE, .bold = true, .room = 800}, "%s", title);
    text_draw_line(canvas, (Point){head.x + head.width, y},
                   (TextStyle){15, COLOUR_QUIET, ALIGN_RIGHT, .room = 440}, "%s   ? keys", detail);
    if (frame_states[0] != NULL) {
        draw_match(inspector, canvas, frame_states);
    } else {
        text_draw_line(canvas, area_middle(TIMELINE_AREA),
                       (TextStyle){24, COLOUR_QUIET, .align = ALIGN_CENTRE},
                       "The match ended before its first frame.");
    }
    draw_bar(inspector, canvas);
    draw_problem(inspector, canvas, inspector->replay_buffer, frame_states[0]);
    if (inspector->comparison != NULL) {
        draw_problem(inspector, canvas, inspector->comparison, frame_states[1]);
    }
}

void inspector_draw_keys(const Inspector *inspector, Canvas *canvas, const KeyHelp *owners) {
    if (inspector->shows_keys) {
        text_draw_keys(canvas, own_keys, owners);
    }
}
