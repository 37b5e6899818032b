/* bench-star RATE SECONDS: the simulated network alone. Four clients each send RATE packets a
 * second to a server, which echoes them. Prints the packets that arrived, and the CPU seconds.
 * star_ns3.cc is its twin. */
#include "sim/scenario.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CLIENTS = 4, PAYLOAD_BYTES = 100 };

static uint64_t deliver(Network *network, Micros until_us) {
    static const uint8_t payload[PAYLOAD_BYTES];
    uint64_t arrived = 0;
    for (const Arrival *arrival; (arrival = network_receive(network, until_us)) != NULL;
         arrived++) {
        if (arrival->to == SERVER_NODE) {
            network_send(network, SERVER_NODE, arrival->from, payload, sizeof payload,
                         arrival->at_us);
        }
    }
    return arrived;
}

static uint64_t play(Network *network, Micros interval_us, Micros duration_us) {
    static const uint8_t payload[PAYLOAD_BYTES];
    uint64_t arrived = 0;
    for (Micros now_us = 0; now_us < duration_us; now_us += interval_us) {
        arrived += deliver(network, now_us);
        for (NodeId client = 0; client < CLIENTS; client++) {
            network_send(network, client, SERVER_NODE, payload, sizeof payload, now_us);
        }
    }
    return arrived;
}

int main(int argc, char **argv) {
    const int64_t rate = argc == 3 ? strtoll(argv[1], NULL, 10) : 0;
    if (rate <= 0 || rate > SECOND) {
        fprintf(stderr, "Usage: bench-star RATE SECONDS\n");
        return EXIT_FAILURE;
    }
    const Scenario star = {
        .stage = STAGE_CLIENT_SERVER, .players = CLIENTS, .network = "delay 20ms rate 10mbit"};
    Problem problem;
    Network *network = scenario_network(&star, 1, &problem);
    if (network == NULL) {
        fprintf(stderr, "bench-star: %s\n", problem.text);
        return EXIT_FAILURE;
    }
    const clock_t start = clock();
    const uint64_t arrived = play(network, SECOND / rate, strtoll(argv[2], NULL, 10) * SECOND);
    printf("%" PRIu64 " %f\n", arrived, (double)(clock() - start) / CLOCKS_PER_SEC);
    network_destroy(network);
    return EXIT_SUCCESS;
}
