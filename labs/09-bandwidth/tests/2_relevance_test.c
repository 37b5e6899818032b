/* Unit tests for parts 3 and 4 of lab 9. Like the referee, they judge only what is drawn, and from
 * 1.5 s on. Snapshots are 3 ticks apart, and the screen is 3 snapshots behind the newest. */
#include "netcode/relevance.h"

#include "base/integers.h"
#include "testing/example.h"

enum { INTERVAL = 3, A_SECOND = 20, BEHIND = 3, GRACE_TICKS = 90, FIRST_SEQUENCE = 65500 };
enum { MAX_REPORT_DELAY = 8 };
/* Bytes that the tanks and headers leave in a packet, at about 64 and 28 kbit. */
enum { USUAL_ROOM = 330, SCARCE_ROOM = 100 };

static const Vec home = {64 * TILE, 48 * TILE};
static const Vec away = {14 * TILE, 48 * TILE};

typedef struct {
    SendContext context;
    size_t size;
    uint8_t bytes[PACKET_MAX_BYTES];
} Payload;

typedef struct {
    InterestManager *interest_manager;
    EntityCache *entity_cache;
    Horde horde;
    bool keeps_the_rules; /* if not, its creatures go straight on */
    uint16_t first_judged;
    World world;
    Vec viewpoint, lead;      /* the screen's middle is at their sum */
    size_t room, bytes, bits; /* the last two count what was written */
    uint16_t sequence;
    int losses;       /* how many of the next payloads are lost */
    int false_losses; /* how many of the next arrive, and are reported lost */
    bool holds_next;  /* the next payload is put in `held`, and does not arrive */
    Payload held;
    uint16_t report_delay; /* in payloads; it is set before the first */
    bool was_acked[MAX_REPORT_DELAY];
    Tick patience; /* how long a creature may be wrong */
    Creature past[BEHIND + 1][MAX_CREATURES];
    Tick right_at[MAX_CREATURES];
    int judged, in_place;
    SeenHorde seen;
} Scene;

static int set_up(void **state) {
    Scene *scene = calloc(1, sizeof *scene);
    expect(scene != NULL, "There is no memory for the test.");
    *state = scene;
    scene->interest_manager = interest_manager_create();
    scene->entity_cache = entity_cache_create();
    scene->world = world_start((WorldSetup){.rules.map = MAP_LARGE, .skip_lobby = true});
    scene->viewpoint = home;
    scene->room = USUAL_ROOM;
    scene->sequence = FIRST_SEQUENCE;
    scene->patience = 2 * TICKS_PER_SECOND;
    scene->horde.count = 1;
    scene->horde.creatures[0] = (Creature){home, .kind = 2, .health = CREATURE_MAX_HEALTH};
    return scene->interest_manager != NULL && scene->entity_cache != NULL ? 0 : -1;
}

static int tear_down(void **state) {
    Scene *scene = *state;
    interest_manager_destroy(scene->interest_manager);
    entity_cache_destroy(scene->entity_cache);
    free(scene);
    return 0;
}

static void use_large_map(Scene *scene, size_t room) {
    horde_start(&scene->horde, MAX_CREATURES, 9);
    scene->keeps_the_rules = true;
    scene->room = room;
}

/* Makes more creatures like the first. */
static void add_copies(Scene *scene, uint16_t count) {
    for (; scene->horde.count < count; scene->horde.count++) {
        scene->horde.creatures[scene->horde.count] = scene->horde.creatures[0];
    }
}

static void begin(Scene *scene, uint8_t action) {
    scene->horde.creatures[0].action = action;
    scene->horde.creatures[0].since = scene->world.tick;
}

/* The creatures follow the world's bits, so they can start anywhere in a byte. */
static unsigned world_bits(uint16_t sequence) {
    return 1 + sequence % 8U;
}

static void deliver(Scene *scene, const Payload *payload) {
    BitReader reader = bits_reader(payload->bytes, payload->size);
    bits_read(&reader, world_bits(payload->context.sequence));
    entity_cache_read(scene->entity_cache, payload->context.sequence, payload->context.tick,
                      &reader);
}

