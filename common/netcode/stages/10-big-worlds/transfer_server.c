/* The server's side of stage 10. It keeps the terrain and player records, and makes the saves. */
#include "netcode/peer/elective.h"

#include "base/integers.h"
#include "netcode/stages/10-big-worlds/player_key.h"
#include "netcode/stages/10-big-worlds/transfer_section.h"
#include "netcode/transfer.h"

#include <stdlib.h>
#include <string.h>

/* For each upload, which is 7 Mbit a second. */
enum { MOST_FRAGMENTS_A_STEP = 14 };

/* That leaves room in the outbox for each player's terrain edits, and one connection packet. */
enum { MOST_PACKETS_WITH_FRAGMENTS = MAILBOX_PACKETS - 2 * MAX_PLAYERS };

typedef struct {
    uint32_t key;      /* 0 until they have said who they are */
    bool is_returning; /* they have, and have yet to be looked up */
    bool is_new;       /* they had no record, and have yet to give a name */
    bool has_asked;    /* for the world */
    uint32_t tag;
    Upload *upload;
    uint8_t *save;     /* until the upload is done */
    uint16_t in_order; /* without lab 10: the next fragment */
} TransferSlot;

typedef struct {
    MatchConfig match;
    SaveHead head;
    uint8_t round;
    bool is_won;  /* that round is */
    Tick told_at; /* the tick of the last snapshot */
    TransferSlot slots[MAX_PLAYERS];
    ChunkedTerrain terrain;
    uint8_t storage_request_bytes[SAVE_BYTES];
} TransferState;

static void *create(const PeerConfig *config) {
    TransferState *transfers = calloc(1, sizeof *transfers);
    if (transfers != NULL) {
        transfers->match = config->match;
        transfers->head.rules = config->match.world.rules;
        chunked_terrain_generate(&transfers->terrain, config->match.world.seed);
    }
    return transfers;
}

static void clear_slot(TransferSlot *slot) {
    if (slot->upload != NULL) {
        upload_destroy(slot->upload);
    }
    free(slot->save);
    *slot = (TransferSlot){0};
}

static void destroy(void *state) {
    TransferState *transfers = state;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        clear_slot(&transfers->slots[player]);
    }
    free(transfers);
}

static void remember(TransferState *transfers, const ServerState *server_state, PlayerId player) {
    const TransferSlot *slot = &transfers->slots[player];
    const Tank *tank = &server_state->world.tanks[player];
    if (slot->key != 0 && !slot->is_returning) {
        player_records_put(
            &transfers->head.player_records,
            &(PlayerRecord){slot->key, tank->score,
                            profile_make(server_state->clients[player].profile.name, tank->team)});
    }
}

static void dismiss(void *state, ServerState *server_state, PlayerId player) {
    TransferState *transfers = state;
    remember(transfers, server_state, player);
    clear_slot(&transfers->slots[player]);
}

/* A player who comes back from a new address may find their old seat not yet timed out. */
static void take_key(TransferState *transfers, PlayerId player, uint32_t key) {
    for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
        if (transfers->slots[other].key == key) {
            transfers->slots[other].key = 0;
        }
    }
    transfers->slots[player].key = key;
    transfers->slots[player].is_returning = true;
}

static void take_message(void *state, ServerState *server_state, PlayerId player,
                         const Message *message) {
    (void)server_state;
    TransferState *transfers = state;
    TransferSlot *slot = &transfers->slots[player];
    if (message->kind == MESSAGE_KEY && slot->key == 0 && message->tick != 0) {
        take_key(transfers, player, message->tick);
    } else if (message->kind == MESSAGE_FETCH && !slot->has_asked) {
        slot->has_asked = true;
        slot->tag = message->tick;
    }
}

static void take_packet(void *state, PlayerId player, const Packet *packet) {
    const TransferState *transfers = state;
    const TransferSlot *slot = &transfers->slots[player];
    TransferPacket transfer_packet;
    if (slot->upload != NULL && transfer_packet_read(packet, &transfer_packet) &&
        transfer_packet.type == PACKET_TRANSFER_ACK && transfer_packet.tag == slot->tag) {
        upload_process_ack(slot->upload, &transfer_packet.acknowledgement);
    }
}

