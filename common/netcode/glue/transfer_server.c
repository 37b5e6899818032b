/* The server's side of stage 10. It keeps the land and the guestbook, and makes the saves. */
#include "netcode/glue/elective.h"

#include "base/integers.h"
#include "netcode/glue/player_key.h"
#include "netcode/transfer.h"

#include <stdlib.h>
#include <string.h>

/* For each upload, which is 7 Mbit a second. */
enum { MOST_FRAGMENTS_A_STEP = 14 };

/* That leaves room in the outbox for each player's scars, and one packet of their connection's. */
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
} Visitor;

typedef struct {
    MatchConfig match;
    SaveHead head;
    uint8_t round;
    bool is_won;  /* that round is */
    Tick told_at; /* the tick of the last snapshot */
    Visitor visitors[MAX_PLAYERS];
    Land land;
    uint8_t errand_bytes[SAVE_BYTES];
} Keeper;

static void *create(const PeerConfig *config) {
    Keeper *keeper = calloc(1, sizeof *keeper);
    if (keeper != NULL) {
        keeper->match = config->match;
        keeper->head.rules = config->match.world.rules;
        land_grow(&keeper->land, config->match.world.seed);
    }
    return keeper;
}

static void end_visit(Visitor *visitor) {
    if (visitor->upload != NULL) {
        upload_destroy(visitor->upload);
    }
    free(visitor->save);
    *visitor = (Visitor){0};
}

static void destroy(void *state) {
    Keeper *keeper = state;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        end_visit(&keeper->visitors[player]);
    }
    free(keeper);
}

static void remember(Keeper *keeper, const Company *company, PlayerId player) {
    const Visitor *visitor = &keeper->visitors[player];
    const Tank *tank = &company->world.tanks[player];
    if (visitor->key != 0 && !visitor->is_returning) {
        guestbook_note(&keeper->head.guestbook,
                       &(Keepsake){visitor->key, tank->score,
                                   profile_make(company->guests[player].profile.name, tank->team)});
    }
}

static void dismiss(void *state, Company *company, PlayerId player) {
    Keeper *keeper = state;
    remember(keeper, company, player);
    end_visit(&keeper->visitors[player]);
}

/* A player who comes back from a new address may find their old seat not yet timed out. */
static void take_key(Keeper *keeper, PlayerId player, uint32_t key) {
    for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
        if (keeper->visitors[other].key == key) {
            keeper->visitors[other].key = 0;
        }
    }
    keeper->visitors[player].key = key;
    keeper->visitors[player].is_returning = true;
}

static void take_message(void *state, Company *company, PlayerId player, const Message *message) {
    (void)company;
    Keeper *keeper = state;
    Visitor *visitor = &keeper->visitors[player];
    if (message->kind == MESSAGE_KEY && visitor->key == 0 && message->tick != 0) {
        take_key(keeper, player, message->tick);
    } else if (message->kind == MESSAGE_FETCH && !visitor->has_asked) {
        visitor->has_asked = true;
        visitor->tag = message->tick;
    }
}

static void take_packet(void *state, PlayerId player, const Packet *packet) {
    const Keeper *keeper = state;
    const Visitor *visitor = &keeper->visitors[player];
    Parcel parcel;
    if (visitor->upload != NULL && parcel_read(packet, &parcel) && parcel.type == PACKET_RECEIPT &&
        parcel.tag == visitor->tag) {
        upload_hear(visitor->upload, &parcel.receipt);
    }
}

static void welcome_back(Keeper *keeper, Company *company, PlayerId player, Annex *annex) {
    Visitor *visitor = &keeper->visitors[player];
    Profile *profile = &company->guests[player].profile;
    Keepsake keepsake = {0};
    visitor->is_returning = false;
    if (annex->homecoming_count < MAX_PLAYERS &&
        guestbook_find(&keeper->head.guestbook, visitor->key, &keepsake)) {
        annex->homecomings[annex->homecoming_count++] =
            (Homecoming){company->world.tick, player, keepsake.score, keepsake.profile.team & 1U};
        if (profile->name[0] == '\0') {
            memcpy(profile->name, keepsake.profile.name, NAME_BYTES - 1);
        }
    } else {
        visitor->is_new = player_key_is_private(visitor->key);
    }
}

static bool is_in_use(const Keeper *keeper, uint32_t key) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (keeper->visitors[player].key == key) {
            return true;
        }
    }
    return false;
}

/* The first new player with the right name takes over a record that is kept under a name's key. */
static void claim_record_by_name(Keeper *keeper, Visitor *visitor, const char *name) {
    const uint32_t name_key = player_key_of_name(name);
    visitor->is_new = false;
    if (!is_in_use(keeper, name_key)) {
        visitor->is_returning = player_key_replace(&keeper->head.guestbook, name_key, visitor->key);
    }
}

static void make_scar(Keeper *keeper, Scar scar) {
    land_scar(&keeper->land, scar);
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (keeper->visitors[player].upload != NULL) {
            upload_scar(keeper->visitors[player].upload, scar);
        }
    }
}

static void clear_scores(SaveHead *head) {
    for (size_t i = 0; i < GUESTBOOK_PLAYERS; i++) {
        head->guestbook.list[i].score = 0;
    }
}

