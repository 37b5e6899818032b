#include "grader/host/pipe_batch.h"

#include <string.h>

typedef struct {
    uint32_t node;
    uint32_t size;
} EntryHead;

bool pipe_batch_add(PipeBatch *batch, NodeId node, Bytes entry) {
    const EntryHead head = {node, (uint32_t)entry.size};
    if (sizeof head + entry.size > sizeof batch->bytes - batch->size) {
        return false;
    }
    memcpy(batch->bytes + batch->size, &head, sizeof head);
    memcpy(batch->bytes + batch->size + sizeof head, entry.bytes, entry.size);
    batch->size += sizeof head + entry.size;
    return true;
}

bool pipe_batch_take(Bytes *rest, NodeId *node, Bytes *entry) {
    EntryHead head;
    if (rest->size < sizeof head) {
        return false;
    }
    memcpy(&head, rest->bytes, sizeof head);
    if (head.node >= MAX_NODES || head.size > rest->size - sizeof head) {
        return false;
    }
    *node = (NodeId)head.node;
    *entry = (Bytes){rest->bytes + sizeof head, head.size};
    *rest = (Bytes){entry->bytes + entry->size, rest->size - sizeof head - entry->size};
    return true;
}
