#include "net/simulated/capacity.h"

#include "base/integers.h"

Micros capacity_length(const Capacity *capacity) {
    return capacity->turns_ms[capacity->count - 1] * MILLISECOND;
}

int64_t capacity_bits_per_second(const Capacity *capacity) {
    return (int64_t)capacity->count * CAPACITY_TURN_BYTES * 8 * SECOND / capacity_length(capacity);
}

static Micros time_of(const Capacity *capacity, int64_t turn) {
    const int64_t count = (int64_t)capacity->count;
    return turn / count * capacity_length(capacity) +
           capacity->turns_ms[turn % count] * MILLISECOND;
}

Micros capacity_longest_gap(const Capacity *capacity) {
    int64_t longest_ms = capacity->turns_ms[0];
    for (size_t i = 1; i < capacity->count; i++) {
        longest_ms = int_max(longest_ms, capacity->turns_ms[i] - capacity->turns_ms[i - 1]);
    }
    return longest_ms * MILLISECOND;
}

int64_t capacity_turn_from(const Capacity *capacity, Micros at_us) {
    /* The moment at which a loop ends belongs to that loop, whose last turn it is. */
    const int64_t loop = int_max(0, at_us - 1) / capacity_length(capacity);
    int64_t low = loop * (int64_t)capacity->count;
    int64_t high = low + (int64_t)capacity->count - 1;
    while (low < high) {
        const int64_t middle = low + (high - low) / 2;
        if (time_of(capacity, middle) < at_us) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Micros capacity_pass(const Capacity *capacity, CapacityQueue *queue, Micros now_us, size_t size) {
    if (time_of(capacity, queue->turn) < now_us) {
        *queue = (CapacityQueue){capacity_turn_from(capacity, now_us), 0};
    }
    for (queue->used_bytes += (int64_t)size; queue->used_bytes > CAPACITY_TURN_BYTES;
         queue->used_bytes -= CAPACITY_TURN_BYTES) {
        queue->turn++;
    }
    return time_of(capacity, queue->turn);
}