static void finish_tick(void *state, Company *company, Events *events, Annex *annex) {
    Keeper *keeper = state;
    for (uint32_t i = 0; i < events->count; i++) {
        Scar scar;
        if (scar_of_event(&events->list[i], &scar)) {
            make_scar(keeper, scar);
        }
    }
    /* A new round takes the scores of those who are away, too. */
    if (company->world.match.round != keeper->round) {
        clear_scores(&keeper->head);
    }
    keeper->round = company->world.match.round;
    keeper->is_won = company->world.match.phase == PHASE_VICTORY;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Visitor *visitor = &keeper->visitors[player];
        const char *name = company->guests[player].profile.name;
        if (visitor->is_new && visitor->key != 0 && name[0] != '\0') {
            claim_record_by_name(keeper, visitor, name);
        }
        if (visitor->is_returning) {
            welcome_back(keeper, company, player, annex);
        }
    }
    annex_welcome(annex, &company->world);
}

/* If memory runs out, the next step tries again. */
static void start_upload(const Keeper *keeper, Visitor *visitor, Micros now_us) {
    visitor->save = malloc(SAVE_BYTES);
    visitor->upload = visitor->save != NULL
                          ? upload_create(keeper->match.transfer_kbit * UINT32_C(1000) / 8, now_us)
                          : NULL;
    if (visitor->upload != NULL) {
        SaveHead head = keeper->head;
        player_key_remove_private(&head.guestbook);
        save_write(visitor->save, &head, &keeper->land);
    } else {
        free(visitor->save);
        visitor->save = NULL;
    }
}

/* For the lecture: every fragment goes once, in order, as fast as they can be made. */
static bool next_without_the_lab(Visitor *visitor, uint16_t *index) {
    *index = visitor->in_order;
    visitor->in_order = (uint16_t)int_min(*index + 1, FRAGMENT_COUNT);
    return *index < FRAGMENT_COUNT;
}

static void send_fragments(const Keeper *keeper, Visitor *visitor, const Channel *channel,
                           Vec place, Micros now_us, Outbox *outbox) {
    const bool uses_lab = match_uses_lab(&keeper->match, STAGE_BIG_WORLDS);
    Parcel parcel = {.type = PACKET_FRAGMENT, .tag = visitor->tag};
    uint16_t *index = &parcel.fragment.index;
    for (int sent = 0; sent < MOST_FRAGMENTS_A_STEP && outbox->count < MOST_PACKETS_WITH_FRAGMENTS;
         sent++) {
        if (!(uses_lab
                  ? upload_next(visitor->upload, now_us, ping_estimate(channel->ping), place, index)
                  : next_without_the_lab(visitor, index))) {
            break;
        }
        /* An index that is out of range fails in parcel_send. */
        memcpy(parcel.fragment.bytes,
               visitor->save + (size_t)(*index % FRAGMENT_COUNT) * FRAGMENT_BYTES, FRAGMENT_BYTES);
        parcel_send(outbox, channel->other, &parcel);
    }
    if (upload_is_done(visitor->upload)) {
        free(visitor->save);
        visitor->save = NULL;
    }
}

static void send_scars(const Visitor *visitor, Address to, Outbox *outbox) {
    Parcel parcel = {.type = PACKET_SCARS, .tag = visitor->tag, .scars = {0}};
    upload_fill(visitor->upload, &parcel.scars);
    if (parcel.scars.count > 0) {
        parcel_send(outbox, to, &parcel);
    }
}

static void advance(void *state, Company *company, Micros now_us, PeerOutput *output,
                    Outbox *outbox) {
    (void)output;
    Keeper *keeper = state;
    const Tick tick = company->world.tick - company->world.tick % keeper->match.snapshot_ticks;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        Visitor *visitor = &keeper->visitors[player];
        const Channel *channel = &company->guests[player].channel;
        if (visitor->has_asked && visitor->upload == NULL) {
            start_upload(keeper, visitor, now_us);
        }
        if (visitor->save != NULL) {
            send_fragments(keeper, visitor, channel, company->world.tanks[player].position, now_us,
                           outbox);
        }
        if (visitor->upload != NULL && tick != keeper->told_at) {
            send_scars(visitor, channel->other, outbox);
            remember(keeper, company, player);
        }
    }
    keeper->told_at = tick;
}

/* A save has no phase, so the scores of a round that is won would win the next one too. */
static void save(Keeper *keeper) {
    SaveHead head = keeper->head;
    if (keeper->is_won) {
        clear_scores(&head);
    }
    save_write(keeper->errand_bytes, &head, &keeper->land);
}

static bool load(Keeper *keeper) {
    Problem ignored;
    if (!save_read_head(keeper->errand_bytes, SAVE_BYTES, &keeper->head, &ignored)) {
        return false;
    }
    for (uint16_t chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        land_put(&keeper->land, chunk, keeper->errand_bytes + (size_t)(chunk + 1) * CHUNK_BYTES);
    }
    return true;
}

static void run_errand(void *state, const Errand *errand, Errand *answer) {
    Keeper *keeper = state;
    uint8_t *block = keeper->errand_bytes + (size_t)errand->block * CHUNK_BYTES;
    answer->kind = errand->kind;
    answer->block = errand->block;
    if (errand->kind == ERRAND_SAVE && errand->block == 0) {
        save(keeper);
    } else if (errand->kind == ERRAND_LOAD) {
        memcpy(block, errand->bytes, CHUNK_BYTES);
        answer->kind = errand->block + 1 < SAVE_BLOCKS || load(keeper) ? ERRAND_LOAD : ERRAND_NONE;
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
    .run_errand = run_errand,
};
