/* The options, the input and the output that only stage 10 has. */
#ifndef NETCODE_STAGES_10_BIG_WORLDS_TRANSFER_SECTION_H
#define NETCODE_STAGES_10_BIG_WORLDS_TRANSFER_SECTION_H

#include "game/chunk_digest.h"
#include "netcode/peer/peer.h"

/* An index into MatchConfig's stage_options: kbit a second, for the fragments that go to one
 * client. Recording format 1 stores it after stage 9's two options. */
enum { TRANSFER_RATE_KBIT = 2 };

/* A returning player is given these back, at the end of a tick. */
typedef struct {
    Tick tick;
    PlayerId player;
    uint8_t score, team;
} PlayerRestore;

/* A peer has no files, so its host takes a save from it, or gives it one, a block at a
 * time and in order. A step that has a request does nothing else. */
enum { STORAGE_NONE, STORAGE_SAVE, STORAGE_LOAD };

typedef struct {
    uint8_t kind;
    uint16_t block;
    uint8_t bytes[CHUNK_BYTES]; /* in the input of a load, and in the output of a save */
} StorageRequest;

typedef struct {
    ChunkDigests digests;
    uint8_t restore_count;
    PlayerRestore restores[MAX_PLAYERS];
    StorageRequest storage_request;
} TransferOutput;

/* The input's section is a StorageRequest. */
extern const SectionType storage_request_type, transfer_output_type;

/* For hosts, which own the section. At any other stage it returns an empty one. */
const TransferOutput *transfer_output(const PeerOutput *output);

/* Carries out the restores of the tick that `world` has just played. */
void transfer_restore_players(const TransferOutput *output, World *world);

#endif
