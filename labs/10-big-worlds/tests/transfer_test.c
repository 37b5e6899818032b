/* Unit tests for lab 10. The other end may be a classmate's, so each end is tried alone. A step is
 * a tick, and a round trip is 6 steps. Chunk N is fragments 4N + 4 to 4N + 7. */
#include "netcode/transfer.h"

#include "base/integers.h"
#include "testing/example.h"

enum { RATE = 750000, TRIP_STEPS = 6, MOST_A_STEP = 60, GROWTH = 200 };

/* It lies across the border of chunks 5 and 6. */
static const TerrainEdit border_edit = {{6 * CHUNK_SIDE, CHUNK_SIDE / 2}, TILE};

typedef struct {
    Upload *upload;
    Download *download;
    Micros now_us;
    Vec player;
    int steps, sent;
    int losses[FRAGMENT_COUNT];   /* copies yet to be lost; below 0 once one has got through */
    TransferAck acks[TRIP_STEPS]; /* on their way back */
    uint32_t edits_counted;       /* by the client's last ack */
    ChunkedTerrain terrain, truth;
    PlayerRecords book;
} Scene;

static int set_up(void **state) {
    Scene *scene = calloc(1, sizeof *scene);
    expect(scene != NULL, "There is no memory for the test.");
    *state = scene;
    scene->now_us = 60 * SECOND;
    scene->upload = upload_create(RATE, scene->now_us);
    scene->download = download_create(&scene->terrain);
    return scene->upload != NULL && scene->download != NULL ? 0 : -1;
}

static int tear_down(void **state) {
    Scene *scene = *state;
    upload_destroy(scene->upload);
    download_destroy(scene->download);
    free(scene);
    return 0;
}

/* Runs the server for one step. Returns how many fragments it sent. */
static int step(Scene *scene) {
    const PingEstimate ping = {true, TRIP_STEPS * TICK_US, MILLISECOND};
    TransferAck *acknowledgement = &scene->acks[scene->steps++ % TRIP_STEPS];
    scene->now_us += TICK_US;
    upload_process_ack(scene->upload, acknowledgement);
    acknowledgement->count = 0;
    const int before = scene->sent;
    uint16_t index = 0;
    while (scene->sent < before + MOST_A_STEP && !upload_is_done(scene->upload) &&
           upload_next(scene->upload, scene->now_us, ping, scene->player, &index)) {
        expect(index < FRAGMENT_COUNT, "upload_next chose fragment %u. The last is 3075.", index);
        scene->sent++;
        if (scene->losses[index]-- <= 0) {
            acknowledgement->fragments[acknowledgement->count++] = index;
            acknowledgement->fragments[acknowledgement->count++] =
                index; /* a client names each more than once */
        }
    }
    return scene->sent - before;
}

/* Gives the client some of a chunk's four fragments, such as "031". Chunk -1 is the head. */
static void give(Scene *scene, int chunk, const char *pieces) {
    for (; *pieces != '\0'; pieces++) {
        Fragment fragment = {.index = (uint16_t)((chunk + 1) * FRAGMENTS_A_BLOCK + *pieces - '0')};
        memset(fragment.bytes, GROWTH + 16 * (*pieces - '0'), FRAGMENT_BYTES);
        download_take_fragment(scene->download, &fragment);
    }
}

static void give_edits(Scene *scene, uint32_t first, uint8_t count) {
    download_take_edits(scene->download, &(EditBatch){first, count, {border_edit, border_edit}});
}

static void expect_chunk(Scene *scene, uint16_t chunk, int edits, const char *story) {
    uint8_t bytes[CHUNK_BYTES];
    for (int i = 0; i < CHUNK_BYTES; i++) {
        bytes[i] = (uint8_t)(GROWTH + 16 * (i / FRAGMENT_BYTES));
    }
    chunked_terrain_put(&scene->truth, chunk, bytes);
    for (int i = 0; i < edits; i++) {
        chunked_terrain_apply_to_chunk(&scene->truth, chunk, border_edit);
    }
    expect(memcmp(scene->terrain.cells[chunk], scene->truth.cells[chunk], CHUNK_BYTES) == 0,
           "%s. The terrain should hold chunk %u, edited %d times.", story, chunk, edits);
}

/* Runs the client, and counts the acks that name fragment 2. */
static int count_mentions(Scene *scene, int steps) {
    int mentions = 0;
    for (int i = 0; i < steps; i++) {
        TransferAck acknowledgement = {0};
        scene->now_us += TICK_US;
        if (download_write_ack(scene->download, scene->now_us, &acknowledgement)) {
            mentions += acknowledgement.count > 0 && acknowledgement.fragments[0] == 2;
            scene->edits_counted = acknowledgement.edits;
        }
    }
    return mentions;
}

