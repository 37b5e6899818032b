#include "wire/bits.h"

#include <assert.h>
#include <string.h>

static uint64_t low_bits(uint64_t value, unsigned count) {
    return value & ((UINT64_C(1) << count) - 1);
}

BitWriter bits_writer(uint8_t *bytes, size_t capacity) {
    return (BitWriter){.bytes = bytes, .capacity = capacity};
}

static bool has_room(BitWriter *writer, size_t count) {
    writer->failed = writer->failed || count > 8 * writer->capacity - writer->position;
    return !writer->failed;
}

void bits_write(BitWriter *writer, uint32_t value, unsigned count) {
    assert(count >= 1 && count <= 32);
    if (!has_room(writer, count)) {
        return;
    }
    /* Line the value up in a 64-bit window, behind the bits that its first byte already holds. */
    uint8_t *byte = &writer->bytes[writer->position / 8];
    const unsigned used = (unsigned)(writer->position % 8);
    uint64_t window = used > 0 ? (uint64_t)*byte << 56 : 0;
    window |= low_bits(value, count) << (64 - used - count);
    for (unsigned done = 0; done < used + count; done += 8) {
        *byte++ = (uint8_t)(window >> (56 - done));
    }
    writer->position += count;
}

void bits_write_signed(BitWriter *writer, int32_t value, unsigned count) {
    bits_write(writer, (uint32_t)value, count);
}

void bits_write_i64(BitWriter *writer, int64_t value) {
    bits_write(writer, (uint32_t)((uint64_t)value >> 32), 32);
    bits_write(writer, (uint32_t)value, 32);
}

void bits_write_bytes(BitWriter *writer, const uint8_t *bytes, size_t size) {
    if (size == 0 || !has_room(writer, 8 * size)) {
        return;
    }
    if (writer->position % 8 == 0) {
        memcpy(&writer->bytes[writer->position / 8], bytes, size);
        writer->position += 8 * size;
        return;
    }
    for (size_t i = 0; i < size; i++) {
        bits_write(writer, bytes[i], 8);
    }
}

size_t bits_size(const BitWriter *writer) {
    return (writer->position + 7) / 8;
}

BitReader bits_reader(const uint8_t *bytes, size_t size) {
    return (BitReader){.bytes = bytes, .size = size};
}

static bool has_left(BitReader *reader, size_t count) {
    reader->failed = reader->failed || count > 8 * reader->size - reader->position;
    return !reader->failed;
}

/* Up to eight bytes, the first of them highest. Compilers make one instruction of the usual case.
 */
static uint64_t load_window(const uint8_t *at, size_t left) {
    if (left >= sizeof(uint64_t)) {
        return (uint64_t)at[0] << 56 | (uint64_t)at[1] << 48 | (uint64_t)at[2] << 40 |
               (uint64_t)at[3] << 32 | (uint64_t)at[4] << 24 | (uint64_t)at[5] << 16 |
               (uint64_t)at[6] << 8 | at[7];
    }
    uint64_t window = 0;
    for (size_t i = 0; i < left; i++) {
        window |= (uint64_t)at[i] << (56 - 8 * i);
    }
    return window;
}

uint32_t bits_read(BitReader *reader, unsigned count) {
    assert(count >= 1 && count <= 32);
    if (!has_left(reader, count)) {
        return 0;
    }
    const size_t first = reader->position / 8;
    const uint64_t window = load_window(&reader->bytes[first], reader->size - first);
    const unsigned used = (unsigned)(reader->position % 8);
    reader->position += count;
    return (uint32_t)(window << used >> (64 - count));
}

int32_t bits_read_signed(BitReader *reader, unsigned count) {
    const int64_t value = bits_read(reader, count);
    const int64_t sign = INT64_C(1) << (count - 1);
    return (int32_t)((value ^ sign) - sign);
}

int64_t bits_read_i64(BitReader *reader) {
    const int64_t high = bits_read_signed(reader, 32);
    const int64_t low = bits_read(reader, 32);
    return bits_ok(reader) ? high * (INT64_C(1) << 32) + low : 0;
}

void bits_read_bytes(BitReader *reader, uint8_t *bytes, size_t size) {
    if (size > 0 && has_left(reader, 8 * size) && reader->position % 8 == 0) {
        memcpy(bytes, &reader->bytes[reader->position / 8], size);
        reader->position += 8 * size;
        return;
    }
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)bits_read(reader, 8);
    }
}

bool bits_ok(const BitReader *reader) {
    return !reader->failed;
}

bool bits_finished(const BitReader *reader) {
    return bits_ok(reader) && (reader->position + 7) / 8 == reader->size;
}