static void send_one(Scene *scene) {
    const uint16_t sequence = scene->sequence++;
    Payload payload = {.context = {sequence, scene->world.tick, scene->viewpoint}};
    BitWriter writer = bits_writer(payload.bytes, scene->room);
    bits_write(&writer, 0, world_bits(sequence));
    expect(interest_manager_write(scene->interest_manager, payload.context, &scene->horde, &writer),
           "interest_manager_write returned false. It should write what matters, and return true.");
    expect(!writer.failed, "interest_manager_write overflowed a writer whose capacity is %zu.",
           scene->room);
    payload.size = bits_size(&writer);
    scene->bytes += payload.size;
    scene->bits += writer.position - world_bits(sequence);
    const bool arrives = scene->losses-- <= 0 && !scene->holds_next;
    if (arrives) {
        deliver(scene, &payload);
    } else if (scene->holds_next) {
        scene->held = payload;
        scene->holds_next = false;
    }
    scene->was_acked[sequence % MAX_REPORT_DELAY] = scene->false_losses-- <= 0 && arrives;
    if (scene->world.tick > INTERVAL * scene->report_delay) {
        const uint16_t reported = (uint16_t)(sequence - scene->report_delay);
        interest_manager_report(scene->interest_manager,
                                (Report){reported, scene->was_acked[reported % MAX_REPORT_DELAY]});
    }
}

/* Says what is wrong with how a creature is drawn, or returns NULL. */
static const char *find_fault(const SeenCreature *drawn, const Creature *truth, Tick tick) {
    if (drawn == NULL || vec_distance(drawn->position, truth->position) > CREATURE_WIDTH) {
        return drawn == NULL ? "is missing" : "is drawn where it is not";
    }
    if (drawn->kind != truth->kind || drawn->health != truth->health ||
        drawn->action != truth->action) {
        return "has the wrong kind, health or action";
    }
    const int early = creature_frame(truth, tick) - drawn->frame;
    expect(truth->action != ACTION_DIE || early <= 1,
           "A corpse is drawn at frame %u of its death, but the true frame is %u. It must not die "
           "again.",
           drawn->frame, creature_frame(truth, tick));
    return (early + 1 + ANIMATION_FRAMES) % ANIMATION_FRAMES > 2 ? "is at the wrong frame" : NULL;
}

static void judge(Scene *scene, Tick tick, const char *story) {
    const SeenCreature *drawn[MAX_CREATURES] = {0};
    scene->seen.count = 0;
    entity_cache_draw(scene->entity_cache, tick_time(tick), &scene->seen);
    for (uint16_t i = 0; i < scene->seen.count; i++) {
        const SeenCreature *one = &scene->seen.list[i];
        expect(one->id < scene->horde.count && drawn[one->id] == NULL,
               "%s. entity_cache_draw gave creature %u twice, or invented it.", story, one->id);
        drawn[one->id] = one;
    }
    const Vec middle = vec_add(scene->viewpoint, scene->lead);
    for (uint16_t id = scene->first_judged; id < scene->horde.count; id++) {
        const Creature *truth = &scene->past[tick / INTERVAL % (BEHIND + 1)][id];
        const bool counts = tick >= GRACE_TICKS &&
                            (is_in_view(middle, truth->position, 0) ||
                             (drawn[id] != NULL && is_in_view(middle, drawn[id]->position, 0)));
        const char *fault = counts ? find_fault(drawn[id], truth, tick) : NULL;
        scene->right_at[id] = fault == NULL ? tick : scene->right_at[id];
        expect(fault == NULL || tick - scene->right_at[id] <= scene->patience,
               "%s. Creature %u %s at tick %u, and has been wrong for over the %u s allowed.",
               story, id, fault, tick, scene->patience / TICKS_PER_SECOND);
        scene->judged += counts;
        scene->in_place += counts && drawn[id] != NULL &&
                           vec_distance(drawn[id]->position, truth->position) <= CREATURE_WIDTH;
    }
}

static void play(Scene *scene, int snapshots, const char *story) {
    Creature *creatures = scene->horde.creatures;
    for (int i = 0; i < snapshots * INTERVAL; i++) {
        const Tick tick = ++scene->world.tick;
        if (scene->keeps_the_rules) {
            horde_step(&scene->horde, &scene->world, &(Events){0});
        } else {
            creatures->position = vec_add(creatures->position, creature_velocity(creatures));
        }
        if (tick % INTERVAL == 0) {
            memcpy(scene->past[tick / INTERVAL % (BEHIND + 1)], creatures,
                   scene->horde.count * sizeof(Creature));
            send_one(scene);
        }
        if (tick % INTERVAL == 0 && tick > BEHIND * INTERVAL) {
            judge(scene, tick - BEHIND * INTERVAL, story);
        }
    }
}

