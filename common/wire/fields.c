#include "wire/fields.h"

#include "wire/narrow.h"

#include <string.h>

static inline int64_t get_value(const Field *field, const void *object) {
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

int64_t field_value(const Field *field, const void *object) {
    return get_value(field, object);
}

static inline void set_value(const Field *field, void *object, int64_t value) {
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

static size_t text_length(const Field *field, const uint8_t *text) {
    const uint8_t *end = memchr(text, '\0', field->size);
    return end != NULL ? (size_t)(end - text) : field->size - 1U;
}

static void write_text(BitWriter *writer, const Field *field, const uint8_t *text) {
    const size_t length = text_length(field, text);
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
            bits_write_i64(writer, get_value(field, object));
        } else {
            bits_write(writer, (uint32_t)get_value(field, object), field->bits);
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

static void copy_text(const Field *field, uint8_t *to, const uint8_t *from) {
    const size_t length = text_length(field, from);
    memcpy(to, from, length);
    to[length] = '\0';
}

void fields_copy(const Field *table, void *to, const void *from) {
    for (const Field *field = table; field->kind != FIELD_END; field++) {
        if (field->kind == FIELD_TEXT) {
            copy_text(field, (uint8_t *)to + field->offset, (const uint8_t *)from + field->offset);
        } else if (field->bits == 64) {
            set_value(field, to, get_value(field, from));
        } else if (field->kind == FIELD_SIGNED) {
            set_value(field, to, narrow_signed((int32_t)get_value(field, from), field->bits));
        } else {
            set_value(field, to, narrow_unsigned((uint32_t)get_value(field, from), field->bits));
        }
    }
}

const Field *fields_difference(const Field *table, const void *a, const void *b) {
    for (const Field *field = table; field->kind != FIELD_END; field++) {
        if (field->kind != FIELD_TEXT && field_value(field, a) != field_value(field, b)) {
            return field;
        }
    }
    return NULL;
}
