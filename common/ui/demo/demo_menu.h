/* All of `netlab demo`: a menu, from which a scene or the lecture is chosen. */
#ifndef UI_DEMO_DEMO_MENU_H
#define UI_DEMO_DEMO_MENU_H

#include "ui/demo/lecture.h"
#include "ui/window/app.h"

typedef enum { SHOWING_MENU, SHOWING_SCENE, SHOWING_LECTURE } Showing;

/* With just its lecture's demo set, it shows the menu. */
typedef struct {
    Lecture lecture;
    Showing showing;
    size_t chosen; /* a scene, or SCENE_COUNT for the lecture */
} DemoMenu;

void demo_menu_show_scene(DemoMenu *demo_menu, const Scene *scene);
void demo_menu_show_lecture(DemoMenu *demo_menu, int32_t step);

App demo_menu_app(DemoMenu *demo_menu);

#endif