static void expect_in_place(const Scene *scene, int percent, const char *story) {
    expect(100 * scene->in_place >= percent * scene->judged,
           "%s. %.1f%% of the creatures on the screen were in place, and %d%% should be.", story,
           100.0 * scene->in_place / scene->judged, percent);
}

static void part_3_a_creature_is_drawn_as_it_was_at_the_moment_asked_for(void **state) {
    Scene *scene = *state;
    begin(scene, ACTION_RUN);
    play(scene, 4 * A_SECOND, "One creature runs in a straight line");
    expect_in_place(scene, 95, "One creature runs in a straight line");
    scene->horde.creatures[0].health--;
    play(scene, 3 * A_SECOND, "The creature was wounded at tick 240, and runs on");
}

/* The bits that 3 s take, for one creature that runs in a straight line. */
static size_t bits_for_a_run(Scene *scene, Tick first_tick, const char *story) {
    scene->world.tick = scene->right_at[0] = first_tick;
    begin(scene, ACTION_RUN);
    play(scene, 3 * A_SECOND / 2, story);
    scene->bits = 0;
    scene->judged = scene->in_place = 0;
    play(scene, 3 * A_SECOND, story);
    expect_in_place(scene, 95, story);
    return scene->bits;
}

static void part_3_guesses_are_as_good_after_a_year_of_uptime(void **state) {
    const char *story = "The server has been up for a year, and one creature runs in a line";
    const size_t young = bits_for_a_run(*state, 0, "One creature runs in a straight line");
    tear_down(state);
    expect(set_up(state) == 0, "There is no memory for the test.");
    const size_t old = bits_for_a_run(*state, 365U * 24 * 3600 * TICKS_PER_SECOND, story);
    expect(old <= young + 160,
           "%s. That took %zu bits in 3 s, and %zu on a new server. Subtract two moments before "
           "you convert them to a float.",
           story, old, young);
}

/* Whether the first creature is drawn with its present action. */
static bool shows_action(Scene *scene, Tick tick) {
    scene->seen.count = 0;
    entity_cache_draw(scene->entity_cache, tick_time(tick), &scene->seen);
    return scene->seen.count > 0 && scene->seen.list[0].action == scene->horde.creatures[0].action;
}

static void part_3_an_update_is_drawn_from_its_own_tick(void **state) {
    Scene *scene = *state;
    play(scene, 2 * A_SECOND, "One creature stands still");
    begin(scene, ACTION_BITE);
    for (int i = 0; i < A_SECOND; i++) {
        const Tick tick = scene->world.tick += INTERVAL;
        send_one(scene);
        const bool is_shown_at_once = shows_action(scene, tick);
        expect(is_shown_at_once || !shows_action(scene, tick + 1),
               "The payload of tick %u says that a creature is biting. You draw that at tick %u, "
               "but not at tick %u itself. Use the newest update that is not later than `when`.",
               tick, tick + 1, tick);
    }
}

static void part_3_what_was_lost_is_told_again(void **state) {
    Scene *scene = *state;
    play(scene, 2 * A_SECOND, "One creature stands still");
    begin(scene, ACTION_BITE);
    scene->losses = 5;
    play(scene, 3 * A_SECOND, "The creature began to bite at tick 120, and 5 payloads were lost");
}

static void part_3_a_change_of_kind_health_or_frame_alone_is_told(void **state) {
    Scene *scene = *state;
    Creature *creature = &scene->horde.creatures[0];
    play(scene, 2 * A_SECOND, "One creature stands still");
    creature->health = 1;
    scene->losses = 5;
    play(scene, 3 * A_SECOND, "The creature was wounded at tick 120, and 5 payloads were lost");
    creature->kind = 0;
    creature->life++;
    play(scene, 3 * A_SECOND,
         "At tick 300, a creature of another kind reused its id at the same position");
    begin(scene, ACTION_STAND);
    play(scene, 3 * A_SECOND, "The creature began the same action afresh at tick 480");
}

