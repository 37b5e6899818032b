/* A made-up client gets a snapshot every third tick, and every fifth of those is lost. */
#include "sim/live/gauges.h"

#include "netcode/protocol.h"
#include "sim/dissect.h"
#include "sim/scenario.h"
#include "testing/expect.h"

static void step(Gauges *gauges, NodeFrame *frame, const RunInfo *info, Tick tick) {
    static Dissected packet = {
        .type = PACKET_DATA, .from_server = true, .has_payload = true, .head.has_body = true};
    const Tank tank = {.health = 1, .position = {tick % 30 == 3 ? 1 : 0, 0}};
    mailbox_clear(&frame->input.inbox);
    if (tick % 3 == 0 && tick % 15 != 0) {
        packet.head.sequence = (uint16_t)(UINT16_MAX - 50 + tick / 3);
        packet.snapshot.world = (World){.tick = tick, .present = 1, .tanks = {tank}};
        dissect_send(&frame->input.inbox, info->match.server, &packet);
    }
    frame->input.now_us = SECOND + tick_time(tick);
    frame->output.readout = (Readout){.ping = {true, 80 * MILLISECOND, 0},
                                      .playout = tick_time(tick) - 120 * MILLISECOND};
    frame->output.journal.forecast_count = 1;
    frame->output.journal.forecasts[0] = (Forecast){.tick = tick + 5};
    frame->output.outbox.count = 1;
    frame->output.outbox.packets[0].size = 125 - PACKET_OVERHEAD_BYTES;
    gauges_observe(gauges, info, frame);
}

static void each_gauge_reads_what_was_made_up(void **state) {
    (void)state;
    static Gauges gauges;
    static NodeFrame frame;
    const RunInfo info = scenario_info(&(Scenario){.stage = STAGE_PREDICTION, .players = 2}, 1);
    for (Tick tick = 1; tick <= 20 * TICKS_PER_SECOND; tick++) {
        step(&gauges, &frame, &info, tick);
    }
    assert_int_equal(gauges.snapshots, 320);
    for (int32_t ago = 0; ago < GAUGE_SLICES; ago++) {
        assert_int_equal(gauges_read(&gauges, GAUGE_ROUND_TRIP, ago).thousandths, 80000);
        assert_int_equal(gauges_read(&gauges, GAUGE_LOSS, ago).thousandths, 20000);
        assert_int_in_range(gauges_read(&gauges, GAUGE_UP, ago).thousandths, 59990, 60000);
        assert_int_in_range(gauges_read(&gauges, GAUGE_CORRECTIONS, ago).thousandths, 1990, 2000);
        /* The newest snapshot is on average 1.6 ticks old. */
        assert_int_in_range(gauges_read(&gauges, GAUGE_BUFFER, ago).thousandths, 93000, 94000);
    }
}

static void a_late_payload_is_not_lost_and_a_copy_makes_up_for_none(void **state) {
    (void)state;
    static const uint16_t sequences[] = {1, 3, 2, 2, 1, 5, 3};
    static Dissected packet = {.type = PACKET_DATA, .from_server = true, .has_payload = true};
    static Gauges gauges;
    static NodeFrame frame;
    const RunInfo info = scenario_info(&(Scenario){.stage = STAGE_PREDICTION, .players = 2}, 1);
    for (size_t i = 0; i < sizeof sequences / sizeof sequences[0]; i++) {
        packet.head.sequence = sequences[i];
        dissect_send(&frame.input.inbox, info.match.server, &packet);
    }
    gauges_observe(&gauges, &info, &frame);
    assert_int_equal(gauges_mean(&gauges, GAUGE_LOSS).thousandths, 20000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gauge_reads_what_was_made_up),
        cmocka_unit_test(a_late_payload_is_not_lost_and_a_copy_makes_up_for_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
