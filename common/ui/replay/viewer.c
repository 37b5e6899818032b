#include "ui/replay/viewer.h"

#include "base/integers.h"
#include "ui/inspector/overlays.h"

#include <inttypes.h>

#define BEFORE_THE_FAULT_US (3 * TICK_US)

static const KeyHelp own_keys[] = {{"Enter", "go to the fault"}, {NULL, NULL}};

static const RunInfo *rewind_file(void *context, Problem *problem) {
    Viewer *viewer = context;
    playback_close(viewer->playback);
    viewer->playback = NULL;
    if (fseek(viewer->file, 0, SEEK_SET) != 0) {
        problem_set(problem, "it cannot be read twice, as a pipe cannot");
        return NULL;
    }
    viewer->playback = playback_open(viewer->file, problem);
    return viewer->playback != NULL ? &viewer->playback->info : NULL;
}

static const Frame *next_frame(void *context, Problem *problem) {
    const Viewer *viewer = context;
    if (playback_next(viewer->playback)) {
        return &viewer->playback->frame;
    }
    if (viewer->playback->damaged) {
        *problem = viewer->playback->problem;
    }
    return NULL;
}

static void go_to_fault(Inspector *inspector) {
    inspector->now_us = int_max(0, inspector->marked_us - BEFORE_THE_FAULT_US);
    inspector->is_paused = true;
}

static void arrange(Viewer *viewer, const char *name) {
    const RunInfo *info = &viewer->playback->info;
    const Stage *stage = stage_get(info->match.stage);
    const RecordingNote *note = &viewer->note;
    const bool has_failed = note->check[0] != '\0';
    const bool is_check = note->check[0] >= '0' && note->check[0] <= '9'; /* or else a scene */
    const NodeSet players = run_players(info);
    Inspector *inspector = &viewer->inspector;
    inspector->last_us = int_max(0, viewer->playback->frame.now_us);
    inspector->panes[0] = has_failed && nodes_have(players, note->node)
                              ? note->node
                              : (NodeId)int_min(nodes_from(players, 0), TRUTH_SCREEN);
    inspector->panes[1] = !stage_has_game(info->match.stage) && nodes_have(players, 1)
                              ? inspector->panes[0] == 0
                              : TRUTH_SCREEN;
    inspector->overlays = OVERLAY_GHOST | stage->overlays;
    inspector->marked = has_failed ? note->player : NO_PLAYER;
    _Static_assert((int)METERS == (int)STAGE_METERS, "a stage chooses every meter");
    for (size_t i = 0; i < METERS; i++) {
        inspector->meters[i] = (MeterId)stage->meters[i];
    }
    if (has_failed) {
        inspector->marked_us = int_clamp(note->at_us, 0, inspector->last_us);
        go_to_fault(inspector);
    }
    snprintf(viewer->title, sizeof viewer->title, "%s%s", is_check ? "Failed: " : "",
             has_failed ? note->check : name);
    snprintf(viewer->detail, sizeof viewer->detail, "stage %u, seed %" PRIu64 ", %s%s%s",
             info->match.stage, info->seed, info->network,
             info->slow_link[0] != '\0' ? ", slow link " : "", info->slow_link);
}

bool viewer_open(Viewer *viewer, FILE *file, const char *name, Problem *problem) {
    *viewer = (Viewer){.file = file};
    if (rewind_file(viewer, problem) == NULL) {
        return false;
    }
    while (next_frame(viewer, problem) != NULL) {
        /* The length and the note are at the end. */
    }
    if (viewer->playback->damaged) {
        return false;
    }
    viewer->note = viewer->playback->note;
    arrange(viewer, name);
    viewer->inspector.replay_buffer =
        replay_buffer_create((FrameSource){viewer, rewind_file, next_frame});
    return viewer->inspector.replay_buffer != NULL || problem_set(problem, "out of memory");
}

void viewer_close(Viewer *viewer) {
    replay_buffer_destroy(viewer->inspector.replay_buffer);
    playback_close(viewer->playback);
}

static bool handle(void *state, const SDL_Event *event) {
    Viewer *viewer = state;
    const SDL_Keycode key = event_key(event);
    if (key == SDLK_ESCAPE && viewer->inspector.shows_keys) {
        viewer->inspector.shows_keys = false;
        return true;
    }
    if (key == SDLK_RETURN && viewer->note.check[0] != '\0') {
        go_to_fault(&viewer->inspector);
    }
    inspector_handle(&viewer->inspector, event);
    return key != SDLK_q && key != SDLK_ESCAPE;
}

static bool advance(void *state, Micros elapsed_us) {
    Viewer *viewer = state;
    inspector_advance(&viewer->inspector, elapsed_us);
    return true;
}

static void draw(void *state, Canvas *canvas) {
    Viewer *viewer = state;
    const bool has_failed = viewer->note.check[0] != '\0';
    inspector_draw(&viewer->inspector, canvas, viewer->title, viewer->detail);
    text_draw_paragraph(
        canvas, INSPECTOR_FOOT,
        (TextStyle){21, has_failed ? COLOUR_YELLOW : COLOUR_QUIET, .align = ALIGN_LEFT},
        has_failed ? viewer->note.message
                   : "Space pauses, the arrows scrub, and [ and ] choose whose screen to watch.");
    inspector_draw_keys(&viewer->inspector, canvas, has_failed ? own_keys : NULL);
}

App viewer_app(Viewer *viewer) {
    return (App){viewer, handle, advance, draw};
}