static void part_3_an_overtaken_update_does_not_undo_a_newer_one(void **state) {
    Scene *scene = *state;
    play(scene, 2 * A_SECOND, "One creature stands still");
    begin(scene, ACTION_BITE);
    scene->holds_next = true;
    play(scene, 3, "The creature began to bite, and that payload is late");
    begin(scene, ACTION_STAND);
    play(scene, A_SECOND, "The creature has stopped biting");
    deliver(scene, &scene->held);
    play(scene, 3 * A_SECOND, "At tick 189, the payload of tick 123 finally arrived");
}

static void part_3_a_payload_that_is_reported_lost_may_have_come(void **state) {
    Scene *scene = *state;
    play(scene, 2 * A_SECOND, "There is one creature");
    scene->false_losses = 5;
    scene->viewpoint = away;
    play(scene, 5, "The player has respawned far away, and the acks are lost");
    scene->viewpoint = home;
    play(scene, 3 * A_SECOND,
         "The player was away for 5 payloads that arrived, but were reported lost");
}

/* The bits that 2 s take, once there has been a second to make any loss good. */
static size_t bits_at_rest(Scene *scene, const char *story) {
    scene->losses = 2;
    play(scene, A_SECOND, story);
    scene->bits = 0;
    play(scene, 2 * A_SECOND, story);
    return scene->bits;
}

static void part_3_what_the_client_knows_is_not_told_over_and_over(void **state) {
    Scene *scene = *state;
    enum { SPARE_BITS = 320 };
    scene->viewpoint = away;
    const size_t empty = bits_at_rest(scene, "The only creature is far away");
    scene->viewpoint = home;
    const size_t in_view = bits_at_rest(scene, "One creature stands still");
    scene->viewpoint = away;
    const size_t gone = bits_at_rest(scene, "The only creature has left the view");
    expect(in_view <= empty + SPARE_BITS && gone <= empty + SPARE_BITS,
           "In 2 s, a creature that was never seen cost %zu bits, one that stood still %zu, and "
           "one that had left the view %zu. The last two may exceed the first by at most 320 bits.",
           empty, in_view, gone);
}

static void part_3_a_loss_that_is_reported_late_is_repaired_only_once(void **state) {
    Scene *scene = *state;
    const char *story = "One creature stands still, and reports come 4 payloads late";
    scene->report_delay = 4;
    play(scene, 2 * A_SECOND, story);
    const size_t usual = bits_at_rest(scene, story);
    begin(scene, ACTION_BITE);
    const size_t after_loss = bits_at_rest(scene, story);
    expect(after_loss <= usual + 320,
           "%s. A second after a change was lost, the next 2 s took %zu bits. Before that change "
           "they took %zu, and the limit is 320 bits more than that.",
           story, after_loss, usual);
}

static void part_3_a_creature_that_takes_a_used_number_does_not_slide(void **state) {
    Scene *scene = *state;
    Creature *creature = &scene->horde.creatures[0];
    play(scene, 2 * A_SECOND, "One creature stands still");
    const Tick first = scene->world.tick - BEHIND * INTERVAL + 1;
    creature->position.x += 10 * TILE;
    creature->life++;
    for (Tick tick = first; tick < first + TICKS_PER_SECOND; tick++) {
        if (tick + BEHIND * INTERVAL > scene->world.tick) {
            scene->world.tick += INTERVAL;
            send_one(scene);
        }
        scene->seen.count = 0;
        entity_cache_draw(scene->entity_cache, tick_time(tick), &scene->seen);
        const Vec drawn = scene->seen.count > 0 ? scene->seen.list[0].position : home;
        expect(int_min(vec_distance(drawn, home), vec_distance(drawn, creature->position)) <=
                   CREATURE_WIDTH,
               "At tick 123 a new creature, 10 tiles away, reused the id of an old one. At tick %u "
               "it is drawn between the two, where neither has been.",
               tick);
    }
}

static void part_3_a_loss_costs_nothing_for_creatures_that_it_did_not_hold(void **state) {
    Scene *scene = *state;
    const char *story = "All 2,000 creatures are far away";
    add_copies(scene, MAX_CREATURES);
    scene->viewpoint = away;
    play(scene, A_SECOND, story);
    scene->bits = 0;
    play(scene, 10, story);
    const size_t usual = scene->bits;
    scene->bits = 0;
    scene->losses = 10;
    play(scene, 20, story);
    expect(scene->bits <= 2 * usual + 320,
           "%s, and payloads 65530 to 3 were lost. The next took %zu bits, though no update was "
           "needed.",
           story, scene->bits);
}

