#include "net/flight.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

static bool is_earlier(const FlightEntry *a, const FlightEntry *b) {
    return a->at_us != b->at_us ? a->at_us < b->at_us : a->order < b->order;
}

static void swap(FlightEntry *a, FlightEntry *b) {
    const FlightEntry kept = *a;
    *a = *b;
    *b = kept;
}

static bool grow(Flight *flight) {
    const size_t capacity = flight->capacity > 0 ? 2 * flight->capacity : FIRST_CAPACITY;
    FlightEntry *entries = realloc(flight->entries, capacity * sizeof *entries);
    if (entries == NULL) {
        return false;
    }
    memset(&entries[flight->capacity], 0, (capacity - flight->capacity) * sizeof *entries);
    flight->entries = entries;
    flight->capacity = capacity;
    return true;
}

Arrival *flight_add(Flight *flight, Micros at_us) {
    if (flight->count == flight->capacity && !grow(flight)) {
        return NULL;
    }
    FlightEntry *entries = flight->entries;
    size_t index = flight->count;
    Arrival *arrival =
        entries[index].arrival != NULL ? entries[index].arrival : malloc(sizeof *arrival);
    if (arrival == NULL) {
        return NULL;
    }
    arrival->at_us = at_us;
    entries[flight->count++] = (FlightEntry){at_us, flight->added++, arrival};
    for (; index > 0 && is_earlier(&entries[index], &entries[(index - 1) / 2]);
         index = (index - 1) / 2) {
        swap(&entries[index], &entries[(index - 1) / 2]);
    }
    return arrival;
}

const Arrival *flight_take(Flight *flight, Micros now_us) {
    FlightEntry *entries = flight->entries;
    if (flight->count == 0 || entries[0].at_us > now_us) {
        return NULL;
    }
    swap(&entries[0], &entries[--flight->count]);
    for (size_t parent = 0, child = 1; child < flight->count; child = 2 * parent + 1) {
        if (child + 1 < flight->count && is_earlier(&entries[child + 1], &entries[child])) {
            child++;
        }
        if (!is_earlier(&entries[child], &entries[parent])) {
            break;
        }
        swap(&entries[child], &entries[parent]);
        parent = child;
    }
    return entries[flight->count].arrival;
}

void flight_free(Flight *flight) {
    for (size_t i = 0; i < flight->capacity; i++) {
        free(flight->entries[i].arrival);
    }
    free(flight->entries);
    *flight = (Flight){0};
}
