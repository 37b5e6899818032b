#include "grader/class/policy/secret.h"

#include "grader/os/text.h"

#include <errno.h>
#include <glib.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* It is a course file with one setting, so that --course can name it on another machine. */
static const char *secret_path(const Home *home) {
    return path_join(path_parent(home_course_file(home)), ".netlab-secret");
}

Name secret_generate(void) {
    uint8_t bytes[16];
    Name secret;
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2hex(secret.text, sizeof secret.text, bytes, sizeof bytes);
    return secret;
}

bool secret_load(const Home *home, Policy *policy, Problem *problem) {
    const char *path = secret_path(home);
    if (policy->secret.text[0] != '\0' || !is_file(path)) {
        return true;
    }
    Policy *kept = policy_read(path, problem);
    if (kept == NULL) {
        return false;
    }
    policy->secret = kept->secret;
    policy->has_kept_secret = true;
    free(kept);
    return policy->secret.text[0] != '\0' ||
           problem_set(problem, "%.900s has no secret in it", path);
}

/* Unlike rename, link never replaces a file, so shards that start together get one secret. Not
 * every disk has links. */
static bool create_secret(const char *path, Problem *problem) {
    const char *temporary = path_temporary(path);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(
        text,
        "; netlab made this secret, because no course file gave one. Every student's seed\n"
        "; comes from it. Keep it from students, and keep a copy.\n[course]\nsecret = %s\n",
        secret_generate().text);
    const mode_t old_mask = umask(S_IRWXG | S_IRWXO);
    Problem why;
    const bool is_written = file_write(temporary, text->str, text->len, &why);
    umask(old_mask);
    const bool is_created = is_written && (link(temporary, path) == 0 || errno == EEXIST ||
                                           rename(temporary, path) == 0);
    const int error = errno;
    remove(temporary);
    return is_created || problem_set(problem, "cannot keep a secret for the seeds in %.600s: %s",
                                     path, strerror(error));
}

bool secret_load_or_create(const Home *home, Policy *policy, Problem *problem) {
    const char *path = secret_path(home);
    return (policy->secret.text[0] != '\0' || is_file(path) || create_secret(path, problem)) &&
           secret_load(home, policy, problem);
}

Name secret_id(const Policy *policy) {
    const char *message = text_format("id/%s", policy->secret.text);
    uint8_t digest[crypto_generichash_BYTES_MIN];
    Name id;
    crypto_generichash(digest, sizeof digest, (const uint8_t *)message, strlen(message), NULL, 0);
    sodium_bin2hex(id.text, sizeof id.text, digest, sizeof digest);
    return id;
}
