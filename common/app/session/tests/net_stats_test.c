/* A made-up client gets a snapshot every third tick, and every fifth of those is lost. */
#include "app/session/net_stats.h"

#include "netcode/protocol.h"
#include "sim/dissect.h"
#include "sim/scenario.h"
#include "testing/expect.h"

static void step(NetStats *net_stats, NodeFrame *frame, const RunInfo *info, Tick tick) {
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
    frame->output.peer_status = (PeerStatus){.ping = {true, 80 * MILLISECOND, 0},
                                             .playout = tick_time(tick) - 120 * MILLISECOND};
    frame->output.journal.predicted_state_count = 1;
    frame->output.journal.predicted_states[0] = (PredictedState){.tick = tick + 5};
    frame->output.outbox.count = 1;
    frame->output.outbox.packets[0].size = 125 - PACKET_OVERHEAD_BYTES;
    net_stats_observe(net_stats, info, frame);
}

static void each_net_stat_reads_what_was_made_up(void **state) {
    (void)state;
    static NetStats net_stats;
    static NodeFrame frame;
    const RunInfo info = scenario_info(&(Scenario){.stage = STAGE_PREDICTION, .players = 2}, 1);
    for (Tick tick = 1; tick <= 20 * TICKS_PER_SECOND; tick++) {
        step(&net_stats, &frame, &info, tick);
    }
    assert_int_equal(net_stats.snapshots, 320);
    for (int32_t ago = 0; ago < NET_STAT_SLICES; ago++) {
        assert_int_equal(net_stats_read(&net_stats, NET_STAT_ROUND_TRIP, ago).thousandths, 80000);
        assert_int_equal(net_stats_read(&net_stats, NET_STAT_LOSS, ago).thousandths, 20000);
        assert_int_in_range(net_stats_read(&net_stats, NET_STAT_UP, ago).thousandths, 59990, 60000);
        assert_int_in_range(net_stats_read(&net_stats, NET_STAT_CORRECTIONS, ago).thousandths, 1990,
                            2000);
        /* The newest snapshot is on average 1.6 ticks old. */
        assert_int_in_range(net_stats_read(&net_stats, NET_STAT_BUFFER, ago).thousandths, 93000,
                            94000);
    }
}

static void a_late_payload_is_not_lost_and_a_copy_makes_up_for_none(void **state) {
    (void)state;
    static const uint16_t sequences[] = {1, 3, 2, 2, 1, 5, 3};
    static Dissected packet = {.type = PACKET_DATA, .from_server = true, .has_payload = true};
    static NetStats net_stats;
    static NodeFrame frame;
    const RunInfo info = scenario_info(&(Scenario){.stage = STAGE_PREDICTION, .players = 2}, 1);
    for (size_t i = 0; i < sizeof sequences / sizeof sequences[0]; i++) {
        packet.head.sequence = sequences[i];
        dissect_send(&frame.input.inbox, info.match.server, &packet);
    }
    net_stats_observe(&net_stats, &info, &frame);
    assert_int_equal(net_stats_mean(&net_stats, NET_STAT_LOSS).thousandths, 20000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_net_stat_reads_what_was_made_up),
        cmocka_unit_test(a_late_payload_is_not_lost_and_a_copy_makes_up_for_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
