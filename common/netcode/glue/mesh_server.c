/* The server's side of stage 11. It only tells each client where the others are. */
#include "netcode/glue/elective.h"

#include <stdlib.h>

/* It has nothing to remember, and only needs some state that is not NULL. */
static void *create(const PeerConfig *config) {
    (void)config;
    return malloc(1);
}

static void introduce(Company *company, PlayerId to, PlayerId player) {
    const Message contact = {.kind = MESSAGE_CONTACT,
                             .player = player,
                             .tick = company->guests[player].occupant.address,
                             .other = players_has(company->seated, player)};
    channel_post(&company->guests[to].channel, &contact);
}

static void tell_the_others(void *state, Company *company, PlayerId player) {
    (void)state;
    for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
        if (other != player && players_has(company->seated, other)) {
            introduce(company, other, player);
        }
    }
}

static bool admit(void *state, Company *company, PlayerId player) {
    tell_the_others(state, company, player);
    for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
        if (other != player && players_has(company->seated, other)) {
            introduce(company, player, other);
        }
    }
    return true;
}

const ServerElective mesh_server = {
    .create = create, .destroy = free, .admit = admit, .dismiss = tell_the_others};
