/* Whole matches between toy peers. */
#include "sim/tests/toy.h"

#include <string.h>

static const Scenario rough = {
    .players = 2, .duration_us = SECOND, .network = "delay 40ms 20ms loss 10%"};

typedef struct {
    int64_t steps[2], heard[2];
} Watcher;

static void watch(void *context, const Frame *frame) {
    Watcher *watcher = context;
    FOR_EACH_NODE (node, frame->stepped) {
        watcher->steps[node]++;
        watcher->heard[node] = frame->nodes[node].output.peer_status.playout;
    }
}

static Watcher watched(const Scenario *scenario) {
    Watcher watcher = {0};
    toy_match((RunPlan){.scenario = scenario, .watch = watch, .watcher = &watcher});
    return watcher;
}

static void a_seed_decides_the_trace_hash(void **state) {
    (void)state;
    const Hash first = toy_match((RunPlan){.scenario = &rough, .seed = 1});
    assert_int_equal(toy_match((RunPlan){.scenario = &rough, .seed = 1}), first);
    assert_int_not_equal(toy_match((RunPlan){.scenario = &rough, .seed = 2}), first);
}

static void a_packet_comes_in_the_first_step_after_its_delay(void **state) {
    (void)state;
    const Watcher watcher =
        watched(&(Scenario){.players = 2, .duration_us = SECOND, .network = "delay 40ms"});
    assert_int_equal(watcher.steps[0], 60);
    assert_int_equal(watcher.heard[0], 60 - 3);
}

static void packets_wait_for_a_peer_that_is_paused(void **state) {
    (void)state;
    const Watcher watcher =
        watched(&(Scenario){.players = 2,
                            .duration_us = SECOND,
                            .node_configs[1].pause = {10 * TICK_US, 20 * TICK_US}});
    assert_int_equal(watcher.steps[1], 40);
    assert_int_equal(watcher.heard[1], 59);
    assert_int_equal(watcher.heard[0], 39);
}

static void a_peer_that_restarts_remembers_nothing(void **state) {
    (void)state;
    const Watcher watcher = watched(
        &(Scenario){.players = 2,
                    .duration_us = SECOND,
                    .node_configs[1] = {.stop_us = 30 * TICK_US, .restart_us = 50 * TICK_US}});
    assert_int_equal(watcher.steps[1], 40);
    assert_int_equal(watcher.heard[1], 10);
}

static void expect_blamed(const PeerProgram *program, const char *words) {
    Hash hash = 0;
    Fault fault;
    assert_false(toy_run((RunPlan){.scenario = &rough}, program, &hash, &fault));
    assert_int_equal(fault.kind, FAULT_OF_PEER);
    assert_int_equal(fault.node, 1);
    expect(strstr(fault.what.text, words) != NULL, "the fault says \"%.900s\"", fault.what.text);
}

static void *fail_to_create(const PeerConfig *config, Micros now_us) {
    (void)config;
    (void)now_us;
    return NULL;
}

static void flood(void *peer, const PeerInput *input, PeerOutput *output) {
    for (int i = 0; i <= MAILBOX_PACKETS; i++) {
        toy_step(peer, input, output);
    }
}

static void a_peer_that_cannot_start_or_floods_is_blamed(void **state) {
    (void)state;
    expect_blamed(&(PeerProgram){fail_to_create, toy_step, free}, "could not start");
    expect_blamed(&(PeerProgram){toy_create, flood, free}, "flooded the network");
}

static void a_bad_network_is_no_fault_of_a_peer(void **state) {
    (void)state;
    const Scenario scenario = {.players = 2, .duration_us = SECOND, .network = "pigeons"};
    Hash hash = 0;
    Fault fault;
    assert_false(toy_run((RunPlan){.scenario = &scenario}, &toy_program, &hash, &fault));
    assert_int_equal(fault.kind, FAULT_OF_MACHINE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_decides_the_trace_hash),
        cmocka_unit_test(a_packet_comes_in_the_first_step_after_its_delay),
        cmocka_unit_test(packets_wait_for_a_peer_that_is_paused),
        cmocka_unit_test(a_peer_that_restarts_remembers_nothing),
        cmocka_unit_test(a_peer_that_cannot_start_or_floods_is_blamed),
        cmocka_unit_test(a_bad_network_is_no_fault_of_a_peer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