static void part_3_a_creature_comes_back_after_half_an_hour(void **state) {
    Scene *scene = *state;
    play(scene, 2 * A_SECOND, "One creature stands still");
    scene->viewpoint = away;
    for (int i = 0; i < 30 * 60 * A_SECOND; i++) {
        scene->world.tick += INTERVAL;
        send_one(scene);
    }
    begin(scene, ACTION_BITE);
    scene->viewpoint = home;
    scene->right_at[0] = scene->world.tick - BEHIND * INTERVAL;
    play(scene, 3 * A_SECOND, "The player has come back to a creature after 36,000 payloads");
}

static void part_3_a_moment_long_past_draws_nothing_that_is_untrue(void **state) {
    Scene *scene = *state;
    add_copies(scene, 2);
    scene->horde.creatures[1].position.x += 10 * TILE;
    play(scene, 2 * A_SECOND, "Two creatures stand still");
    const GameTime when = tick_time(scene->world.tick);
    for (int i = 0; i < 2 * A_SECOND; i++) {
        scene->world.tick += INTERVAL;
        begin(scene, i % 2 == 0 ? ACTION_BITE : ACTION_STAND);
        send_one(scene);
    }
    scene->seen.count = 0;
    entity_cache_draw(scene->entity_cache, when, &scene->seen);
    for (uint16_t i = 0; i < scene->seen.count; i++) {
        const SeenCreature *one = &scene->seen.list[i];
        expect(one->id < 2 &&
                   vec_distance(one->position, scene->horde.creatures[one->id].position) <=
                       CREATURE_WIDTH,
               "40 payloads arrived together, all newer than the render time. Creature %u may be "
               "left out, but was drawn where it has never been.",
               one->id);
    }
}

static void part_3_a_creature_is_drawn_at_each_edge_of_the_map(void **state) {
    Scene *scene = *state;
    const Vec corners[] = {{0, 0}, {LARGE_MAP_WIDTH * TILE - TILE, LARGE_MAP_HEIGHT * TILE - TILE}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        scene->viewpoint = scene->horde.creatures[0].position = corners[i];
        play(scene, 4 * A_SECOND, "One creature stands in a corner of the map");
    }
}

static void part_3_noise_draws_no_creature_that_cannot_be(void **state) {
    Scene *scene = *state;
    Random random = random_stream(9, 0);
    for (uint16_t sequence = 1; sequence <= 20000; sequence++) {
        Payload noise = {{sequence, INTERVAL * sequence, home}, .size = 16};
        for (size_t i = 0; i < noise.size; i++) {
            noise.bytes[i] = (uint8_t)random_u32(&random);
        }
        deliver(scene, &noise);
    }
    entity_cache_draw(scene->entity_cache, tick_time(INTERVAL * 20000), &scene->seen);
    for (uint16_t i = 0; i < scene->seen.count; i++) {
        const SeenCreature *one = &scene->seen.list[i];
        expect(one->id < MAX_CREATURES && one->kind < CREATURE_KINDS && one->action < ACTION_COUNT,
               "After noise, creature %u was drawn with kind %u and action %u. Those are used as "
               "indexes, so refuse any that is out of range.",
               one->id, one->kind, one->action);
    }
}

static void part_3_a_creature_that_has_gone_leaves_no_ghost(void **state) {
    Scene *scene = *state;
    play(scene, 2 * A_SECOND, "One creature stands still");
    scene->horde.creatures[0].position = away;
    scene->horde.creatures[0].life++;
    scene->losses = 5;
    play(scene, 3 * A_SECOND,
         "A distant creature reused its id at tick 120, and 5 payloads were lost");
}

static void part_3_a_corpse_that_comes_back_into_view_does_not_die_again(void **state) {
    Scene *scene = *state;
    scene->horde.creatures[0].health = 0;
    begin(scene, ACTION_DIE);
    play(scene, 2 * A_SECOND, "One creature dies");
    scene->viewpoint = away;
    play(scene, 2 * A_SECOND, "The player has respawned far from a corpse");
    scene->viewpoint = home;
    play(scene, 3 * A_SECOND, "The player came back to a corpse at tick 240");
}

static void part_3_the_room_is_never_overflowed(void **state) {
    Scene *scene = *state;
    for (use_large_map(scene, 3); scene->room < 28; scene->room++) {
        play(scene, 1, "The room is only a few bytes");
    }
}

