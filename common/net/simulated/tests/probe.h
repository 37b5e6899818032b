/* Sends numbered packets over a simulated network, and measures what comes out. */
#ifndef NET_SIMULATED_TESTS_PROBE_H
#define NET_SIMULATED_TESTS_PROBE_H

#include "net/formats/presets.h"
#include "net/simulated/network.h"
#include "testing/expect.h"

#define END_OF_TIME_US INT64_MAX

static inline Network *network_with(const LinkSpec *link, const Impairment *impairments,
                                    size_t impairment_count, uint64_t seed) {
    Layout layout = {0};
    layout_add_rule(&layout, (Scope){0}, link);
    for (size_t i = 0; i < impairment_count; i++) {
        layout_add_impairment(&layout, &impairments[i]);
    }
    Network *network = network_create(&layout, seed);
    expect(network != NULL, "out of memory");
    return network;
}

static inline LinkSpec link_of(const char *text) {
    Netem netem;
    Problem problem;
    expect(preset_or_netem(text, &netem, &problem), "%s", problem.text);
    return netem.link;
}

/* A network whose every link is as `text` says. */
static inline Network *network_of(const char *text, uint64_t seed) {
    const LinkSpec link = link_of(text);
    return network_with(&link, NULL, 0, seed);
}

/* With its headers, a probe is 1,000 bits. */
enum { PROBE_BYTES = 125 - PACKET_OVERHEAD_BYTES, PROBE_TYPE = 1 };

static inline SendResult probe_send(Network *network, NodeId from, NodeId to, uint32_t number,
                                    Micros now_us) {
    uint8_t bytes[PROBE_BYTES] = {0};
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, PROBE_TYPE, 8);
    bits_write(&writer, number, 32);
    return network_send(network, from, to, bytes, sizeof bytes, now_us);
}

static inline uint32_t probe_number(const Arrival *arrival) {
    BitReader reader = bits_reader(arrival->bytes, arrival->size);
    assert_int_equal(bits_read(&reader, 8), PROBE_TYPE);
    return bits_read(&reader, 32);
}

static inline const Arrival *next_arrival(Network *network) {
    const Arrival *arrival = network_receive(network, END_OF_TIME_US);
    expect(arrival != NULL, "nothing arrived");
    return arrival;
}

static inline void expect_probe(Network *network, uint32_t number, Micros at_us) {
    const Arrival *arrival = next_arrival(network);
    assert_int_equal(arrival->size, PROBE_BYTES);
    assert_int_equal(probe_number(arrival), number);
    assert_int_equal(arrival->at_us, at_us);
}

#endif
