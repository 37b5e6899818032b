/* Lab 0, a second solution: the estimate is the plain mean of the last few samples, and the jitter
 * is their mean distance from it. A sample counts in full until it leaves the window, and then not
 * at all. */
#include "netcode/ping.h"

#include "base/integers.h"

#include <stdlib.h>
#include <string.h>

/* A mean of 16 has a quarter of one sample's noise, and at ten pings a second is all new in 1.6 s.
 */
enum { WINDOW_SAMPLES = 16 };

/* No real trip is this long. The limit also keeps the sum of a window far from overflow. */
#define LONGEST_TRIP_US (60 * SECOND)

struct Ping {
    Address other;
    Micros interval_us;
    bool started; /* a clock can show any time, so no value of `due_us` can stand for "at once" */
    Micros due_us;
    uint32_t sample_count;
    Micros samples_us[WINDOW_SAMPLES]; /* newest first */
};

Ping *ping_create(Address other, Micros interval_us) {
    Ping *ping = calloc(1, sizeof *ping);
    if (ping != NULL) {
        ping->other = other;
        ping->interval_us = interval_us;
    }
    return ping;
}

void ping_destroy(Ping *ping) {
    free(ping);
}

void ping_send(Ping *ping, Micros now_us, Outbox *outbox) {
    if (ping->started && now_us < ping->due_us) {
        return;
    }
    ping->started = true;
    ping->due_us = now_us + ping->interval_us; /* from now, so that a freeze ends in no burst */

    uint8_t bytes[PACKET_MAX_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, PACKET_PING, TYPE_BITS);
    bits_write_i64(&writer, now_us);
    outbox_send(outbox, ping->other, &writer);
}

static void send_pong(const Ping *ping, Micros sent_us, Micros held_us, Outbox *outbox) {
    uint8_t bytes[PACKET_MAX_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    bits_write(&writer, PACKET_PONG, TYPE_BITS);
    bits_write_i64(&writer, sent_us);
    bits_write_i64(&writer, held_us);
    outbox_send(outbox, ping->other, &writer);
}

/* The times come from a stranger. They are compared before any sum, since a sum could overflow. */
static bool is_plausible(Micros sent_us, Micros held_us, Micros arrived_us) {
    return sent_us <= arrived_us && sent_us >= arrived_us - LONGEST_TRIP_US && held_us >= 0 &&
           held_us <= LONGEST_TRIP_US;
}

static void add_sample(Ping *ping, Micros sample_us) {
    memmove(&ping->samples_us[1], &ping->samples_us[0], (WINDOW_SAMPLES - 1) * sizeof(Micros));
    /* The two clocks differ in speed, so a very short trip can come out just below zero. */
    ping->samples_us[0] = int_max(sample_us, 0);
    if (ping->sample_count < WINDOW_SAMPLES) {
        ping->sample_count++;
    }
}

void ping_receive(Ping *ping, const Packet *packet, Micros now_us, Outbox *outbox) {
    BitReader reader = packet_reader(packet);
    const uint32_t type = bits_read(&reader, TYPE_BITS);
    const Micros sent_us = bits_read_i64(&reader);
    const Micros held_us = type == PACKET_PONG ? bits_read_i64(&reader) : 0;
    if (!bits_finished(&reader)) {
        return;
    }
    /* Time in an inbox is not the network's doing, so both ends leave it out by `arrived_us`. */
    if (type == PACKET_PING) {
        send_pong(ping, sent_us, now_us - packet->arrived_us, outbox);
    } else if (type == PACKET_PONG && is_plausible(sent_us, held_us, packet->arrived_us)) {
        add_sample(ping, packet->arrived_us - sent_us - held_us);
    }
}

/* The mean distance of the samples from `origin_us`. There must be at least one. */
static Micros mean_distance(const Ping *ping, Micros origin_us) {
    Micros sum_us = 0;
    for (uint32_t i = 0; i < ping->sample_count; i++) {
        sum_us += int_abs(ping->samples_us[i] - origin_us);
    }
    return sum_us / ping->sample_count;
}

PingEstimate ping_estimate(const Ping *ping) {
    if (ping->sample_count == 0) {
        return (PingEstimate){.known = false};
    }
    const Micros mean_us = mean_distance(ping, 0); /* no sample is negative */
    return (PingEstimate){
        .known = true, .round_trip_us = mean_us, .jitter_us = mean_distance(ping, mean_us)};
}