static void part_3_the_horde_fits_the_screen_of_a_tank_that_drives(void **state) {
    Scene *scene = *state;
    const char *story = "Among 2,000, the tank drives, and is drawn 4 tiles ahead of the viewpoint";
    use_large_map(scene, USUAL_ROOM);
    scene->lead = (Vec){4 * TILE, 0};
    for (int i = 0; i < 5 * A_SECOND; i++) {
        scene->viewpoint.x += INTERVAL * TANK_TOP_SPEED;
        play(scene, 1, story);
    }
    expect_in_place(scene, 95, story);
}

static void part_3_room_that_is_not_needed_is_not_used(void **state) {
    Scene *scene = *state;
    use_large_map(scene, 1000);
    play(scene, 4 * A_SECOND, "There are 2,000 creatures, and plenty of room");
    expect(scene->bytes / 4 <= 10000,
           "interest_manager_write used over 80 kbit. Leave out creatures that are far away, or "
           "that the client can extrapolate.");
}

static void part_4_nobody_starves(void **state) {
    Scene *scene = *state;
    const char *story = "A tank circles among 2,000 creatures, which get 100 bytes a packet";
    use_large_map(scene, SCARCE_ROOM);
    scene->patience = 6 * TICKS_PER_SECOND;
    scene->world.present = players_first(1);
    for (int i = 0; i < 14 * A_SECOND; i++) {
        scene->viewpoint = vec_add(home, vec_from_angle(angle_wrap(50 * i), 4 * TILE));
        scene->world.tanks[0] = (Tank){.position = scene->viewpoint, .health = TANK_FULL_HEALTH};
        play(scene, 1, story);
    }
    expect_in_place(scene, 50, story);
}

static void part_4_creatures_that_always_change_do_not_keep_the_turn(void **state) {
    Scene *scene = *state;
    enum { RESTLESS = 20 };
    add_copies(scene, RESTLESS + 1);
    scene->first_judged = RESTLESS;
    scene->room = 30;
    scene->patience = 6 * TICKS_PER_SECOND;
    for (int i = 0; i < 10 * A_SECOND; i++) {
        for (Creature *creature = scene->horde.creatures;
             creature < scene->horde.creatures + RESTLESS; creature++) {
            creature->action = i % 2 == 0 ? ACTION_BITE : ACTION_STAND;
            creature->since = scene->world.tick;
        }
        scene->horde.creatures[RESTLESS].health = i < 3 * A_SECOND ? CREATURE_MAX_HEALTH : 1;
        play(scene, 1,
             "20 creatures change in every snapshot, and one more is wounded at tick 180");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(part_3_a_creature_is_drawn_as_it_was_at_the_moment_asked_for),
        STORY(part_3_guesses_are_as_good_after_a_year_of_uptime),
        STORY(part_3_an_update_is_drawn_from_its_own_tick),
        STORY(part_3_what_was_lost_is_told_again),
        STORY(part_3_a_change_of_kind_health_or_frame_alone_is_told),
        STORY(part_3_an_overtaken_update_does_not_undo_a_newer_one),
        STORY(part_3_a_payload_that_is_reported_lost_may_have_come),
        STORY(part_3_what_the_client_knows_is_not_told_over_and_over),
        STORY(part_3_a_loss_that_is_reported_late_is_repaired_only_once),
        STORY(part_3_a_creature_that_takes_a_used_number_does_not_slide),
        STORY(part_3_a_loss_costs_nothing_for_creatures_that_it_did_not_hold),
        STORY(part_3_a_creature_comes_back_after_half_an_hour),
        STORY(part_3_a_moment_long_past_draws_nothing_that_is_untrue),
        STORY(part_3_a_creature_is_drawn_at_each_edge_of_the_map),
        STORY(part_3_noise_draws_no_creature_that_cannot_be),
        STORY(part_3_a_creature_that_has_gone_leaves_no_ghost),
        STORY(part_3_a_corpse_that_comes_back_into_view_does_not_die_again),
        STORY(part_3_the_room_is_never_overflowed),
        STORY(part_3_the_horde_fits_the_screen_of_a_tank_that_drives),
        STORY(part_3_room_that_is_not_needed_is_not_used),
        STORY(part_4_nobody_starves),
        STORY(part_4_creatures_that_always_change_do_not_keep_the_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
