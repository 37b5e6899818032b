/* netlab relay */
#include "grader/output/json.h"
#include "grader/sdl/interrupt.h"
#include "grader/sdl/runs.h"
#include "net/udp/clock.h"
#include "net/udp/relay.h"
#include "net/udp/udp.h"

#include <inttypes.h>

#define LONGEST_WAIT_US (100 * MILLISECOND)

static void work(Relay *relay, Udp *udp, Micros stay_us) {
    const Micros start_us = clock_now_us();
    Datagram in;
    Datagram out;
    while (!interrupt_has_come() && (stay_us == 0 || clock_now_us() - start_us < stay_us)) {
        if (!udp_receive(udp, &in)) {
            udp_wait(udp, LONGEST_WAIT_US);
        } else if (relay_handle(relay, &in, clock_now_us() - start_us, &out)) {
            udp_send(udp, &out);
        }
    }
}

static Outcome report(RelayCounts counts, const Options *options, Problem *problem) {
    if (options_have(options, OPTION_JSON)) {
        return json_print(json_pack("{si sI sI sI}", "format", JSON_FORMAT, "rooms",
                                    (json_int_t)counts.rooms_made, "carried",
                                    (json_int_t)counts.carried, "over_rate",
                                    (json_int_t)counts.over_rate),
                          OUTCOME_SUCCESS, problem);
    }
    printf("Rooms made: %" PRId64 ". Packets carried: %" PRId64
           ". Dropped as over the rate: %" PRId64 ".\n",
           counts.rooms_made, counts.carried, counts.over_rate);
    return OUTCOME_SUCCESS;
}

Outcome run_relay(const Home *home, const Options *options, Problem *problem) {
    (void)home;
    Udp *udp = udp_open(options_have(options, OPTION_PORT) ? (uint16_t)options->numbers[OPTION_PORT]
                                                           : RELAY_USUAL_PORT,
                        problem);
    if (udp == NULL) {
        return OUTCOME_BAD_INPUT;
    }
    Relay *relay = relay_create();
    Outcome outcome = OUTCOME_BROKE;
    if (relay != NULL) {
        interrupt_catch();
        fprintf(stderr,
                "Anyone on this machine's networks can get a room with:\n  netlab play --host "
                "--relay %s:%u\n",
                udp_own_address().text, udp_port(udp));
        work(relay, udp, options->numbers[OPTION_STAY]);
        outcome = report(relay_counts(relay), options, problem);
    } else {
        problem_set(problem, "out of memory");
    }
    relay_destroy(relay);
    udp_close(udp);
    return outcome;
}
