/* What the electives add to a peer's step. At a core stage all of it is empty. */
#ifndef NETCODE_EXTENSION_OUTPUT_H
#define NETCODE_EXTENSION_OUTPUT_H

#include "game/chunk_digest.h"
#include "game/creature.h"
#include "game/world.h"

/* Stage 9: how much a server wants to tell one client of one creature. It is only for show. */
typedef struct {
    uint8_t priority; /* 0 for one that it has nothing to say about, and 255 at the most urgent */
    uint8_t period;   /* ticks between its last two updates, or 0 */
} PriorityDebug;

/* Stage 10: a returning player is given these back, at the end of a tick. */
typedef struct {
    Tick tick;
    PlayerId player;
    uint8_t score, team;
} PlayerRestore;

/* Stage 12: a flash or a bang, and the tick that caused it. */
typedef struct {
    Tick tick;
    Event event;
} CosmeticEvent;

typedef struct {
    uint8_t count;
    CosmeticEvent list[MAX_EVENTS];
} CosmeticEvents;

/* CosmeticEvents past MAX_EVENTS in one step are left out. */
void cosmetic_events_add(CosmeticEvents *cosmetic_events, Tick tick, Event event);

/* Stage 10: a peer has no files, so its host takes a save from it, or gives it one, a block at a
 * time and in order. A step that has a storage request does nothing else. */
enum { STORAGE_NONE, STORAGE_SAVE, STORAGE_LOAD };

typedef struct {
    uint8_t kind;
    uint16_t block;
    uint8_t bytes[CHUNK_BYTES]; /* in the input of a load, and in the output of a save */
} StorageRequest;

typedef struct {
    SeenHorde horde;
    uint16_t priority_debug_count; /* 0 in a step in which the client in seat 0 was sent nothing */
    PriorityDebug priority_debugs[MAX_CREATURES];

    ChunkDigests digests;
    uint8_t restore_count;
    PlayerRestore restores[MAX_PLAYERS];
    StorageRequest storage_request;

    CosmeticEvents cosmetic_events;
} ExtensionOutput;

void extension_clear(ExtensionOutput *extension);
bool extension_is_empty(const ExtensionOutput *extension);

/* Restores the returning players of the tick that `world` has just played. */
void extension_restore_players(const ExtensionOutput *extension, World *world);

#endif
