/* Example packets for the unit tests of every lab. An example is literal bytes, worked out from
 * docs/protocol.md, with the names of its fields, so that a failure can say which one is wrong. */
#ifndef TESTING_EXAMPLE_H
#define TESTING_EXAMPLE_H

#include "game/tank.h"
#include "testing/expect.h"
#include "wire/packet.h"

#include <inttypes.h>
#include <string.h>

/* A line of a test file's list. Each test gets a fresh scene, from the file's own set_up. */
#define STORY(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

enum { EXAMPLE_MAX_BYTES = 80, EXAMPLE_MAX_FIELDS = 32 };

typedef struct {
    const char *name;
    unsigned bits; /* from 1 to 64 */
} ExampleField;

typedef struct {
    const char *name; /* as a message would say it: "the PING" */
    uint16_t size;
    uint8_t bytes[EXAMPLE_MAX_BYTES];
    ExampleField fields[EXAMPLE_MAX_FIELDS]; /* in order, with at least one left empty at the end */
} Example;

/* Where a field lies, in bits. */
typedef struct {
    size_t start, end;
} BitSpan;

static inline BitSpan example_span(const Example *example, const char *name) {
    const ExampleField *field = example->fields;
    size_t start = 0;
    for (; field->name != NULL && strcmp(field->name, name) != 0; field++) {
        start += field->bits;
    }
    expect(field->name != NULL, "The test is wrong: %s has no `%s`.", example->name, name);
    return (BitSpan){start, start + field->bits};
}

/* Reads one field from `bytes`, which are laid out as the example is. */
static inline uint64_t example_field(const Example *example, const uint8_t *bytes,
                                     const char *name) {
    const BitSpan span = example_span(example, name);
    uint64_t value = 0;
    for (size_t bit = span.start; bit < span.end; bit++) {
        value = value << 1 | ((unsigned)bytes[bit / 8] >> (7 - bit % 8) & 1U);
    }
    return value;
}

/* The same example, with one field changed. */
static inline Example example_with(Example example, const char *name, uint64_t value) {
    const BitSpan span = example_span(&example, name);
    for (size_t bit = span.start; bit < span.end; bit++) {
        const unsigned mask = 0x80U >> bit % 8;
        const bool is_set = (value >> (span.end - 1 - bit) & 1U) != 0;
        uint8_t *byte = &example.bytes[bit / 8];
        *byte = (uint8_t)(is_set ? *byte | mask : *byte & ~mask);
    }
    return example;
}

/* The same example, cut short or made longer by this many bytes. */
static inline Example example_resized(Example example, int change) {
    example.size = (uint16_t)(example.size + change);
    return example;
}

static inline Packet example_packet(const Example *example, Address from, Micros arrived_us) {
    Packet packet = {.address = from, .arrived_us = arrived_us, .size = example->size};
    memcpy(packet.bytes, example->bytes, example->size);
    return packet;
}

/* An example that must be refused, and what is wrong with it. */
typedef struct {
    const char *fault;
    Example example;
} BadExample;

/* Fails at the first field in which `bytes`, which `function` wrote, are not the example. */
static inline void expect_bytes(const char *function, const uint8_t *bytes, size_t size,
                                const Example *wanted) {
    for (const ExampleField *field = wanted->fields; field->name != NULL; field++) {
        const size_t end = example_span(wanted, field->name).end;
        if (end > 8 * (size_t)wanted->size) {
            break;
        }
        expect(end <= 8 * size, "%s wrote %zu bytes of %s, which should have %u. `%s` is missing.",
               function, size, wanted->name, wanted->size, field->name);
        const uint64_t got = example_field(wanted, bytes, field->name);
        const uint64_t value = example_field(wanted, wanted->bytes, field->name);
        expect(got == value,
               "%s wrote %s with %" PRIu64 " (0x%" PRIx64 ") in the %u bits of `%s`. They should "
               "hold %" PRIu64 " (0x%" PRIx64 ").",
               function, wanted->name, got, got, field->bits, field->name, value, value);
    }
    expect(size == wanted->size, "%s wrote %zu bytes of %s, which should have %u.", function, size,
           wanted->name, wanted->size);
}

/* Finds the packet that `function` sent to an address, and fails unless there is just one. */
static inline const Packet *expect_one_packet(const char *function, const Outbox *outbox,
                                              Address to, const char *name) {
    const Packet *found = NULL;
    unsigned count = 0;
    for (uint16_t i = 0; i < outbox->count; i++) {
        if (outbox->packets[i].address == to) {
            found = &outbox->packets[i];
            count++;
        }
    }
    expect(count == 1,
           "%s sent %u packets to address %u, and %u to others. It should send one "
           "there: %s.",
           function, count, to, outbox->count - count, name);
    return found;
}

/* Fails unless `function` sent the example to this address, and nothing else there. */
static inline void expect_sent(const char *function, const Outbox *outbox, Address to,
                               const Example *wanted) {
    const Packet *packet = expect_one_packet(function, outbox, to, wanted->name);
    expect_bytes(function, packet->bytes, packet->size, wanted);
}

/* For messages. */
static inline double in_ms(Micros time_us) {
    return (double)time_us / MILLISECOND;
}

/* Fields of the same width differ, so that two which are swapped show. */
static const Tank example_tank = {
    .position = {4660, 2651},
    .velocity = {-6, 21},
    .hull = 3000,
    .turret = 1025,
    .health = 100,
    .weapon = WEAPON_RAILGUN,
    .reload = 45,
    .grenades = 5,
    .slugs = 3,
    .respawn = 77,
    .spawns = 201,
    .shots = 154,
    .killer = 9,
    .team = 1,
    .ready = false,
    .score = 131,
};

#endif
