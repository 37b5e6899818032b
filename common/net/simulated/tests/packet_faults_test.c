/* A network that replays what another recorded. */
#include "base/hash.h"
#include "game/tick.h"
#include "net/formats/presets.h"
#include "net/simulated/network.h"

#include "testing/expect.h"

enum { PACKETS = 600 };

typedef struct {
    Hash hash; /* of each packet's number and time of arrival */
    int arrived, at_the_mean_delay;
} Arrivals;

/* Two packets of one type leave in each step. */
static Arrivals send_all(const char *words, uint64_t seed, PacketFaults *faults) {
    static Layout layout;
    layout = (Layout){0};
    Netem netem;
    Problem problem;
    assert_true(preset_or_netem(words, &netem, &problem) &&
                layout_add_rule(&layout, (Scope){0}, &netem.link));
    Network *network = network_create(&layout, seed);
    assert_non_null(network);
    network_use_faults(network, faults);
    for (int i = 0; i < PACKETS; i++) {
        const uint8_t bytes[] = {1, (uint8_t)(i >> 8), (uint8_t)i};
        network_send(network, 0, 1, bytes, sizeof bytes, i / 2 * TICK_US);
    }
    Arrivals arrivals = {HASH_START, 0, 0};
    for (const Arrival *one = NULL; (one = network_receive(network, 100 * SECOND)) != NULL;) {
        const int number = one->bytes[1] << 8 | one->bytes[2];
        arrivals.hash =
            hash_number(hash_number(arrivals.hash, (uint64_t)number), (uint64_t)one->at_us);
        arrivals.arrived++;
        arrivals.at_the_mean_delay += one->at_us == number / 2 * TICK_US + netem.link.delay_us;
    }
    network_destroy(network);
    return arrivals;
}

static void a_replay_of_every_fault_is_exact_on_any_seed(void **state) {
    (void)state;
    static const char *const networks[] = {"delay 60ms 45ms loss 20% duplicate 20%",
                                           "delay 30ms 10ms reorder 10%",
                                           "delay 30ms 20ms loss 5% duplicate 5% rate 64kbit"};
    for (size_t i = 0; i < sizeof networks / sizeof networks[0]; i++) {
        PacketFaults faults = {0};
        const Hash recorded = send_all(networks[i], 1, &faults).hash;
        assert_true(recorded == send_all(networks[i], 1, NULL).hash);
        assert_true(recorded != send_all(networks[i], 2, NULL).hash);
        faults.is_replayed = true;
        assert_true(recorded == send_all(networks[i], 2, &faults).hash);
        packet_faults_free(&faults);
    }
}

static void a_packet_that_is_not_listed_takes_the_mean_delay(void **state) {
    (void)state;
    PacketFaults faults = {.is_replayed = true};
    packet_faults_add(&faults, (PacketFault){{TICK_US, 0, 1, 1, 1}, PACKET_LOST, 0});
    const Arrivals arrivals = send_all("delay 60ms 45ms loss 20% duplicate 20%", 1, &faults);
    assert_int_equal(arrivals.arrived, PACKETS - 1);
    assert_int_equal(arrivals.at_the_mean_delay, PACKETS - 1);
    packet_faults_free(&faults);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_of_every_fault_is_exact_on_any_seed),
        cmocka_unit_test(a_packet_that_is_not_listed_takes_the_mean_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
