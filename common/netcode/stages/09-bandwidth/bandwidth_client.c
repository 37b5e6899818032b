/* The client's side of stage 9. */
#include "netcode/peer/elective.h"

#include "base/integers.h"
#include "netcode/delta.h"
#include "netcode/relevance.h"
#include "netcode/stages/09-bandwidth/bandwidth_section.h"
#include "netcode/stages/09-bandwidth/round_robin_sender.h"

#include <stdlib.h>

typedef struct {
    Decoder *decoder; /* NULL until the first snapshot, by when the seat is known */
    EntityCache *entity_cache;
    bool has_horde, has_own_horde;
    RoundRobinSender round_robin;
} Receiver;

static void *create(const PeerConfig *config, Channel *channel) {
    (void)channel;
    Receiver *receiver = calloc(1, sizeof *receiver);
    if (receiver == NULL || (receiver->entity_cache = entity_cache_create()) == NULL) {
        free(receiver);
        return NULL;
    }
    receiver->has_horde = config->match.world.rules.map == MAP_LARGE;
    return receiver;
}

static void destroy(void *state) {
    Receiver *receiver = state;
    if (receiver->decoder != NULL) {
        decoder_destroy(receiver->decoder);
    }
    entity_cache_destroy(receiver->entity_cache);
    free(receiver);
}

/* Labs 4 to 6 were promised nothing that the wire format of lab 3 cannot hold. */
static bool is_in_range(Vec position, Vec velocity) {
    return int_min(position.x, position.y) >= 0 && int_max(position.x, position.y) <= UINT16_MAX &&
           int_max(int_abs(velocity.x), int_abs(velocity.y)) <= INT8_MAX;
}

static bool is_valid(const World *world, PlayerId self) {
    for (const Tank *tank = world->tanks; tank < world->tanks + MAX_PLAYERS; tank++) {
        if (!is_in_range(tank->position, tank->velocity) || tank->hull >= FULL_TURN ||
            tank->turret >= FULL_TURN || tank->health > TANK_FULL_HEALTH ||
            tank->weapon >= WEAPON_COUNT) {
            return false;
        }
    }
    for (const Projectile *projectile = world->projectiles;
         projectile < world->projectiles + MAX_PROJECTILES; projectile++) {
        if (!is_in_range(projectile->position, projectile->velocity) ||
            projectile->kind > PROJECTILE_GRENADE) {
            return false;
        }
    }
    return players_has(world->present, self) && world->match.phase <= PHASE_VICTORY;
}

static bool unpack_world(Receiver *receiver, PlayerId self, uint16_t sequence, const Packed *packed,
                         BitReader *reader, World *world) {
    if (!packed->has_own_world) {
        Snapshot snapshot = {0};
        const bool is_read = snapshot_read(reader, &snapshot);
        *world = snapshot.world;
        return is_read;
    }
    if (receiver->decoder == NULL) {
        receiver->decoder = decoder_create(self);
    }
    return receiver->decoder != NULL && decoder_read(receiver->decoder, sequence, reader, world) &&
           bits_ok(reader);
}

static bool unpack(void *state, PlayerId self, uint16_t sequence, const Packed *packed,
                   World *world) {
    Receiver *receiver = state;
    BitReader reader = bits_reader(packed->bytes, packed->size);
    if (!unpack_world(receiver, self, sequence, packed, &reader, world)) {
        return false;
    }
    receiver->has_own_horde = packed->has_own_horde;
    if (packed->has_own_horde) {
        entity_cache_read(receiver->entity_cache, sequence, packed->tick, &reader);
    } else {
        round_robin_read(&receiver->round_robin, &reader);
    }
    world->tick = packed->tick;
    return is_valid(world, self);
}

static void draw(void *state, Micros now_us, ViewTime view_time, PeerOutput *output) {
    (void)now_us;
    Receiver *receiver = state;
    BandwidthOutput *section = output->section.data;
    SeenHorde *seen = &section->horde;
    const SeenTank *own = view_own_tank(&output->view);
    if (!receiver->has_horde || own == NULL || view_time.when <= 0) {
        return;
    }
    if (receiver->has_own_horde) {
        entity_cache_draw(receiver->entity_cache, view_time.when, seen);
    } else {
        round_robin_draw(&receiver->round_robin, view_time.when, seen);
    }
    uint16_t kept = 0;
    for (uint16_t i = 0; i < seen->count && i < MAX_CREATURES; i++) {
        if (seen->list[i].id < MAX_CREATURES && is_in_range(seen->list[i].position, (Vec){0}) &&
            is_in_view(own->tank.position, seen->list[i].position, TILE)) {
            seen->list[kept++] = seen->list[i];
        }
    }
    seen->count = kept;
    seen->when = view_time.when;
}

const ClientElective bandwidth_client = {
    .create = create, .destroy = destroy, .unpack = unpack, .draw = draw};
