/* bench-pipes: the ceiling for a process per peer. Each step writes to five idle processes, and
 * then reads each one's echo, as the referee does. Prints the steps and the seconds that passed. */
#include "grader/os/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PEERS = 5, STEPS = 36000, MESSAGE_BYTES = 256 };

typedef struct {
    int requests[2], replies[2];
} Peer;

static bool pass(int from, int to) {
    uint8_t message[MESSAGE_BYTES] = {0};
    return (from < 0 || read(from, message, sizeof message) == sizeof message) &&
           (to < 0 || write(to, message, sizeof message) == sizeof message);
}

static bool start(Peer *peer) {
    const pid_t pid = pipe(peer->requests) == 0 && pipe(peer->replies) == 0 ? fork() : -1;
    if (pid == 0) {
        close(peer->requests[1]);
        while (pass(peer->requests[0], peer->replies[1])) {
        }
        _exit(EXIT_SUCCESS);
    }
    return pid > 0;
}

static bool step(const Peer peers[PEERS]) {
    bool is_well = true;
    for (size_t i = 0; i < PEERS; i++) {
        is_well = is_well && pass(-1, peers[i].requests[1]);
    }
    for (size_t i = 0; i < PEERS; i++) {
        is_well = is_well && pass(peers[i].replies[0], -1);
    }
    return is_well;
}

int main(void) {
    Peer peers[PEERS];
    bool is_well = true;
    for (size_t i = 0; i < PEERS; i++) {
        is_well = is_well && start(&peers[i]);
    }
    const Micros start_us = wall_clock_us();
    for (int i = 0; is_well && i < STEPS; i++) {
        is_well = step(peers);
    }
    if (!is_well) {
        perror("bench-pipes");
        return EXIT_FAILURE;
    }
    printf("%d %f\n", STEPS, (double)(wall_clock_us() - start_us) / SECOND);
    return EXIT_SUCCESS;
}
