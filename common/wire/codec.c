#include "wire/codec.h"

void codec_fields(Codec codec, const Field *table, void *object) {
    if (codec.writer != NULL) {
        fields_write(codec.writer, table, object);
    } else {
        fields_read(codec.reader, table, object);
    }
}

void codec_bytes(Codec codec, uint8_t *bytes, size_t size) {
    if (codec.writer != NULL) {
        bits_write_bytes(codec.writer, bytes, size);
    } else {
        bits_read_bytes(codec.reader, bytes, size);
    }
}

uint32_t codec_number(Codec codec, uint32_t value, unsigned bits) {
    if (codec.writer == NULL) {
        return bits_read(codec.reader, bits);
    }
    bits_write(codec.writer, value, bits);
    return value;
}

uint32_t codec_count(Codec codec, uint32_t count, unsigned bits, uint32_t max) {
    count = codec_number(codec, count, bits);
    if (count > max) {
        codec_fail(codec);
        return 0;
    }
    return count;
}

void codec_align(Codec codec) {
    const size_t position = codec.writer != NULL ? codec.writer->position : codec.reader->position;
    if (position % 8 != 0) {
        codec_number(codec, 0, 8 - (unsigned)(position % 8));
    }
}

void codec_fail(Codec codec) {
    if (codec.writer != NULL) {
        codec.writer->failed = true;
    } else {
        codec.reader->failed = true;
    }
}
