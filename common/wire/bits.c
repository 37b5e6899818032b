#include "wire/bits.h"

#include <assert.h>
#include <string.h>

BitWriter bits_writer(uint8_t *bytes, size_t capacity) {
    return (BitWriter){.bytes = bytes, .capacity = capacity};
}

static bool has_room(BitWriter *writer, size_t count) {
    if (count > 8 * writer->capacity - writer->position) {
        writer->failed = true;
    }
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
    uint64_t window = (uint64_t)value << (64 - count) >> used;
    writer->position += count;
    *byte = (uint8_t)((used > 0 ? *byte : 0U) | window >> 56);
    for (unsigned done = 8; done < used + count; done += 8) {
        window <<= 8;
        *++byte = (uint8_t)(window >> 56);
    }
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
    uint8_t *to = &writer->bytes[writer->position / 8];
    const unsigned used = (unsigned)(writer->position % 8);
    writer->position += 8 * size;
    if (used == 0) {
        memcpy(to, bytes, size);
        return;
    }
    /* Each byte fills the rest of one, and starts the next. */
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = bytes[i];
        to[i] |= (uint8_t)(byte >> used);
        to[i + 1] = (uint8_t)(byte << (8 - used));
    }
}

size_t bits_size(const BitWriter *writer) {
    return (writer->position + 7) / 8;
}

BitReader bits_reader(const uint8_t *bytes, size_t size) {
    return (BitReader){.bytes = bytes, .size = size};
}

static bool has_left(BitReader *reader, size_t count) {
    if (count > 8 * reader->size - reader->position) {
        reader->failed = true;
    }
    return !reader->failed;
}

/* Eight bytes, the first of them highest. Compilers make one load of this. */
static inline uint64_t load_word(const uint8_t *at) {
    return (uint64_t)at[0] << 56 | (uint64_t)at[1] << 48 | (uint64_t)at[2] << 40 |
           (uint64_t)at[3] << 32 | (uint64_t)at[4] << 24 | (uint64_t)at[5] << 16 |
           (uint64_t)at[6] << 8 | at[7];
}

/* The bits from the reader's position on, the first of them highest. At least one is left. */
static uint64_t load_window(const BitReader *reader) {
    if (reader->size < sizeof(uint64_t)) {
        uint64_t window = 0;
        for (size_t i = 0; i < reader->size; i++) {
            window |= (uint64_t)reader->bytes[i] << (56 - 8 * i);
        }
        return window << reader->position;
    }
    /* Near the end, the word starts earlier so that it stays within the bytes. */
    const size_t last_word = reader->size - sizeof(uint64_t);
    const size_t first = reader->position / 8 < last_word ? reader->position / 8 : last_word;
    return load_word(&reader->bytes[first]) << (reader->position - 8 * first);
}

uint32_t bits_read(BitReader *reader, unsigned count) {
    assert(count >= 1 && count <= 32);
    if (!has_left(reader, count)) {
        return 0;
    }
    const uint64_t window = load_window(reader);
    reader->position += count;
    return (uint32_t)(window >> (64 - count));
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
    if (size == 0) {
        return;
    }
    if (!has_left(reader, 8 * size)) {
        memset(bytes, 0, size);
        return;
    }
    const uint8_t *from = &reader->bytes[reader->position / 8];
    const unsigned used = (unsigned)(reader->position % 8);
    reader->position += 8 * size;
    if (used == 0) {
        memcpy(bytes, from, size);
        return;
    }
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(from[i] << used | from[i + 1] >> (8 - used));
    }
}

bool bits_ok(const BitReader *reader) {
    return !reader->failed;
}

bool bits_finished(const BitReader *reader) {
    return bits_ok(reader) && (reader->position + 7) / 8 == reader->size;
}
