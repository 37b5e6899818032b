/* The client's side of stage 11. */
#include "netcode/peer/elective.h"

#include "base/integers.h"
#include "netcode/mesh.h"

#include <stdlib.h>

typedef struct {
    Mesh *mesh;
    uint8_t interval_ticks;

    /* The last frame. */
    View view;
    ViewTime usual;
    ViewTime view_times[MAX_PLAYERS];
} Neighbour;

static void *create(const PeerConfig *config, Channel *channel) {
    (void)channel;
    Neighbour *neighbour = calloc(1, sizeof *neighbour);
    if (neighbour == NULL ||
        (neighbour->mesh = mesh_create(config->match.snapshot_ticks)) == NULL) {
        free(neighbour);
        return NULL;
    }
    neighbour->interval_ticks = config->match.snapshot_ticks;
    return neighbour;
}

static void destroy(void *state) {
    Neighbour *neighbour = state;
    mesh_destroy(neighbour->mesh);
    free(neighbour);
}

static void take_packet(void *state, const Packet *packet) {
    const Neighbour *neighbour = state;
    mesh_receive(neighbour->mesh, packet);
}

static void take_message(void *state, const Message *message) {
    const Neighbour *neighbour = state;
    if (message->kind == MESSAGE_CONTACT) {
        mesh_remove(neighbour->mesh, message->player);
    }
    if (message->kind == MESSAGE_CONTACT && message->other != 0) {
        mesh_add(neighbour->mesh, message->player, message->tick);
    }
}

static void observe(void *state, const World *world) {
    const Neighbour *neighbour = state;
    mesh_observe(neighbour->mesh, world);
}

static void advance(void *state, Micros now_us, const Journal *journal, Outbox *outbox) {
    (void)now_us;
    const Neighbour *neighbour = state;
    for (uint8_t i = 0; i < journal->predicted_state_count; i++) {
        const PredictedState *predicted_state = &journal->predicted_states[i];
        if (predicted_state->tick % neighbour->interval_ticks == 0) {
            const Pose pose = {predicted_state->position, predicted_state->hull,
                               journal->issued[i].command.aim};
            mesh_send(neighbour->mesh,
                      &(Motion){predicted_state->tick, predicted_state->life, pose}, outbox);
        }
    }
}

static void draw(void *state, Micros now_us, ViewTime view_time, PeerOutput *output) {
    Neighbour *neighbour = state;
    neighbour->usual = view_time;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        neighbour->view_times[player] = view_time;
    }
    mesh_draw(neighbour->mesh, now_us, output->peer_status.present, &output->view,
              neighbour->view_times);
    neighbour->view = output->view;
}

/* Each tank is now drawn at a moment of its own, and a shot can claim only one. It claims that of
 * the enemy who is nearest to its line. */
static ViewTime view_time_along(const void *state, Angle aim) {
    const Neighbour *neighbour = state;
    const View *view = &neighbour->view;
    ViewTime view_time = neighbour->usual;
    int64_t nearest = INT32_MAX;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (!view_shows_enemy(view, player)) {
            continue;
        }
        const Vec way =
            vec_sub(view->tanks[player].tank.position, view->tanks[view->self].tank.position);
        const Vec along = vec_rotate(way, angle_wrap(-aim));
        if (along.x > 0 && int_abs(along.y) < nearest) {
            nearest = int_abs(along.y);
            view_time = neighbour->view_times[player];
        }
    }
    return view_time;
}

const ClientElective mesh_client = {
    .create = create,
    .destroy = destroy,
    .take_packet = take_packet,
    .take_message = take_message,
    .observe = observe,
    .advance = advance,
    .draw = draw,
    .view_time = view_time_along,
};
