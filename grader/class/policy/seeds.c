#include "grader/class/policy/seeds.h"

#include "grader/os/text.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

uint64_t seed_of(const Policy *policy, uint8_t lab, const char *who, SeedUse use) {
    static const char *const uses[] = {[SEED_OF_MARK] = "mark",
                                       [SEED_OF_EXPERIMENTS] = "experiments",
                                       [SEED_OF_MYSTERY] = "mystery"};
    enum { SEEDS = 1000000000 }; /* few enough to type */
    uint8_t key[crypto_generichash_KEYBYTES];
    uint8_t digest[crypto_generichash_BYTES];
    const Name folded = name_fold(name_of(who, strlen(who)).text);
    const char *plain = strpbrk(folded.text, " ,_") != NULL
                            ? text_format("%016" PRIx64, name_key(folded.text))
                            : text_keep(folded.text);
    const char *message = text_format("%s/%u/%s", uses[use], lab, plain);
    crypto_generichash(key, sizeof key, (const uint8_t *)policy->secret.text,
                       strlen(policy->secret.text), NULL, 0);
    crypto_generichash(digest, sizeof digest, (const uint8_t *)message, strlen(message), key,
                       sizeof key);
    uint64_t number = 0;
    for (size_t i = 0; i < sizeof number; i++) {
        number = number << 8 | digest[i];
    }
    return number % SEEDS;
}
