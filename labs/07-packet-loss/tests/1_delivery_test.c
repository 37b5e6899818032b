/* Unit tests for parts 1 and 2 of lab 7. Your payloads are numbered from 65534, so they soon wrap.
 */
#include "netcode/reliability.h"

#include "base/integers.h"
#include "testing/example.h"

enum { FIRST_SEQUENCE = 65534, LAP = 1 << 16 };

typedef enum { UNREPORTED, DELIVERED, LOST } Outcome;

typedef struct {
    Delivery *delivery;
    PendingInputs *pending_inputs;
    Micros now_us;
    int sent;
    Outcome outcomes[LAP]; /* in the order of sending, for the last lap of the numbers */
    Acks theirs;           /* what the other end has had */
} Scene;

static int set_up(void **state) {
    Scene *scene = calloc(1, sizeof *scene);
    expect(scene != NULL, "There is no memory for the test.");
    *state = scene;
    scene->delivery = delivery_create(FIRST_SEQUENCE);
    scene->pending_inputs = pending_inputs_create();
    scene->now_us = 900000 * SECOND;
    return scene->delivery != NULL && scene->pending_inputs != NULL ? 0 : -1;
}

static int tear_down(void **state) {
    Scene *scene = *state;
    delivery_destroy(scene->delivery);
    pending_inputs_destroy(scene->pending_inputs);
    free(scene);
    return 0;
}

static void expect_received(Scene *scene, uint16_t sequence, bool is_new, const char *story) {
    expect(delivery_receive(scene->delivery, sequence) == is_new,
           "%s. delivery_receive should return %s for payload %u.", story,
           is_new ? "true" : "false", sequence);
}

static void expect_acks(const Scene *scene, uint16_t newest, uint32_t before, const char *story) {
    const Acks acks = delivery_acks(scene->delivery);
    expect(acks.any && acks.newest == newest && acks.before == before,
           "%s. delivery_acks gave `any` %d, `newest` %u and `before` 0x%x. They should be 1, %u "
           "and 0x%x.",
           story, acks.any, acks.newest, acks.before, newest, before);
}

static uint16_t send_one(Scene *scene) {
    scene->outcomes[scene->sent % LAP] = UNREPORTED;
    const uint16_t wanted = (uint16_t)(FIRST_SEQUENCE + scene->sent++);
    const uint16_t sequence = delivery_send(scene->delivery, scene->now_us);
    expect(sequence == wanted, "delivery_send returned %u, and the next number is %u.", sequence,
           wanted);
    return sequence;
}

static void take_reports_after(Scene *scene, Micros wait_us) {
    scene->now_us += wait_us;
    Report report = {0};
    while (delivery_report(scene->delivery, scene->now_us, &report)) {
        const uint16_t index = (uint16_t)(report.sequence - FIRST_SEQUENCE);
        expect(index < scene->sent, "delivery_report told of payload %u, which was never sent.",
               report.sequence);
        expect(scene->outcomes[index] == UNREPORTED, "delivery_report told of payload %u twice.",
               report.sequence);
        scene->outcomes[index] = report.delivered ? DELIVERED : LOST;
    }
}

static void process_acks(Scene *scene, Acks acks) {
    delivery_process_acks(scene->delivery, acks);
    take_reports_after(scene, 0);
}

/* Sends a payload. A tick later, if it got through, its ack comes. */
static void round_trip(Scene *scene, bool gets_through) {
    const uint16_t sequence = send_one(scene);
    take_reports_after(scene, TICK_US);
    if (gets_through) {
        const Acks old = scene->theirs;
        const uint16_t ahead = (uint16_t)(sequence - old.newest);
        scene->theirs = (Acks){true, sequence, old.any ? (old.before << 1 | 1) << (ahead - 1) : 0};
        process_acks(scene, scene->theirs);
    }
}

static void expect_outcome(const Scene *scene, int index, Outcome wanted, const char *story) {
    static const char *const words[] = {"not reported", "reported delivered", "reported lost"};
    index %= LAP;
    expect(scene->outcomes[index] == wanted, "%s. Payload %u is %s, and should be %s.", story,
           (uint16_t)(FIRST_SEQUENCE + index), words[scene->outcomes[index]], words[wanted]);
}

static void add_commands(Scene *scene, Tick first, Tick last) {
    for (Tick tick = first; tick <= last; tick++) {
        pending_inputs_add(scene->pending_inputs,
                           &(StampedCommand){.tick = tick, .command.aim = (Angle)tick});
    }
}

