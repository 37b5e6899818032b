#include "ui/demo/lecture.h"

#include "base/integers.h"
#include "ui/window/app.h"

#include <inttypes.h>

enum { CLOSING_STEP = 1 + CORE_SCENES * LECTURE_BEATS };

enum { BEAT_WATCH, BEAT_ASK, BEAT_CURE };

/* The last of the way to a fault is in slow motion. */
#define SLOW_APPROACH_US (500 * MILLISECOND)
enum { APPROACH_SLOWNESS = 2 };
#define CURE_LEAD_US (3 * SECOND)

static const char opening[] =
    "Light takes time to travel, so no two players ever see the same game.\n"
    "In fourteen scenes, something goes wrong. You say why.";
static const char closing[] = "Keep one truth, on a server.\n"
                              "Draw other players in the past, and projectiles in the present.\n"
                              "Predict yourself, and take correction.\n"
                              "Repeat inputs, resend news, and replace state.\n"
                              "Judge a shot as its shooter saw it, within a limit.";

static bool has_scene(int32_t step) {
    return step > 0 && step != CLOSING_STEP;
}

/* Counts only the steps that have a scene. */
static int32_t place_of(int32_t step) {
    return step - 1 - (step > CLOSING_STEP);
}

static int32_t beat_of(int32_t step) {
    return place_of(step) % LECTURE_BEATS;
}

int32_t lecture_step_of(const Scene *scene) {
    return 1 + (int32_t)(scene - scenes) * LECTURE_BEATS + (scene >= scenes + CORE_SCENES);
}

static void stage_cure(Demo *demo, Micros fault_us) {
    const CureStaging staging = demo->scene->staging;
    demo->theatre.now_us = fault_us - (staging == CURE_PLAYS_ON ? SLOW_APPROACH_US : CURE_LEAD_US);
    demo->theatre.slowness = staging == CURE_PLAYS_ON ? APPROACH_SLOWNESS : 0;
    demo->compares = staging == CURE_BESIDE;
    if (staging == CURE_IN_PLACE) {
        demo->settings = settings_toggled(demo->settings, demo->subject);
    }
    demo_apply(demo);
}

void lecture_go(Lecture *lecture, int32_t step) {
    Demo *demo = lecture->demo;
    Theatre *theatre = &demo->theatre;
    lecture->step = (int32_t)int_clamp(step, 0, LECTURE_STEPS - 1);
    if (!has_scene(lecture->step)) {
        return;
    }
    demo_show(demo, &scenes[place_of(lecture->step) / LECTURE_BEATS]);
    if (!take_find_fault(&demo->takes[0], &lecture->fault_us)) {
        lecture->fault_us = theatre->first_us + 2 * CURE_LEAD_US;
    }
    demo->has_caption = true;
    theatre->marked_us = lecture->fault_us;
    if (beat_of(lecture->step) == BEAT_ASK) {
        theatre->now_us = lecture->fault_us;
        theatre->is_paused = true;
    } else if (beat_of(lecture->step) == BEAT_CURE) {
        stage_cure(demo, lecture->fault_us);
    }
}

void lecture_pose(Lecture *lecture, int32_t step) {
    lecture_go(lecture, step);
    if (has_scene(lecture->step)) {
        const Micros offsets_us[LECTURE_BEATS] = {-SLOW_APPROACH_US, 0,
                                                  lecture->demo->scene->cure_lag_us};
        lecture->demo->theatre.now_us = lecture->fault_us + offsets_us[beat_of(lecture->step)];
    }
}

/* A clicker sends Page Down and Page Up, or else two of the arrows. */
void lecture_handle(Lecture *lecture, const SDL_Event *event) {
    const SDL_Keycode key = event_key(event);
    if (key == SDLK_PAGEDOWN || key == SDLK_RIGHT || key == SDLK_DOWN) {
        lecture_go(lecture, lecture->step + 1);
    } else if (key == SDLK_PAGEUP || key == SDLK_LEFT || key == SDLK_UP) {
        lecture_go(lecture, lecture->step - 1);
    } else if (has_scene(lecture->step)) {
        demo_handle(lecture->demo, event);
    }
}

void lecture_advance(Lecture *lecture, Micros elapsed_us) {
    Theatre *theatre = &lecture->demo->theatre;
    if (!has_scene(lecture->step)) {
        return;
    }
    const bool approaches =
        beat_of(lecture->step) == BEAT_WATCH && theatre->now_us < lecture->fault_us;
    if (approaches && lecture->fault_us - theatre->now_us < SLOW_APPROACH_US) {
        theatre->slowness = APPROACH_SLOWNESS;
    }
    demo_advance(lecture->demo, elapsed_us);
    if (approaches && theatre->now_us >= lecture->fault_us) {
        theatre->now_us = lecture->fault_us;
        theatre->is_paused = true;
        theatre->slowness = 0;
    }
}

static void draw_card(Canvas *canvas, const char *title, const char *words) {
    canvas_fill(canvas, WHOLE_CANVAS, COLOUR_NIGHT);
    letter_line(canvas, (Point){CANVAS_WIDTH / 2, 190},
                (Pen){58, COLOUR_WHITE, ALIGN_CENTRE, .bold = true}, "%s", title);
    canvas_line(canvas, (Point){520, 256}, (Point){636, 256}, 6, COLOUR_SKY);
    canvas_line(canvas, (Point){644, 256}, (Point){760, 256}, 6, COLOUR_ORANGE);
    letter_paragraph(canvas, (Area){60, 290, 1160, 260},
                     (Pen){32, COLOUR_QUIET, .align = ALIGN_CENTRE}, words);
}

void lecture_draw(Lecture *lecture, Canvas *canvas) {
    if (has_scene(lecture->step)) {
        const Scene *scene = lecture->demo->scene;
        const char *const captions[LECTURE_BEATS] = {scene->watch, scene->question, scene->answer};
        const int32_t beat = beat_of(lecture->step);
        demo_draw(lecture->demo, canvas, captions[beat],
                  beat == BEAT_ASK ? COLOUR_YELLOW : COLOUR_WHITE);
    } else if (lecture->step == 0) {
        draw_card(canvas, "Netcode, in two tanks", opening);
    } else {
        draw_card(canvas, "Who notices the latency?", closing);
    }
    canvas_fill(canvas,
                (Area){0, CANVAS_HEIGHT - 4, CANVAS_WIDTH * lecture->step / (LECTURE_STEPS - 1), 4},
                COLOUR_SKY);
}
