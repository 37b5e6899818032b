#include "ui/demo/demo_menu.h"

enum { ROWS = (SCENE_COUNT + 1) / 2, ENTRIES = SCENE_COUNT + 1 };

void demo_menu_show_scene(DemoMenu *demo_menu, const Scene *scene) {
    demo_menu->showing = SHOWING_SCENE;
    demo_menu->chosen = (size_t)(scene - scenes);
    demo_show(demo_menu->lecture.demo, scene);
}

void demo_menu_show_lecture(DemoMenu *demo_menu, int32_t step) {
    demo_menu->showing = SHOWING_LECTURE;
    demo_menu->chosen = SCENE_COUNT;
    lecture_go(&demo_menu->lecture, step);
}

static void show_entry(DemoMenu *demo_menu, size_t entry) {
    if (entry < SCENE_COUNT) {
        demo_menu_show_scene(demo_menu, &scenes[entry]);
    } else {
        demo_menu_show_lecture(demo_menu, demo_menu->lecture.step);
    }
}

static Area entry_area(size_t entry) {
    const size_t row = entry < SCENE_COUNT ? entry % ROWS : ROWS;
    const Area line = {40, 106 + 59.0 * (double)row, 1200, 51};
    return entry < SCENE_COUNT ? area_column(line, entry / ROWS, 2) : line;
}

static void choose_from_menu(DemoMenu *demo_menu, const SDL_Event *event) {
    const SDL_Keycode key = event_key(event);
    Point mouse = {0};
    const bool clicks = event->type == SDL_MOUSEBUTTONDOWN && event_drags(event, &mouse);
    if (event->type == SDL_MOUSEMOTION) {
        mouse = (Point){event->motion.x, event->motion.y};
    }
    for (size_t entry = 0; entry < ENTRIES; entry++) {
        demo_menu->chosen = area_holds(entry_area(entry), mouse) ? entry : demo_menu->chosen;
    }
    if (key == SDLK_DOWN || key == SDLK_UP) {
        demo_menu->chosen = (demo_menu->chosen + (key == SDLK_DOWN ? 1 : ENTRIES - 1)) % ENTRIES;
    } else if ((key == SDLK_LEFT || key == SDLK_RIGHT) && demo_menu->chosen < SCENE_COUNT) {
        demo_menu->chosen = (demo_menu->chosen + ROWS) % SCENE_COUNT;
    } else if (key == SDLK_RETURN || (clicks && area_holds(entry_area(demo_menu->chosen), mouse))) {
        show_entry(demo_menu, demo_menu->chosen);
    }
}

static bool handle(void *state, const SDL_Event *event) {
    DemoMenu *demo_menu = state;
    Demo *demo = demo_menu->lecture.demo;
    const SDL_Keycode key = event_key(event);
    if (demo_menu->showing == SHOWING_MENU) {
        choose_from_menu(demo_menu, event);
    } else if (key == SDLK_ESCAPE) {
        demo_menu->showing = demo->inspector.shows_keys ? demo_menu->showing : SHOWING_MENU;
        demo->inspector.shows_keys = false;
    } else if (demo_menu->showing == SHOWING_LECTURE) {
        lecture_handle(&demo_menu->lecture, event);
    } else if (key == SDLK_PAGEDOWN || key == SDLK_PAGEUP) {
        show_entry(demo_menu, (demo_menu->chosen + (key == SDLK_PAGEDOWN ? 1 : SCENE_COUNT - 1)) %
                                  SCENE_COUNT);
    } else {
        demo_handle(demo, event);
    }
    /* On an AZERTY keyboard, Q is where A is. */
    return key != SDLK_q || (demo_menu->showing != SHOWING_MENU && demo->is_driven);
}

static bool advance(void *state, Micros elapsed_us) {
    DemoMenu *demo_menu = state;
    if (demo_menu->showing == SHOWING_SCENE) {
        demo_advance(demo_menu->lecture.demo, elapsed_us);
    } else if (demo_menu->showing == SHOWING_LECTURE) {
        lecture_advance(&demo_menu->lecture, elapsed_us);
    }
    return true;
}

static void draw_menu(const DemoMenu *demo_menu, Canvas *canvas) {
    canvas_fill(canvas, WHOLE_CANVAS, COLOUR_NIGHT);
    text_draw_line(canvas, (Point){40, 62}, (TextStyle){42, COLOUR_WHITE, .bold = true},
                   "netlab demos");
    text_draw_line(canvas, (Point){1240, 68}, (TextStyle){19, COLOUR_QUIET, .align = ALIGN_RIGHT},
                   "Click, or use the arrows and Enter.   Q quits.");
    for (size_t entry = 0; entry < ENTRIES; entry++) {
        const Area area = entry_area(entry);
        const bool is_chosen = entry == demo_menu->chosen;
        const Point at = {area.x + 18, area_middle(area).y};
        const TextStyle style = {23, is_chosen ? COLOUR_NIGHT : COLOUR_WHITE,
                                 .room = area.width - 110};
        canvas_card(canvas, area, 0, is_chosen ? COLOUR_YELLOW : COLOUR_PANEL);
        if (entry < SCENE_COUNT) {
            text_draw_line(canvas, at,
                           (TextStyle){19, is_chosen ? COLOUR_NIGHT : COLOUR_SKY, .bold = true},
                           "Lab %u", scenes[entry].lab);
        }
        text_draw_line(canvas, (Point){at.x + 84, at.y}, style, "%s",
                       entry < SCENE_COUNT
                           ? scenes[entry].title
                           : "The lecture: all of them, with a question each, driven by a clicker");
    }
}

static void draw(void *state, Canvas *canvas) {
    DemoMenu *demo_menu = state;
    if (demo_menu->showing == SHOWING_SCENE) {
        demo_draw(demo_menu->lecture.demo, canvas, NULL, COLOUR_WHITE);
    } else if (demo_menu->showing == SHOWING_LECTURE) {
        lecture_draw(&demo_menu->lecture, canvas);
    } else {
        draw_menu(demo_menu, canvas);
    }
}

App demo_menu_app(DemoMenu *demo_menu) {
    return (App){demo_menu, handle, advance, draw};
}