static void expect_batch(const Scene *scene, Tick confirmed, Tick first, unsigned count,
                         const char *story) {
    CommandBatch batch = {.count = MAX_BATCH};
    pending_inputs_fill(scene->pending_inputs, confirmed, &batch);
    expect(batch.count == count,
           "%s, and the server has up to %u. pending_inputs_fill gave %u commands, and should give "
           "%u.",
           story, confirmed, batch.count, count);
    for (Tick i = 0; i < count; i++) {
        expect(batch.list[i].tick == first + i && batch.list[i].command.aim == first + i,
               "%s. Entry %u of the batch should be the command that was added for tick %u.", story,
               i, first + i);
    }
}

static void part_1_acks_tell_what_has_come_across_the_wrap(void **state) {
    Scene *scene = *state;
    expect(!delivery_acks(scene->delivery).any, "Nothing has come, so `any` should be false.");
    expect_received(scene, 65534, true, "The first payload can have any number");
    expect_acks(scene, 65534, 0, "Only payload 65534 has come");
    expect_received(scene, 1, true, "Payload 1 is three after 65534");
    expect_received(scene, 0, true, "Payload 0 was overtaken by 1");
    expect_acks(scene, 1, 0x5, "Payloads 65534, 1 and 0 came");
    expect_received(scene, 1, false, "The newest payload came again");
    expect_received(scene, 65534, false, "An older payload came again");
}

static void part_1_the_acks_reach_32_back_and_no_further(void **state) {
    Scene *scene = *state;
    expect_received(scene, 100, true, "Nothing has come before");
    expect_received(scene, 67, false, "It is 33 behind the newest");
    expect_received(scene, 68, true, "It is 32 behind the newest");
    expect_acks(scene, 100, 0x80000000, "Payloads 100 and 68 were taken");
    expect_received(scene, 132, true, "It is 32 ahead of the newest");
    expect_acks(scene, 132, 0x80000000, "Payload 132 came after 100");
    expect_received(scene, 165, true, "It is 33 ahead of the newest");
    expect_acks(scene, 165, 0, "Payload 165 came after 132");
}

static void part_1_an_ack_is_reported_at_once_and_silence_by_the_deadline(void **state) {
    Scene *scene = *state;
    for (int i = 0; i <= ACK_BITS + 1; i++) {
        send_one(scene);
    }
    const char *story = "An ack named payload 31, and with bit 31 payload 65535";
    process_acks(scene, (Acks){true, 31, 0x80000000});
    expect_outcome(scene, 33, DELIVERED, story);
    expect_outcome(scene, 1, DELIVERED, story);
    process_acks(scene, (Acks){true, 31, 0x80000000});
    take_reports_after(scene, REPORT_DEADLINE_US);
    expect_outcome(scene, 0, LOST, "No ack has come for it in 2 s");
    expect_outcome(scene, 32, LOST, "No ack has come for it in 2 s");
}

static void part_1_overtaken_is_not_lost_but_left_far_behind_is(void **state) {
    Scene *scene = *state;
    send_one(scene);
    take_reports_after(scene, TICK_US);
    round_trip(scene, true);
    take_reports_after(scene, TICK_US);
    scene->theirs.before = 1;
    process_acks(scene, scene->theirs);
    expect_outcome(scene, 0, DELIVERED, "Its ack came a tick after that of the next payload");

    for (int i = 0; i <= 90; i++) {
        round_trip(scene, i > 0);
    }
    expect_outcome(scene, 2, LOST, "The 90 payloads after it were acknowledged, over 1.5 s");
}

static void part_1_an_ack_for_another_payload_delivers_nothing(void **state) {
    Scene *scene = *state;
    for (int i = 0; i < PAYLOADS_IN_FLIGHT; i++) {
        round_trip(scene, true);
    }
    const uint16_t sequence = send_one(scene);
    process_acks(scene, (Acks){false, sequence, 0});
    process_acks(scene, (Acks){true, (uint16_t)(sequence - PAYLOADS_IN_FLIGHT), 0});
    process_acks(scene, (Acks){true, (uint16_t)(sequence + PAYLOADS_IN_FLIGHT), 0});
    take_reports_after(scene, REPORT_DEADLINE_US);
    expect_outcome(scene, PAYLOADS_IN_FLIGHT, LOST,
                   "In 2 s came only acks with `any` false, for 256 earlier, and for 256 later");
}