/* Fails unless just the edits from `first` to before `end` are sent. An edit's x is its number. */
static void expect_log(Scene *scene, int64_t first, int64_t end, const char *story) {
    int64_t next = first;
    for (int snapshot = 0; snapshot < 20; snapshot++) {
        EditBatch batch = {0};
        upload_fill(scene->upload, &batch);
        for (uint32_t i = 0, number = batch.first; i < batch.count; i++, number++) {
            expect(number >= first && number < end && batch.list[i].at.x == (int32_t)number,
                   "%s. upload_fill sent edit %d as %u. Send only what may be lacking, by number.",
                   story, batch.list[i].at.x, number);
            next += number == next;
        }
    }
    expect(next == end, "%s. upload_fill should send edit %d within 1 s.", story, (int)next);
}

static void make_edits(Scene *scene, int32_t first, int32_t end) {
    for (int32_t number = first; number < end; number++) {
        upload_add_edit(scene->upload, (TerrainEdit){{number, TILE}, TILE});
    }
}

static void note(Scene *scene, uint32_t key, uint8_t score) {
    player_records_put(&scene->book, &(PlayerRecord){key, score, {"Ada", 1}});
}

static void expect_score(const Scene *scene, uint32_t key, uint8_t score, const char *story) {
    PlayerRecord got = {0};
    expect(player_records_find(&scene->book, key, &got) && got.score == score &&
               profile_equal(&got.profile, &(Profile){"Ada", 1}),
           "%s. player_records_find should find key %u, with its profile and the score %u.", story,
           key, score);
}

static void part_1_all_is_sent_and_only_the_lost_is_sent_again(void **state) {
    Scene *scene = *state;
    scene->losses[0] = scene->losses[FRAGMENT_COUNT - 1] = 2;
    while (scene->steps < 10 * TICKS_PER_SECOND && !upload_is_done(scene->upload)) {
        step(scene);
    }
    const bool is_done = upload_is_done(scene->upload);
    for (int i = 0; i < FRAGMENT_COUNT; i++) {
        expect(scene->losses[i] < 0,
               "%s, and fragment %d has not arrived. Each must be sent until an ack names it.",
               is_done ? "upload_is_done is true" : "10 s have passed", i);
    }
    expect(is_done, "Acks have named every fragment, so upload_is_done should be true.");
    expect(scene->sent <= (FRAGMENT_COUNT + 4) * 11 / 10,
           "upload_next sent %d fragments. With 4 lost, it may send 3,080 and a tenth.",
           scene->sent);
}

static void part_1_a_chunk_goes_into_the_terrain_when_all_of_it_has_come(void **state) {
    Scene *scene = *state;
    give(scene, -1, "0123");
    give(scene, 0, "3101");
    expect(memchr(scene->terrain.has, true, CHUNK_COUNT) == NULL,
           "Only the head and fragments 7, 5, 4 and 5 came. The terrain should have no chunk yet.");
    give(scene, CHUNK_COUNT - 1, "0123");
    give(scene, 0, "2");
    expect_chunk(scene, 0, 0, "Fragments 7, 5, 4, 5 and 6 came");
    expect_chunk(scene, CHUNK_COUNT - 1, 0, "The last four fragments came");
}

static void part_1_a_fragment_is_named_soon_and_again_if_it_comes_again(void **state) {
    Scene *scene = *state;
    give(scene, -1, "2");
    const int soon = count_mentions(scene, 6);
    expect(soon > 0, "Fragment 2 came. An ack should name it within 100 ms, or it is resent.");
    expect(soon + count_mentions(scene, 120) > 1, "An ack can be lost. Name fragment 2 twice.");
    give(scene, -1, "2");
    expect(count_mentions(scene, 6) > 0,
           "Fragment 2 came again, so the server has not heard. Name it again within 100 ms.");
}

static void part_2_the_rate_is_used_and_a_pause_is_not_followed_by_a_flood(void **state) {
    Scene *scene = *state;
    int64_t ahead = 0; /* of the rate, in bytes times microseconds a second */
    for (int i = 1; i <= 3 * TICKS_PER_SECOND; i++) {
        const Micros pause_us = i == 2 * TICKS_PER_SECOND ? SECOND : 0;
        scene->now_us += pause_us;
        ahead = int_max(ahead - RATE * (TICK_US + pause_us), 0) +
                SECOND * FRAGMENT_WIRE_BYTES * step(scene);
        expect(ahead <= RATE * BURST_US + SECOND * FRAGMENT_WIRE_BYTES,
               "Step %d%s is %d bytes ahead of the rate. 50 ms and a fragment are 38,559.", i,
               pause_us > 0 ? ", after a pause," : "", (int)(ahead / SECOND));
    }
    expect(scene->sent * FRAGMENT_WIRE_BYTES >= 3 * RATE * 85 / 100,
           "180 steps pay for 2,124 fragments. upload_next sent %d, and should send 85%%.",
           scene->sent);
}

