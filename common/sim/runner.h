/* A runner holds one peer, and its own copy of that peer's input and output. It is driven by typed
 * calls within a process, and by requests in bytes at the far end of a pipe. */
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

/* Reads the reply to a step. Returns false if it is not a whole output. */
bool reply_read(Bytes reply, PeerOutput *output);

typedef struct Runner Runner;

/* Returns NULL if memory runs out. */
Runner *runner_create(const PeerProgram *program);

/* Destroys its peer too, if a fault ended the run before REQUEST_DESTROY. */
void runner_destroy(Runner *runner);

/* Lets go of its peer, if it has one, without calling the program. `runner` may be NULL. */
void runner_abandon(Runner *runner);

/* Creates the peer. Returns false if it could not start. */
bool runner_start(Runner *runner, const PeerConfig *config, Micros now_us);
void runner_stop(Runner *runner);

/* Steps a peer that has started. Returns false if `input` is not valid. */
bool runner_step(Runner *runner, const PeerInput *input);

/* The output of the last step, exactly as the peer left it: it has not been validated. */
const PeerOutput *runner_output(const Runner *runner);

/* That output as bytes, which last until the next call. They are empty if it is not valid. */
Bytes runner_reply(Runner *runner);

/* Carries out a request. The reply to a step is the peer's output, and that to any other request is
 * one byte. It lasts until the next call, and is empty if the request could not be carried out. */
Bytes runner_handle(Runner *runner, Bytes request);

#endif