static void part_1_a_payload_can_be_overtaken_by_90_ms(void **state) {
    Scene *scene = *state;
    for (int i = 0; i <= 5; i++) {
        take_reports_after(scene, 18 * MILLISECOND);
        send_one(scene);
    }
    take_reports_after(scene, 50 * MILLISECOND);
    process_acks(scene, (Acks){true, 3, 0x0F});
    process_acks(scene, (Acks){true, 3, 0x1F});
    expect_outcome(scene, 0, DELIVERED,
                   "Its ack came just after those of five payloads that left up to 90 ms later");
}

static void part_1_an_older_ack_still_counts(void **state) {
    Scene *scene = *state;
    send_one(scene);
    send_one(scene);
    process_acks(scene, (Acks){true, 65535, 0});
    process_acks(scene, (Acks){true, 65534, 0});
    expect_outcome(scene, 0, DELIVERED, "The acks for 65535 and 65534 came, in that order");
}

static void part_1_a_late_ack_makes_no_second_report(void **state) {
    Scene *scene = *state;
    send_one(scene);
    take_reports_after(scene, REPORT_DEADLINE_US);
    process_acks(scene, (Acks){true, FIRST_SEQUENCE, 0});
    expect_outcome(scene, 0, LOST, "Its ack came after it had been reported lost");
}

static void part_1_every_payload_of_a_full_ring_is_reported(void **state) {
    Scene *scene = *state;
    for (int i = 0; i < PAYLOADS_IN_FLIGHT - 1; i++) {
        send_one(scene);
        take_reports_after(scene, MILLISECOND);
    }
    process_acks(scene, (Acks){true, FIRST_SEQUENCE, 0});
    take_reports_after(scene, REPORT_DEADLINE_US);
    for (int i = 0; i < PAYLOADS_IN_FLIGHT - 1; i++) {
        expect_outcome(scene, i, i == 0 ? DELIVERED : LOST,
                       "255 payloads were in flight, and only the first was acknowledged");
    }
}

static void part_1_a_second_lap_of_the_numbers_is_like_the_first(void **state) {
    Scene *scene = *state;
    const char *story = "Payloads have gone both ways for a long time, and one in seven is lost";
    for (int i = 0; i < LAP + 1000; i++) {
        round_trip(scene, i % 7 != 0);
        if (i % 7 != 0) {
            expect_outcome(scene, i, DELIVERED, story);
            expect_received(scene, (uint16_t)(FIRST_SEQUENCE + i), true, story);
            expect_acks(scene, scene->theirs.newest, scene->theirs.before, story);
        }
        if (i >= 140 && i % 7 == 0) {
            expect_outcome(scene, i - 140, LOST, story);
        }
    }
}

static void part_2_loss_asks_for_more_lead(void **state) {
    Scene *scene = *state;
    for (int i = 0; i < 300; i++) {
        round_trip(scene, true);
    }
    unsigned lead = delivery_extra_lead(scene->delivery);
    expect(lead == 0, "Nothing has been lost. delivery_extra_lead gave %u, and should give 0.",
           lead);
    for (int i = 0; i < 600; i++) {
        round_trip(scene, i % 3 == 0);
    }
    lead = delivery_extra_lead(scene->delivery);
    expect(lead >= 1 && lead <= MAX_EXTRA_LEAD,
           "Two payloads in three were lost for 10 s. delivery_extra_lead gave %u, and should give "
           "from 1 to 7.",
           lead);
}

static void part_2_the_lead_follows_the_recent_loss(void **state) {
    Scene *scene = *state;
    for (int i = 0; i < 60000; i++) {
        round_trip(scene, true);
    }
    for (int i = 0; i < 240; i++) {
        round_trip(scene, i % 2 == 0);
    }
    unsigned lead = delivery_extra_lead(scene->delivery);
    expect(lead >= 2 && lead <= MAX_EXTRA_LEAD,
           "After 1,000 s with no loss, every other payload was lost for 4 s. delivery_extra_lead "
           "gave %u, and should give from 2 to 7.",
           lead);
    for (int i = 0; i < 30 * TICKS_PER_SECOND; i++) {
        round_trip(scene, true);
    }
    lead = delivery_extra_lead(scene->delivery);
    expect(lead == 0, "The last loss was 30 s ago. delivery_extra_lead gave %u, and should give 0.",
           lead);
}

