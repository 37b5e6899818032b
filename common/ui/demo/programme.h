/* All of `netlab demo`: a menu, from which a scene or the lecture is chosen. */
#ifndef UI_DEMO_PROGRAMME_H
#define UI_DEMO_PROGRAMME_H

#include "ui/demo/lecture.h"
#include "ui/window/app.h"

typedef enum { SHOWING_MENU, SHOWING_SCENE, SHOWING_LECTURE } Showing;

/* With just its lecture's demo set, it shows the menu. */
typedef struct {
    Lecture lecture;
    Showing showing;
    size_t chosen; /* a scene, or SCENE_COUNT for the lecture */
} Programme;

void programme_show_scene(Programme *programme, const Scene *scene);
void programme_show_lecture(Programme *programme, int32_t step);

App programme_app(Programme *programme);

#endif
