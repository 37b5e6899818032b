/* How the referee talks to a peer's process.
 *
 * Each message is a PipeHead and then `size` bytes. The two ends are on one machine, and built
 * together, so the structs go as they lie in memory. */
#ifndef GRADER_HOST_PIPE_PROTOCOL_H
#define GRADER_HOST_PIPE_PROTOCOL_H

#include "sim/runner.h"

enum { FD_REQUESTS = 3, FD_REPLIES = 4 };

enum {
    PIPE_READY = 1,       /* the process has started, and has run no lab code yet */
    PIPE_EXCHANGE,        /* a request or a reply, as in sim/peer_codec.h */
    PIPE_CRASH,           /* a Crash */
    PIPE_BROKE,           /* a Problem that is not the lab code's */
    PIPE_SILENT_EXCHANGE, /* a request, after which nothing that lab code prints is wanted */
};

typedef struct {
    uint32_t kind;
    uint32_t size;
} PipeHead;

typedef struct {
    PipeHead head;
    uint8_t body[PEER_CODEC_MAX_BYTES];
} PipeMessage;

/* Whether the first `have` bytes of a message are all of it. */
static inline bool pipe_is_whole(const PipeMessage *message, size_t have) {
    return have >= sizeof(PipeHead) && have - sizeof(PipeHead) >= message->head.size;
}

#endif
