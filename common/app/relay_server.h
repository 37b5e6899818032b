/* Runs a relay on a UDP port. */
#ifndef APP_RELAY_SERVER_H
#define APP_RELAY_SERVER_H

#include "base/problem.h"
#include "net/udp/relay.h"

/* Says on standard error how to reach it, and then runs until Ctrl-C, or for `stay_us` if that is
 * not 0. Port 0 is any free one. */
bool relay_server_run(uint16_t port, Micros stay_us, RelayCounts *counts, Problem *problem);

#endif
