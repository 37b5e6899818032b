/* What libFuzzer calls. FUZZ_TARGET names the target; without it, this lists them all. The seeds
 * are written to the folder that FUZZ_SEEDS names, if it is set. */
#include "grader/fuzz/target.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* libFuzzer passes nothing from the one to the other. */
static FuzzCase fuzz_case;
static const char *folder;

static void write_seeds(const char *corpus) {
    Seeds seeds;
    fuzz_case_seed(&fuzz_case, &seeds);
    for (size_t i = 0; i < seeds.count; i++) {
        Problem problem;
        require(file_write(text_format("%s/seed-%zu", corpus, i), seeds.list[i].bytes,
                           seeds.list[i].size, &problem),
                "a seed can be written");
    }
    seeds_free(&seeds);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count;
    (void)arguments;
    const char *name = getenv("FUZZ_TARGET");
    const char *corpus = getenv("FUZZ_SEEDS");
    for (size_t place = 0; fuzz_case_at(place, &fuzz_case); place++) {
        if (name == NULL) {
            puts(fuzz_case.name);
        } else if (strcmp(name, fuzz_case.name) == 0) {
            folder = text_format("build/fuzz/scratch/%s", name);
            if (corpus != NULL) {
                write_seeds(corpus);
            }
            return 0;
        }
    }
    if (name != NULL) {
        fprintf(stderr, "There is no target '%s'.\n", name);
    }
    exit(name != NULL ? 2 : 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Problem problem;
    require(folder_make(folder, &problem), "a folder can be made");
    fuzz_case.target->run(&(Input){{bytes, size}, fuzz_case.stage, folder});
    return 0;
}
