/* The requests of several peers, or their replies, as the body of one PIPE_BATCH message. */
#ifndef GRADER_HOST_PIPE_BATCH_H
#define GRADER_HOST_PIPE_BATCH_H

#include "sim/frame.h"

/* All zeros is empty. */
typedef struct {
    size_t size;
    uint8_t bytes[PEER_CODEC_MAX_BYTES];
} PipeBatch;

/* Appends one node's request or reply. Returns false if it does not fit. */
bool pipe_batch_add(PipeBatch *batch, NodeId node, Bytes entry);

/* Takes the first entry off `rest`. Returns false if there is none, or it is malformed. */
bool pipe_batch_take(Bytes *rest, NodeId *node, Bytes *entry);

#endif
