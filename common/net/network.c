#include "net/network.h"

#include "base/integers.h"
#include "net/flight.h"
#include "net/link.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Link link;
    Micros next_change_us; /* when to look for the link's settings again */
    Random damage;         /* apart from the link's, so that trouble leaves its luck alone */
    uint32_t caught[LAYOUT_TROUBLES]; /* how many packets each trouble has applied to */
} Path;

struct Network {
    Layout layout;
    uint64_t seed;
    Path paths[MAX_NODES][MAX_NODES];
    Flight flight;
};

/* A packet on its way in. */
typedef struct {
    NodeId from, to;
    const uint8_t *bytes;
    size_t size;
} Parcel;

/* What all the troubles together do to one packet. */
typedef struct {
    bool lost;
    Micros leaves_us;
    Micros extra_us;
    int64_t cut_by;
    bool garbage;
} Harm;

Network *network_create(const Layout *layout, uint64_t seed) {
    Network *network = calloc(1, sizeof *network);
    if (network == NULL) {
        return NULL;
    }
    network->layout = *layout;
    network->seed = seed;
    uint64_t stream = 0;
    for (size_t from = 0; from < MAX_NODES; from++) {
        for (size_t to = 0; to < MAX_NODES; to++) {
            network->paths[from][to].link.random = random_stream(seed, stream++);
            network->paths[from][to].damage = random_stream(seed, stream++);
        }
    }
    return network;
}

void network_destroy(Network *network) {
    if (network != NULL) {
        flight_free(&network->flight);
        free(network);
    }
}

/* Keeps a link's settings up with the layout. */
static void update(Network *network, NodeId from, NodeId to, Micros now_us) {
    Path *path = &network->paths[from][to];
    if (now_us < path->next_change_us) {
        return;
    }
    const LinkSpec *spec = layout_link(&network->layout, from, to, now_us);
    if (spec != path->link.spec) {
        Random seeds = random_stream(~network->seed, (uint64_t)from * MAX_NODES + to);
        link_set(&path->link, spec, random_u64(&seeds));
    }
    path->next_change_us = layout_next_change(&network->layout, now_us);
}

static bool applies(const Trouble *trouble, Parcel parcel, Micros now_us) {
    return scope_covers(trouble_scope(trouble), parcel.from, parcel.to, now_us) &&
           (trouble->first_byte == 0 ||
            (parcel.size > 0 && parcel.bytes[0] == trouble->first_byte));
}

static Harm assess(const Network *network, Path *path, Parcel parcel, Micros now_us) {
    Harm harm = {.leaves_us = now_us};
    for (size_t i = 0; i < network->layout.trouble_count; i++) {
        const Trouble *trouble = &network->layout.troubles[i];
        if (!applies(trouble, parcel, now_us)) {
            continue;
        }
        path->caught[i]++;
        switch (trouble->kind) {
        case TROUBLE_BLACKOUT:
            harm.lost = true;
            break;
        case TROUBLE_LOSE_FIRST:
            harm.lost = harm.lost || path->caught[i] <= trouble->amount;
            break;
        case TROUBLE_BUNCH:
            harm.leaves_us = int_max(harm.leaves_us, trouble->span.at_us + trouble->span.for_us);
            break;
        case TROUBLE_SLOW:
            harm.extra_us += trouble->amount;
            break;
        case TROUBLE_CUT_SHORT:
            harm.cut_by = int_min(trouble->amount, (int64_t)parcel.size);
            break;
        case TROUBLE_GARBAGE:
            harm.garbage = parcel.size > 0;
            break;
        case TROUBLE_NONE:
            break;
        }
    }
    return harm;
}

/* Returns the copy that is now in flight, or NULL if there was no room for it. */
static Arrival *launch(Network *network, Parcel parcel, Micros at_us) {
    Link *link = &network->paths[parcel.from][parcel.to].link;
    Arrival *arrival = link_has_room(link) ? flight_add(&network->flight, at_us) : NULL;
    if (arrival != NULL) {
        link->carrying++;
        arrival->from = parcel.from;
        arrival->to = parcel.to;
        arrival->is_corrupt = false;
        arrival->size = (uint16_t)parcel.size;
        memcpy(arrival->bytes, parcel.bytes, parcel.size);
    }
    return arrival;
}

static void launch_damaged(Network *network, Parcel parcel, const Harm *harm, Micros at_us) {
    Random *random = &network->paths[parcel.from][parcel.to].damage;
    Arrival *copy = harm->cut_by > 0 ? launch(network, parcel, at_us) : NULL;
    if (copy != NULL) {
        copy->size = (uint16_t)(copy->size - random_between(random, 1, harm->cut_by));
    }
    copy = harm->garbage ? launch(network, parcel, at_us) : NULL;
    if (copy != NULL) {
        copy->bytes[0] = (uint8_t)random_between(random, INT8_MAX + 1, UINT8_MAX);
        for (size_t i = 1; i < copy->size; i++) {
            copy->bytes[i] = (uint8_t)random_u32(random);
        }
    }
}

/* Sends one copy. */
static Fate carry(Network *network, Parcel parcel, const Harm *harm) {
    Link *link = &network->paths[parcel.from][parcel.to].link;
    if (!link_has_room(link)) {
        return FATE_NO_ROOM;
    }
    const Micros at_us =
        link_arrival(link, harm->leaves_us, parcel.size + PACKET_OVERHEAD_BYTES) + harm->extra_us;
    launch_damaged(network, parcel, harm, at_us);
    Arrival *arrival = launch(network, parcel, at_us);
    if (arrival == NULL) {
        return FATE_NO_ROOM;
    }
    arrival->is_corrupt = link_corrupts(link);
    return arrival->is_corrupt ? FATE_LOST : FATE_CARRIED;
}

Fate network_send(Network *network, NodeId from, NodeId to, const uint8_t *bytes, size_t size,
                  Micros now_us) {
    assert(from < MAX_NODES && to < MAX_NODES && size <= PACKET_MAX_BYTES);
    const Parcel parcel = {from, to, bytes, size};
    Path *path = &network->paths[from][to];
    update(network, from, to, now_us);
    const Harm harm = assess(network, path, parcel, now_us);
    if (link_loses(&path->link, size > 0 ? bytes[0] : 0, now_us) || harm.lost) {
        return FATE_LOST;
    }
    const Fate fate = carry(network, parcel, &harm);
    if (fate == FATE_NO_ROOM || !link_duplicates(&path->link) ||
        carry(network, parcel, &harm) != FATE_CARRIED) {
        return fate;
    }
    return fate == FATE_CARRIED ? FATE_DUPLICATED : FATE_CARRIED;
}

const Arrival *network_receive(Network *network, Micros now_us) {
    const Arrival *arrival = NULL;
    while ((arrival = flight_take(&network->flight, now_us)) != NULL) {
        network->paths[arrival->from][arrival->to].link.carrying--;
        if (!arrival->is_corrupt) {
            break;
        }
    }
    return arrival;
}