static void restore_player(TransferState *transfers, ServerState *server_state, PlayerId player,
                           TransferOutput *output) {
    TransferSlot *slot = &transfers->slots[player];
    Profile *profile = &server_state->clients[player].profile;
    PlayerRecord record = {0};
    slot->is_returning = false;
    if (output->restore_count < MAX_PLAYERS &&
        player_records_find(&transfers->head.player_records, slot->key, &record)) {
        output->restores[output->restore_count++] = (PlayerRestore){
            server_state->world.tick, player, record.score, record.profile.team & 1U};
        if (profile->name[0] == '\0') {
            memcpy(profile->name, record.profile.name, NAME_BYTES - 1);
        }
    } else {
        slot->is_new = player_key_is_private(slot->key);
    }
}

static bool is_in_use(const TransferState *transfers, uint32_t key) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (transfers->slots[player].key == key) {
            return true;
        }
    }
    return false;
}

/* The first new player with the right name takes over a record that is kept under a name's key. */
static void claim_record_by_name(TransferState *transfers, TransferSlot *slot, const char *name) {
    const uint32_t name_key = player_key_of_name(name);
    slot->is_new = false;
    if (!is_in_use(transfers, name_key)) {
        slot->is_returning =
            player_key_replace(&transfers->head.player_records, name_key, slot->key);
    }
}

static void make_edit(TransferState *transfers, TerrainEdit edit) {
    chunked_terrain_apply(&transfers->terrain, edit);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (transfers->slots[player].upload != NULL) {
            upload_add_edit(transfers->slots[player].upload, edit);
        }
    }
}

static void clear_scores(SaveHead *head) {
    for (size_t i = 0; i < MAX_PLAYER_RECORDS; i++) {
        head->player_records.list[i].score = 0;
    }
}

static void finish_tick(void *state, ServerState *server_state, Events *events,
                        void *stage_output) {
    TransferState *transfers = state;
    for (uint32_t i = 0; i < events->count; i++) {
        TerrainEdit edit;
        if (terrain_edit_of_event(&events->list[i], &edit)) {
            make_edit(transfers, edit);
        }
    }
    /* A new round takes the scores of those who are away, too. */
    if (server_state->world.match.round != transfers->round) {
        clear_scores(&transfers->head);
    }
    transfers->round = server_state->world.match.round;
    transfers->is_won = server_state->world.match.phase == PHASE_VICTORY;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        TransferSlot *slot = &transfers->slots[player];
        const char *name = server_state->clients[player].profile.name;
        if (slot->is_new && slot->key != 0 && name[0] != '\0') {
            claim_record_by_name(transfers, slot, name);
        }
        if (slot->is_returning) {
            restore_player(transfers, server_state, player, stage_output);
        }
    }
    transfer_restore_players(stage_output, &server_state->world);
}

/* If memory runs out, the next step tries again. */
static void start_upload(const TransferState *transfers, TransferSlot *slot, Micros now_us) {
    slot->save = malloc(SAVE_BYTES);
    slot->upload =
        slot->save != NULL
            ? upload_create(transfers->match.stage_options[TRANSFER_RATE_KBIT] * UINT32_C(1000) / 8,
                            now_us)
            : NULL;
    if (slot->upload != NULL) {
        SaveHead head = transfers->head;
        player_key_remove_private(&head.player_records);
        save_write(slot->save, &head, &transfers->terrain);
    } else {
        free(slot->save);
        slot->save = NULL;
    }
}

/* For the lecture: every fragment goes once, in order, as fast as they can be made. */
static bool next_without_the_lab(TransferSlot *slot, uint16_t *index) {
    *index = slot->in_order;
    slot->in_order = (uint16_t)int_min(*index + 1, FRAGMENT_COUNT);
    return *index < FRAGMENT_COUNT;
}

