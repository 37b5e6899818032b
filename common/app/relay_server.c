#include "app/relay_server.h"

#include "app/interrupt.h"
#include "net/udp/clock.h"
#include "net/udp/udp.h"

#include <stdio.h>

#define LONGEST_WAIT_US (100 * MILLISECOND)

static void forward(Relay *relay, Udp *udp, Micros stay_us) {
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

bool relay_server_run(uint16_t port, Micros stay_us, RelayCounts *counts, Problem *problem) {
    Udp *udp = udp_open(port, problem);
    if (udp == NULL) {
        return false;
    }
    Relay *relay = relay_create();
    if (relay == NULL) {
        udp_close(udp);
        return problem_set(problem, "out of memory");
    }
    interrupt_catch();
    fprintf(stderr,
            "Anyone on this machine's networks can get a room with:\n  netlab play --host "
            "--relay %s:%u\n",
            udp_own_address().text, udp_port(udp));
    forward(relay, udp, stay_us);
    *counts = relay_counts(relay);
    relay_destroy(relay);
    udp_close(udp);
    return true;
}