static void part_2_a_little_loss_asks_for_little_lead(void **state) {
    Scene *scene = *state;
    for (int i = 1; i < 3000; i++) {
        round_trip(scene, i % 50 != 0);
    }
    const unsigned lead = delivery_extra_lead(scene->delivery);
    expect(lead <= 4,
           "One payload in 50 is lost. delivery_extra_lead gave %u, and may give at most 4.", lead);
}

static void part_2_the_lead_has_a_limit_when_everything_is_lost(void **state) {
    Scene *scene = *state;
    for (int i = 0; i < 600; i++) {
        round_trip(scene, false);
    }
    const unsigned lead = delivery_extra_lead(scene->delivery);
    expect(lead <= MAX_EXTRA_LEAD,
           "Nothing got through for 10 s. delivery_extra_lead gave %u, and may give at most 7.",
           lead);
}

static void part_2_each_command_is_repeated_as_it_was_added(void **state) {
    Scene *scene = *state;
    const Tick first = 40000000;
    const StampedCommand added[] = {
        {first, {.fire = true, .aim = 7}, {tick_time(first - 20) + 5, first - 21, first - 18}},
        {.tick = first + 1},
        {first + 2, {.fire = true, .weapon = 2}, {tick_time(first - 9), first - 9, first - 6}},
        {.tick = first + 3,
         .command = {.drive = -4, .turn = 3, .ready = true, .team = 1, .map = 2}},
    };
    for (size_t i = 0; i < COUNT_OF(added); i++) {
        pending_inputs_add(scene->pending_inputs, &added[i]);
    }
    CommandBatch batch = {0};
    pending_inputs_fill(scene->pending_inputs, first - 1, &batch);
    expect(batch.count == COUNT_OF(added),
           "Four commands were added, and one is all zeros. pending_inputs_fill gave %u.",
           batch.count);
    for (size_t i = 0; i < COUNT_OF(added); i++) {
        const StampedCommand *got = &batch.list[i];
        const ViewTime seen = added[i].view_time;
        expect(got->tick == added[i].tick && command_equal(got->command, added[i].command),
               "Entry %zu of the batch should have the tick and the keys that were added.", i);
        expect(!got->command.fire ||
                   (got->view_time.when == seen.when && got->view_time.from == seen.from &&
                    got->view_time.to == seen.to),
               "Entry %zu of the batch fires, and should have the view time that was added.", i);
    }
}

static void part_2_a_batch_repeats_what_the_server_may_lack(void **state) {
    Scene *scene = *state;
    expect_batch(scene, 0, 0, 0, "No command has been added");
    add_commands(scene, 101, 105);
    expect_batch(scene, 0, 101, 5, "Ticks 101 to 105 were added");
    expect_batch(scene, 102, 103, 3, "Ticks 101 to 105 were added");
    expect_batch(scene, 105, 0, 0, "Ticks 101 to 105 were added");
    expect_batch(scene, UINT32_MAX, 0, 0, "Ticks 101 to 105 were added");
}

static void part_2_a_batch_is_at_most_24_long_and_has_no_gap(void **state) {
    Scene *scene = *state;
    add_commands(scene, 1, 100);
    expect_batch(scene, 10, 77, MAX_PENDING_INPUTS, "Ticks 1 to 100 were added");
    add_commands(scene, 102, 104);
    expect_batch(scene, 10, 102, 3, "Tick 101 was left out before 102 to 104");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(part_1_acks_tell_what_has_come_across_the_wrap),
        STORY(part_1_the_acks_reach_32_back_and_no_further),
        STORY(part_1_an_ack_is_reported_at_once_and_silence_by_the_deadline),
        STORY(part_1_overtaken_is_not_lost_but_left_far_behind_is),
        STORY(part_1_an_ack_for_another_payload_delivers_nothing),
        STORY(part_1_a_payload_can_be_overtaken_by_90_ms),
        STORY(part_1_an_older_ack_still_counts),
        STORY(part_1_a_late_ack_makes_no_second_report),
        STORY(part_1_every_payload_of_a_full_ring_is_reported),
        STORY(part_1_a_second_lap_of_the_numbers_is_like_the_first),
        STORY(part_2_loss_asks_for_more_lead),
        STORY(part_2_the_lead_follows_the_recent_loss),
        STORY(part_2_a_little_loss_asks_for_little_lead),
        STORY(part_2_the_lead_has_a_limit_when_everything_is_lost),
        STORY(part_2_each_command_is_repeated_as_it_was_added),
        STORY(part_2_a_batch_repeats_what_the_server_may_lack),
        STORY(part_2_a_batch_is_at_most_24_long_and_has_no_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
