#include "grader/class/fingerprint.h"

#include "grader/course/sources.h"
#include "grader/os/text.h"
#include "grader/os/tree.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    crypto_generichash_state state;
    const char *folder;
} Hasher;

static void add_file(Hasher *hasher, const char *name, const char *path) {
    size_t size = 0;
    Problem ignored;
    char *bytes = file_read(path, MAX_SOURCE_BYTES, &size, &ignored);
    const char *head = text_format("%s %zu", name, size);
    crypto_generichash_update(&hasher->state, (const uint8_t *)head, strlen(head) + 1);
    crypto_generichash_update(&hasher->state, (const uint8_t *)bytes, bytes != NULL ? size : 0);
    free(bytes);
}

static bool visit(void *context, const char *relative, const struct stat *status,
                  Problem *problem) {
    Hasher *hasher = context;
    (void)status;
    (void)problem;
    add_file(hasher, relative, path_join(hasher->folder, relative));
    return true;
}

Name fingerprint_of_hand_in(const Home *home, const char *folder, ModuleSet borrowed) {
    uint8_t digest[crypto_generichash_BYTES_MIN];
    Hasher hasher = {.folder = folder};
    Problem ignored;
    crypto_generichash_init(&hasher.state, NULL, 0, sizeof digest);
    tree_walk(folder, visit, &hasher, &ignored);
    for (ModuleId id = 0; id < MODULE_COUNT; id++) {
        if ((borrowed & MODULE(id)) != 0) {
            add_file(&hasher, module_get(id)->name,
                     sources_module_file(home_path(home, "solutions"), "", id));
        }
    }
    crypto_generichash_final(&hasher.state, digest, sizeof digest);
    Name name;
    sodium_bin2hex(name.text, sizeof name.text, digest, sizeof digest);
    return name;
}
