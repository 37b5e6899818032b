/* The part of a step's input or output that only one stage has. That stage defines the struct and
 * its SectionType. The core carries the section without knowing what is in it. */
#ifndef NETCODE_PEER_SECTION_H
#define NETCODE_PEER_SECTION_H

#include "wire/codec.h"

typedef struct {
    size_t size;
    void (*clear)(void *data);
    /* An empty section takes no bytes in a pipe or a recording. */
    bool (*is_empty)(const void *data);
    /* These two keep the promises of sim/peer_codec.h and sim/peer_copy.h. */
    void (*code)(Codec codec, void *data);
    bool (*copy)(void *to, const void *from);
} SectionType;

/* All zeros is the section of a stage that has none. It is always empty. */
typedef struct {
    const SectionType *type;
    void *data;
} Section;

/* Allocates an empty section. `type` may be NULL. Returns false if memory runs out. */
bool section_open(Section *section, const SectionType *type);
void section_close(Section *section);

void section_clear(Section *section);
bool section_is_empty(const Section *section);

/* Writes or reads a section. It must be the last thing in the bytes. */
void section_code(Codec codec, Section *section);

/* Both have the same type. Returns false if `from` could not be written. */
bool section_copy(Section *to, const Section *from);

/* Recording format 1 has room in every output section for the counts of the other stages' lists.
 * This writes that many zero bytes, or reads them and fails on any other value. */
void section_code_reserved(Codec codec, size_t size);

#endif
