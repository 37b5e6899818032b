/* Keeps what the compiler made, under a name that is the fingerprint of all that went into it. */
#ifndef GRADER_COMPILE_CACHE_H
#define GRADER_COMPILE_CACHE_H

#include "base/hash.h"
#include "grader/course/sources.h"

/* The fingerprint of this build of netlab, and so of the course's headers and compiler. */
Hash cache_course_key(const Home *home);

/* Adds a source file to a key: its path, its text, and that of the headers beside it, above it and
 * in the other labs, and of any other file there that it includes. */
bool cache_add_source(Hash *key, const char *path, Problem *problem);

const char *cache_path(const Home *home, Hash key, const char *suffix);

/* Whether an entry is there. If so, it counts as used just now. */
bool cache_has(const char *path);

/* Makes the cache's folder, and clears out entries that have not been used for some hours. */
bool cache_prepare(const Home *home, Problem *problem);

/* Where to make an entry: in a folder of its own, which is all that a confined compiler can write.
 */
const char *cache_temporary_path(const char *path);

/* Gives a temporary file the entry's name, or throws it away. Either removes its folder. */
bool cache_publish(const char *path, Problem *problem);
void cache_discard(const char *path);

#endif
