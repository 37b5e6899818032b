/* Writes numbers to bytes and reads them back, using only as many bits as each one needs.
 *
 * The most significant bit goes first, so the bytes are the same on every machine.
 *
 * Neither side ever goes past the end of its bytes. It marks itself as failed instead, and stays
 * failed. So you can read a whole packet and ask once, at the end, whether all of it was there.
 * Read into a temporary, and keep nothing until you have asked.
 *
 * Give each read a statement of its own. C does not say in which order the arguments of a call, or
 * the values in an initialiser, are worked out. */
#ifndef WIRE_BITS_H
#define WIRE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *bytes;
    size_t capacity; /* in bytes */
    size_t position; /* in bits */
    bool failed;
} BitWriter;

/* A writer that fills `bytes`. They need not be cleared first. */
BitWriter bits_writer(uint8_t *bytes, size_t capacity);

/* Writes the low `count` bits of `value`. `count` is from 1 to 32. */
void bits_write(BitWriter *writer, uint32_t value, unsigned count);

/* The same for a value that may be negative, in two's complement. */
void bits_write_signed(BitWriter *writer, int32_t value, unsigned count);

void bits_write_i64(BitWriter *writer, int64_t value);
void bits_write_bytes(BitWriter *writer, const uint8_t *bytes, size_t size);

/* How many bytes have been filled. The unused bits of the last one are zero. */
size_t bits_size(const BitWriter *writer);

typedef struct {
    const uint8_t *bytes;
    size_t size;     /* in bytes */
    size_t position; /* in bits */
    bool failed;
} BitReader;

/* A reader of `bytes`, which must outlive it. */
BitReader bits_reader(const uint8_t *bytes, size_t size);

/* Reads `count` bits, from 1 to 32. Fails and returns 0 if fewer are left. */
uint32_t bits_read(BitReader *reader, unsigned count);

/* Reads what bits_write_signed wrote. */
int32_t bits_read_signed(BitReader *reader, unsigned count);

int64_t bits_read_i64(BitReader *reader);

/* Reads `size` bytes. Fails and gives zeros if fewer are left. */
void bits_read_bytes(BitReader *reader, uint8_t *bytes, size_t size);

/* Whether every read so far has succeeded. */
bool bits_ok(const BitReader *reader);

/* Whether every read has succeeded and no whole byte is left: the packet had just the right size.
 */
bool bits_finished(const BitReader *reader);

#endif