static void send_fragments(const TransferState *transfers, TransferSlot *slot,
                           const Channel *channel, Vec place, Micros now_us, Outbox *outbox) {
    const bool uses_lab = match_uses_lab(&transfers->match, STAGE_BIG_WORLDS);
    TransferPacket transfer_packet = {.type = PACKET_FRAGMENT, .tag = slot->tag};
    uint16_t *index = &transfer_packet.fragment.index;
    for (int sent = 0; sent < MOST_FRAGMENTS_A_STEP && outbox->count < MOST_PACKETS_WITH_FRAGMENTS;
         sent++) {
        if (!(uses_lab
                  ? upload_next(slot->upload, now_us, ping_estimate(channel->ping), place, index)
                  : next_without_the_lab(slot, index))) {
            break;
        }
        /* An index that is out of range fails in transfer_packet_send. */
        memcpy(transfer_packet.fragment.bytes,
               slot->save + (size_t)(*index % FRAGMENT_COUNT) * FRAGMENT_BYTES, FRAGMENT_BYTES);
        transfer_packet_send(outbox, channel->other, &transfer_packet);
    }
    if (upload_is_done(slot->upload)) {
        free(slot->save);
        slot->save = NULL;
    }
}

static void send_edits(const TransferSlot *slot, Address to, Outbox *outbox) {
    TransferPacket transfer_packet = {.type = PACKET_TERRAIN_EDITS, .tag = slot->tag, .edits = {0}};
    upload_fill(slot->upload, &transfer_packet.edits);
    if (transfer_packet.edits.count > 0) {
        transfer_packet_send(outbox, to, &transfer_packet);
    }
}

static void advance(void *state, ServerState *server_state, Micros now_us, PeerOutput *output,
                    Outbox *outbox) {
    (void)output;
    TransferState *transfers = state;
    const Tick tick =
        server_state->world.tick - server_state->world.tick % transfers->match.snapshot_ticks;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        TransferSlot *slot = &transfers->slots[player];
        const Channel *channel = &server_state->clients[player].channel;
        if (slot->has_asked && slot->upload == NULL) {
            start_upload(transfers, slot, now_us);
        }
        if (slot->save != NULL) {
            send_fragments(transfers, slot, channel, server_state->world.tanks[player].position,
                           now_us, outbox);
        }
        if (slot->upload != NULL && tick != transfers->told_at) {
            send_edits(slot, channel->other, outbox);
            remember(transfers, server_state, player);
        }
    }
    transfers->told_at = tick;
}

/* A save has no phase, so the scores of a round that is won would win the next one too. */
static void save(TransferState *transfers) {
    SaveHead head = transfers->head;
    if (transfers->is_won) {
        clear_scores(&head);
    }
    save_write(transfers->storage_request_bytes, &head, &transfers->terrain);
}

static bool load(TransferState *transfers) {
    Problem ignored;
    if (!save_read_head(transfers->storage_request_bytes, SAVE_BYTES, &transfers->head, &ignored)) {
        return false;
    }
    for (uint16_t chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        chunked_terrain_put(&transfers->terrain, chunk,
                            transfers->storage_request_bytes + (size_t)(chunk + 1) * CHUNK_BYTES);
    }
    return true;
}

static void answer_request(void *state, const void *stage_input, void *stage_output) {
    TransferState *transfers = state;
    const StorageRequest *storage_request = stage_input;
    TransferOutput *output = stage_output;
    StorageRequest *answer = &output->storage_request;
    uint8_t *block =
        transfers->storage_request_bytes + (size_t)storage_request->block * CHUNK_BYTES;
    answer->kind = storage_request->kind;
    answer->block = storage_request->block;
    if (storage_request->kind == STORAGE_SAVE && storage_request->block == 0) {
        save(transfers);
    } else if (storage_request->kind == STORAGE_LOAD) {
        memcpy(block, storage_request->bytes, CHUNK_BYTES);
        answer->kind = storage_request->block + 1 < SAVE_BLOCKS || load(transfers) ? STORAGE_LOAD
                                                                                   : STORAGE_NONE;
    }
    memcpy(answer->bytes, block, CHUNK_BYTES);
}

const ServerElective transfer_server = {
    .create = create,
    .destroy = destroy,
    .dismiss = dismiss,
    .take_packet = take_packet,
    .take_message = take_message,
    .finish_tick = finish_tick,
    .advance = advance,
    .answer_request = answer_request,
};
