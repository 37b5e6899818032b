/* The server's side of stage 11. It only tells each client where the others are. */
#include "netcode/peer/elective.h"

#include <stdlib.h>

/* It has nothing to remember, and only needs some state that is not NULL. */
static void *create(const PeerConfig *config) {
    (void)config;
    return malloc(1);
}

static void introduce(ServerState *server_state, PlayerId to, PlayerId player) {
    const Message contact = {.kind = MESSAGE_CONTACT,
                             .player = player,
                             .tick = server_state->clients[player].occupant.address,
                             .other = players_has(server_state->seated, player)};
    channel_post(&server_state->clients[to].channel, &contact);
}

static void tell_the_others(void *state, ServerState *server_state, PlayerId player) {
    (void)state;
    for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
        if (other != player && players_has(server_state->seated, other)) {
            introduce(server_state, other, player);
        }
    }
}

static bool admit(void *state, ServerState *server_state, PlayerId player) {
    tell_the_others(state, server_state, player);
    for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
        if (other != player && players_has(server_state->seated, other)) {
            introduce(server_state, player, other);
        }
    }
    return true;
}

const ServerElective mesh_server = {
    .create = create, .destroy = free, .admit = admit, .dismiss = tell_the_others};
