#include "net/simulated/packet_faults.h"

#include <stdlib.h>

void packet_faults_add(PacketFaults *faults, PacketFault fault) {
    if (faults->count == faults->capacity) {
        const size_t capacity = 2 * faults->capacity + 64;
        PacketFault *list = realloc(faults->list, capacity * sizeof *list);
        if (list == NULL) {
            faults->is_incomplete = true;
            return;
        }
        faults->list = list;
        faults->capacity = capacity;
    }
    faults->list[faults->count++] = fault;
}

static size_t first_sent_from(const PacketFaults *faults, Micros sent_us) {
    size_t low = 0;
    size_t high = faults->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (faults->list[middle].packet.sent_us < sent_us) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const PacketFault *packet_faults_find(const PacketFaults *faults, PacketId packet,
                                      PacketFaultKind kind) {
    for (size_t i = first_sent_from(faults, packet.sent_us);
         i < faults->count && faults->list[i].packet.sent_us == packet.sent_us; i++) {
        const PacketFault *fault = &faults->list[i];
        if (fault->kind == kind && fault->packet.from == packet.from &&
            fault->packet.to == packet.to && fault->packet.type == packet.type &&
            fault->packet.nth == packet.nth) {
            return fault;
        }
    }
    return NULL;
}

void packet_faults_free(PacketFaults *faults) {
    free(faults->list);
    *faults = (PacketFaults){0};
}
