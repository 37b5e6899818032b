#include "wire/fields.h"

#include <string.h>

int64_t field_value(const Field *field, const void *object) {
    const void *member = (const char *)object + field->offset;
    const bool is_signed = field->kind == FIELD_SIGNED;
    switch (field->size) {
    case sizeof(uint8_t):
        return is_signed ? (int64_t)(*(const int8_t *)member) : *(const uint8_t *)member;
    case sizeof(uint16_t):
        return is_signed ? (int64_t)(*(const int16_t *)member) : *(const uint16_t *)member;
    case sizeof(uint32_t):
        return is_signed ? (int64_t)(*(const int32_t *)member) : *(const uint32_t *)member;
    default:
        return *(const int64_t *)member;
    }
}

static void set_value(const Field *field, void *object, int64_t value) {
    void *member = (char *)object + field->offset;
    switch (field->size) {
    case sizeof(uint8_t):
        *(uint8_t *)member = (uint8_t)value;
        break;
    case sizeof(uint16_t):
        *(uint16_t *)member = (uint16_t)value;
        break;
    case sizeof(uint32_t):
        *(uint32_t *)member = (uint32_t)value;
        break;
    default:
        *(int64_t *)member = value;
    }
}

static void write_text(BitWriter *writer, const Field *field, const uint8_t *text) {
    const uint8_t *end = memchr(text, '\0', field->size);
    const size_t length = end != NULL ? (size_t)(end - text) : field->size - 1U;
    bits_write(writer, (uint32_t)length, field->bits);
    bits_write_bytes(writer, text, length);
}

static void read_text(BitReader *reader, const Field *field, uint8_t *text) {
    size_t length = bits_read(reader, field->bits);
    if (length >= field->size) {
        reader->failed = true;
        length = 0;
    }
    bits_read_bytes(reader, text, length);
    text[length] = '\0';
}

void fields_write(BitWriter *writer, const Field *table, const void *object) {
    for (const Field *field = table; field->kind != FIELD_END; field++) {
        if (field->kind == FIELD_TEXT) {
            write_text(writer, field, (const uint8_t *)object + field->offset);
        } else if (field->bits == 64) {
            bits_write_i64(writer, field_value(field, object));
        } else {
            bits_write(writer, (uint32_t)field_value(field, object), field->bits);
        }
    }
}

bool fields_read(BitReader *reader, const Field *table, void *object) {
    for (const Field *field = table; field->kind != FIELD_END; field++) {
        if (field->kind == FIELD_TEXT) {
            read_text(reader, field, (uint8_t *)object + field->offset);
        } else if (field->bits == 64) {
            set_value(field, object, bits_read_i64(reader));
        } else if (field->kind == FIELD_SIGNED) {
            set_value(field, object, bits_read_signed(reader, field->bits));
        } else {
            set_value(field, object, bits_read(reader, field->bits));
        }
    }
    return bits_ok(reader);
}

const Field *fields_difference(const Field *table, const void *a, const void *b) {
    for (const Field *field = table; field->kind != FIELD_END; field++) {
        if (field->kind != FIELD_TEXT && field_value(field, a) != field_value(field, b)) {
            return field;
        }
    }
    return NULL;
}
