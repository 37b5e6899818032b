#include "net/simulated/packet_heap.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

static bool is_earlier(const PacketHeapEntry *a, const PacketHeapEntry *b) {
    return a->at_us != b->at_us ? a->at_us < b->at_us : a->order < b->order;
}

static void swap(PacketHeapEntry *a, PacketHeapEntry *b) {
    const PacketHeapEntry kept = *a;
    *a = *b;
    *b = kept;
}

static bool grow(PacketHeap *heap) {
    const size_t capacity = heap->capacity > 0 ? 2 * heap->capacity : FIRST_CAPACITY;
    PacketHeapEntry *entries = realloc(heap->entries, capacity * sizeof *entries);
    if (entries == NULL) {
        return false;
    }
    memset(&entries[heap->capacity], 0, (capacity - heap->capacity) * sizeof *entries);
    heap->entries = entries;
    heap->capacity = capacity;
    return true;
}

Arrival *packet_heap_add(PacketHeap *heap, Micros at_us) {
    if (heap->count == heap->capacity && !grow(heap)) {
        return NULL;
    }
    PacketHeapEntry *entries = heap->entries;
    size_t index = heap->count;
    Arrival *arrival =
        entries[index].arrival != NULL ? entries[index].arrival : malloc(sizeof *arrival);
    if (arrival == NULL) {
        return NULL;
    }
    arrival->at_us = at_us;
    entries[heap->count++] = (PacketHeapEntry){at_us, heap->added++, arrival};
    for (; index > 0 && is_earlier(&entries[index], &entries[(index - 1) / 2]);
         index = (index - 1) / 2) {
        swap(&entries[index], &entries[(index - 1) / 2]);
    }
    return arrival;
}

const Arrival *packet_heap_take(PacketHeap *heap, Micros now_us) {
    PacketHeapEntry *entries = heap->entries;
    if (heap->count == 0 || entries[0].at_us > now_us) {
        return NULL;
    }
    swap(&entries[0], &entries[--heap->count]);
    for (size_t parent = 0, child = 1; child < heap->count; child = 2 * parent + 1) {
        if (child + 1 < heap->count && is_earlier(&entries[child + 1], &entries[child])) {
            child++;
        }
        if (!is_earlier(&entries[child], &entries[parent])) {
            break;
        }
        swap(&entries[child], &entries[parent]);
        parent = child;
    }
    return entries[heap->count].arrival;
}

void packet_heap_free(PacketHeap *heap) {
    for (size_t i = 0; i < heap->capacity; i++) {
        free(heap->entries[i].arrival);
    }
    free(heap->entries);
    *heap = (PacketHeap){0};
}
