/* Gives each fuzz target some seeded mutations of its valid inputs. A sanitizer or a `require`
 * stops the program if one goes wrong, and the same mutations are made on every run. */
#include "grader/fuzz/target.h"

#include "base/integers.h"
#include "base/random.h"
#include "grader/os/tree.h"
#include "testing/expect.h"

#include <string.h>

enum { MAX_QUARRIES = 64, MAX_EDITS = 4, MAX_STRETCH = 24 };

/* Replaces a few bytes with others, or with none. There is room for MAX_STRETCH more. */
static size_t edit(uint8_t *bytes, size_t size, Random *random) {
    static const char *const awkward[] = {"", "\xff\xff\xff\xff", "\x80", "999999999", "\n", "\""};
    const size_t at = (size_t)random_between(random, 0, (int64_t)size);
    if (at < size && random_chance(random, 50 * CHANCE_PERCENT)) {
        bytes[at] ^= (uint8_t)(1 << random_between(random, 0, 7));
        return size;
    }
    const char *text = awkward[random_between(random, 0, COUNT_OF(awkward) - 1)];
    const size_t added = strlen(text);
    const int64_t wanted = random_chance(random, 50 * CHANCE_PERCENT)
                               ? (int64_t)added
                               : random_between(random, 0, MAX_STRETCH);
    const size_t removed = (size_t)int_min(wanted, (int64_t)(size - at));
    memmove(bytes + at + added, bytes + at + removed, size - at - removed);
    for (size_t i = 0; i < added; i++) {
        bytes[at + i] = (uint8_t)text[i];
    }
    return size + added - removed;
}

static void try_mutation(const FuzzCase *fuzz_case, const MemFile *seed, Random *random,
                         const char *folder) {
    uint8_t *bytes = malloc(seed->size + MAX_EDITS * MAX_STRETCH);
    expect(bytes != NULL, "out of memory");
    size_t size = seed->size;
    memcpy(bytes, seed->bytes, size);
    for (int64_t edits = random_between(random, 1, MAX_EDITS); edits > 0; edits--) {
        size = edit(bytes, size, random);
    }
    fuzz_case->target->run(&(Input){{bytes, size}, fuzz_case->stage, folder});
    free(bytes);
}

static void survives_mutations(void **state) {
    const FuzzCase *fuzz_case = *state;
    const char *folder = path_temporary("build/tests/fuzz");
    Problem problem;
    expect(folder_make(folder, &problem), "%s", problem.text);
    Random random = random_stream(1, fuzz_case->stage);
    Seeds seeds;
    fuzz_case_seed(fuzz_case, &seeds);
    expect(seeds.count > 0, "%s has no seeds", fuzz_case->name);
    for (size_t trial = 0; trial < fuzz_case->target->trials; trial++) {
        try_mutation(fuzz_case, &seeds.list[trial % seeds.count], &random, folder);
    }
    seeds_free(&seeds);
    tree_remove(folder);
}

int main(void) {
    static FuzzCase quarries[MAX_QUARRIES];
    struct CMUnitTest tests[MAX_QUARRIES];
    size_t count = 0;
    for (; count < MAX_QUARRIES && fuzz_case_at(count, &quarries[count]); count++) {
        tests[count] = (struct CMUnitTest){quarries[count].name, survives_mutations,
                                           .initial_state = &quarries[count]};
    }
    return _cmocka_run_group_tests("fuzz", tests, count, NULL, NULL);
}
