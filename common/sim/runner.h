/* Requests to a peer, and the runner that turns them into calls on a PeerProgram. */
#ifndef SIM_RUNNER_H
#define SIM_RUNNER_H

#include "sim/peer_codec.h"

/* Bytes that someone else owns. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} Bytes;

/* Each writes a request in `buffer`, which has room for PEER_CODEC_MAX_BYTES. */
Bytes request_create(uint8_t *buffer, PeerConfig config, Micros now_us);
Bytes request_step(uint8_t *buffer, PeerInput *input);
Bytes request_destroy(uint8_t *buffer);

typedef struct Runner Runner;

/* Returns NULL if memory runs out. */
Runner *runner_create(const PeerProgram *program);

/* Destroys its peer too, if a fault ended the run before REQUEST_DESTROY. */
void runner_destroy(Runner *runner);

/* Lets go of its peer, if it has one, without calling the program. `runner` may be NULL. */
void runner_abandon(Runner *runner);

/* Carries out a request. The reply to a step is the peer's output, and that to any other request is
 * one byte. It lasts until the next call, and is empty if the request could not be carried out. */
Bytes runner_handle(Runner *runner, Bytes request);

#endif
