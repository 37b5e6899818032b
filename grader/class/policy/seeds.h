/* A student's own seeds. They come from a keyed BLAKE2b hash, so one tells nothing of the secret,
 * or of any other seed. */
#ifndef GRADER_CLASS_POLICY_SEEDS_H
#define GRADER_CLASS_POLICY_SEEDS_H

#include "grader/class/policy/policy.h"

typedef enum {
    SEED_OF_MARK,
    SEED_OF_EXPERIMENTS, /* given out with the mystery, before the deadline */
    SEED_OF_MYSTERY,     /* chooses the wrong solution, and is never given out */
} SeedUse;

/* `who` is as student_key gives it; its case and the order of its words do not matter, and nor
 * does the kind of space between them. */
uint64_t seed_of(const Policy *policy, uint8_t lab, const char *who, SeedUse use);

#endif
