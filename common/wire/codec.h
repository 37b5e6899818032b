/* A writer or a reader behind one set of calls, so that a format is described by one function and
 * its two directions cannot drift apart. Writing never changes the object, unless it fails. */
#ifndef WIRE_CODEC_H
#define WIRE_CODEC_H

#include "wire/fields.h"

/* Exactly one of the two is set. */
typedef struct {
    BitWriter *writer;
    BitReader *reader;
} Codec;

void codec_fields(Codec codec, const Field *table, void *object);
void codec_bytes(Codec codec, uint8_t *bytes, size_t size);

/* Writes `value`, or reads a number. Either way, returns the number. */
uint32_t codec_number(Codec codec, uint32_t value, unsigned bits);

/* The same for the length of a list. One that is over `max` fails the codec, and gives 0. */
uint32_t codec_count(Codec codec, uint32_t count, unsigned bits, uint32_t max);

/* Skips to the start of the next byte. */
void codec_align(Codec codec);

void codec_fail(Codec codec);

#endif
