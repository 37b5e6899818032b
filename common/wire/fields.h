/* Field tables: describe a struct once, and get its writer, reader and comparison from that. */
#ifndef WIRE_FIELDS_H
#define WIRE_FIELDS_H

#include "wire/bits.h"

typedef enum { FIELD_END, FIELD_UNSIGNED, FIELD_SIGNED, FIELD_TEXT } FieldKind;

/* One row of a table. A table ends with a row of zeros. */
typedef struct {
    const char *name;
    FieldKind kind;
    uint8_t bits; /* 1 to 32, or 64; for text, the bits of the length that goes before it */
    uint16_t offset;
    uint16_t size;
} Field;

#define FIELD(Type, member, kind, bits)                                                            \
    { #member, kind, bits, offsetof(Type, member), sizeof(((Type *)0)->member) }
#define UNSIGNED_FIELD(Type, member, bits) FIELD(Type, member, FIELD_UNSIGNED, bits)
#define SIGNED_FIELD(Type, member, bits) FIELD(Type, member, FIELD_SIGNED, bits)
#define TEXT_FIELD(Type, member, length_bits) FIELD(Type, member, FIELD_TEXT, length_bits)

void fields_write(BitWriter *writer, const Field *table, const void *object);

/* Sets the members that the table names, and leaves the others. Text always ends in a zero byte.
 * Returns false, and fails the reader, if the bits run out or a text is too long for its array. */
bool fields_read(BitReader *reader, const Field *table, void *object);

/* Sets `to` as fields_read would from what fields_write makes of `from`, without making the bytes.
 */
void fields_copy(const Field *table, void *to, const void *from);

/* The value of a field that is a number. */
int64_t field_value(const Field *field, const void *object);

/* The first number in which two objects differ, or NULL. */
const Field *fields_difference(const Field *table, const void *a, const void *b);

#endif
