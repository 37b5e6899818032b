#include "ui/demo/programme.h"

enum { ROWS = (SCENE_COUNT + 1) / 2, ENTRIES = SCENE_COUNT + 1 };

void programme_show_scene(Programme *programme, const Scene *scene) {
    programme->showing = SHOWING_SCENE;
    programme->chosen = (size_t)(scene - scenes);
    demo_show(programme->lecture.demo, scene);
}

void programme_show_lecture(Programme *programme, int32_t step) {
    programme->showing = SHOWING_LECTURE;
    programme->chosen = SCENE_COUNT;
    lecture_go(&programme->lecture, step);
}

static void show_entry(Programme *programme, size_t entry) {
    if (entry < SCENE_COUNT) {
        programme_show_scene(programme, &scenes[entry]);
    } else {
        programme_show_lecture(programme, programme->lecture.step);
    }
}

static Area entry_area(size_t entry) {
    const size_t row = entry < SCENE_COUNT ? entry % ROWS : ROWS;
    const Area line = {40, 106 + 59.0 * (double)row, 1200, 51};
    return entry < SCENE_COUNT ? area_column(line, entry / ROWS, 2) : line;
}

static void choose_from_menu(Programme *programme, const SDL_Event *event) {
    const SDL_Keycode key = event_key(event);
    Point mouse = {0};
    const bool clicks = event->type == SDL_MOUSEBUTTONDOWN && event_drags(event, &mouse);
    if (event->type == SDL_MOUSEMOTION) {
        mouse = (Point){event->motion.x, event->motion.y};
    }
    for (size_t entry = 0; entry < ENTRIES; entry++) {
        programme->chosen = area_holds(entry_area(entry), mouse) ? entry : programme->chosen;
    }
    if (key == SDLK_DOWN || key == SDLK_UP) {
        programme->chosen = (programme->chosen + (key == SDLK_DOWN ? 1 : ENTRIES - 1)) % ENTRIES;
    } else if ((key == SDLK_LEFT || key == SDLK_RIGHT) && programme->chosen < SCENE_COUNT) {
        programme->chosen = (programme->chosen + ROWS) % SCENE_COUNT;
    } else if (key == SDLK_RETURN || (clicks && area_holds(entry_area(programme->chosen), mouse))) {
        show_entry(programme, programme->chosen);
    }
}

static bool handle(void *state, const SDL_Event *event) {
    Programme *programme = state;
    Demo *demo = programme->lecture.demo;
    const SDL_Keycode key = event_key(event);
    if (programme->showing == SHOWING_MENU) {
        choose_from_menu(programme, event);
    } else if (key == SDLK_ESCAPE) {
        programme->showing = demo->theatre.shows_keys ? programme->showing : SHOWING_MENU;
        demo->theatre.shows_keys = false;
    } else if (programme->showing == SHOWING_LECTURE) {
        lecture_handle(&programme->lecture, event);
    } else if (key == SDLK_PAGEDOWN || key == SDLK_PAGEUP) {
        show_entry(programme, (programme->chosen + (key == SDLK_PAGEDOWN ? 1 : SCENE_COUNT - 1)) %
                                  SCENE_COUNT);
    } else {
        demo_handle(demo, event);
    }
    /* On an AZERTY keyboard, Q is where A is. */
    return key != SDLK_q || (programme->showing != SHOWING_MENU && demo->is_driven);
}

static bool advance(void *state, Micros elapsed_us) {
    Programme *programme = state;
    if (programme->showing == SHOWING_SCENE) {
        demo_advance(programme->lecture.demo, elapsed_us);
    } else if (programme->showing == SHOWING_LECTURE) {
        lecture_advance(&programme->lecture, elapsed_us);
    }
    return true;
}

static void draw_menu(const Programme *programme, Canvas *canvas) {
    canvas_fill(canvas, WHOLE_CANVAS, COLOUR_NIGHT);
    letter_line(canvas, (Point){40, 62}, (Pen){42, COLOUR_WHITE, .bold = true}, "netlab demos");
    letter_line(canvas, (Point){1240, 68}, (Pen){19, COLOUR_QUIET, .align = ALIGN_RIGHT},
                "Click, or use the arrows and Enter.   Q quits.");
    for (size_t entry = 0; entry < ENTRIES; entry++) {
        const Area area = entry_area(entry);
        const bool is_chosen = entry == programme->chosen;
        const Point at = {area.x + 18, area_middle(area).y};
        const Pen pen = {23, is_chosen ? COLOUR_NIGHT : COLOUR_WHITE, .room = area.width - 110};
        canvas_card(canvas, area, 0, is_chosen ? COLOUR_YELLOW : COLOUR_PANEL);
        if (entry < SCENE_COUNT) {
            letter_line(canvas, at, (Pen){19, is_chosen ? COLOUR_NIGHT : COLOUR_SKY, .bold = true},
                        "Lab %u", scenes[entry].lab);
        }
        letter_line(canvas, (Point){at.x + 84, at.y}, pen, "%s",
                    entry < SCENE_COUNT
                        ? scenes[entry].title
                        : "The lecture: all of them, with a question each, driven by a clicker");
    }
}

static void draw(void *state, Canvas *canvas) {
    Programme *programme = state;
    if (programme->showing == SHOWING_SCENE) {
        demo_draw(programme->lecture.demo, canvas, NULL, COLOUR_WHITE);
    } else if (programme->showing == SHOWING_LECTURE) {
        lecture_draw(&programme->lecture, canvas);
    } else {
        draw_menu(programme, canvas);
    }
}

App programme_app(Programme *programme) {
    return (App){programme, handle, advance, draw};
}