static void part_2_the_nearest_goes_first_wherever_the_player_drives(void **state) {
    Scene *scene = *state;
    for (int32_t x = 100 * TILE; x > 0; x -= 80 * TILE) {
        scene->player = (Vec){x, 70 * TILE};
        for (int i = 0; i < 40; i++) {
            step(scene);
        }
        for (int i = FRAGMENTS_A_BLOCK; i < FRAGMENT_COUNT; i++) {
            const Vec centre = chunk_centre((uint16_t)(i / FRAGMENTS_A_BLOCK - 1));
            expect(scene->losses[i] < 0 || vec_distance(centre, scene->player) > 8 * TILE,
                   "The player has been at x = %d for 40 steps, which pay for 470 fragments. "
                   "Fragment %d is within 8 tiles, and should have been sent.",
                   x, i);
        }
    }
}

static void part_3_the_log_is_sent_from_where_the_client_has_got_to(void **state) {
    Scene *scene = *state;
    make_edits(scene, 0, 10);
    expect_log(scene, 0, 10, "Ten edits were made");
    upload_process_ack(scene->upload, &(TransferAck){.edits = 6});
    upload_process_ack(scene->upload, &(TransferAck){.edits = 2});
    expect_log(scene, 6, 10, "An ack counted 6 of 10 edits, and then an older one counted 2");
    upload_process_ack(scene->upload, &(TransferAck){.edits = 10});
    upload_process_ack(scene->upload, &(TransferAck){.edits = 1000});
    expect_log(scene, 10, 10, "An ack counted all 10 edits, and then a false one 1,000");
}

static void part_3_the_log_outlasts_a_long_match(void **state) {
    Scene *scene = *state;
    for (int32_t made = 0; made < EDITS_KEPT + 100; made += 50) {
        make_edits(scene, made, made + 50);
        expect_log(scene, made, made + 50, "The client has all but 50 edits");
        upload_process_ack(scene->upload, &(TransferAck){.edits = (uint32_t)made + 50});
    }
}

static void part_3_an_edit_is_kept_until_its_chunk_comes(void **state) {
    Scene *scene = *state;
    give(scene, 5, "0123");
    give_edits(scene, 0, 1);
    expect_chunk(scene, 5, 1, "Chunk 5 came, and then edit 0");
    give(scene, 6, "0123");
    expect_chunk(scene, 6, 1, "Edit 0 came, and then chunk 6");
    give_edits(scene, 1, 1);
    expect_chunk(scene, 5, 2, "Chunk 5, edit 0, chunk 6 and edit 1 came, as in the handout");
    expect_chunk(scene, 6, 2, "Chunk 5, edit 0, chunk 6 and edit 1 came, as in the handout");
}

static void part_3_each_edit_is_made_and_counted_once(void **state) {
    Scene *scene = *state;
    give(scene, 5, "0123");
    give_edits(scene, 1, 1);
    give_edits(scene, 0, 2);
    give_edits(scene, 0, 1);
    expect_chunk(scene, 5, 2, "Edit 1 came, then edits 0 and 1, and then edit 0");
    give(scene, 5, "0123");
    expect_chunk(scene, 5, 2, "Chunk 5 came again after its two edits");
    give_edits(scene, 3, 1);
    count_mentions(scene, TICKS_PER_SECOND);
    expect(scene->edits_counted == 2, "Edits 0, 1 and 3 came. An ack should count the first 2.");
}

static void part_4_a_player_is_known_by_their_key(void **state) {
    Scene *scene = *state;
    note(scene, 70, 1);
    note(scene, 80, 2);
    note(scene, 70, 3);
    expect_score(scene, 70, 3, "Key 70 was noted twice");
    expect_score(scene, 80, 2, "Key 80 was noted once");
    expect(!player_records_find(&scene->book, 90, &(PlayerRecord){0}),
           "Key 90 was found, and never noted.");
}

static void part_4_a_full_book_forgets_whoever_was_noted_longest_ago(void **state) {
    Scene *scene = *state;
    for (uint8_t key = 1; key <= MAX_PLAYER_RECORDS; key++) {
        note(scene, key, key);
    }
    note(scene, 1, 1);
    note(scene, 65, 65);
    expect_score(scene, 1, 1, "Keys 1 to 64 were noted, then 1 again, and then 65");
    expect_score(scene, 3, 3, "Only key 2 had to make room for key 65");
    expect_score(scene, 65, 65, "Key 65 was noted in a full book");
    expect(!player_records_find(&scene->book, 2, &(PlayerRecord){0}),
           "Key 2, the oldest, should be gone.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(part_1_all_is_sent_and_only_the_lost_is_sent_again),
        STORY(part_1_a_chunk_goes_into_the_terrain_when_all_of_it_has_come),
        STORY(part_1_a_fragment_is_named_soon_and_again_if_it_comes_again),
        STORY(part_2_the_rate_is_used_and_a_pause_is_not_followed_by_a_flood),
        STORY(part_2_the_nearest_goes_first_wherever_the_player_drives),
        STORY(part_3_the_log_is_sent_from_where_the_client_has_got_to),
        STORY(part_3_the_log_outlasts_a_long_match),
        STORY(part_3_an_edit_is_kept_until_its_chunk_comes),
        STORY(part_3_each_edit_is_made_and_counted_once),
        STORY(part_4_a_player_is_known_by_their_key),
        STORY(part_4_a_full_book_forgets_whoever_was_noted_longest_ago),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
