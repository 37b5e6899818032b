/* Tells whether two hand-ins are the same once comments and spacing are gone, however each
 * was saved. */
#ifndef GRADER_CLASS_DUPLICATE_CHECK_H
#define GRADER_CLASS_DUPLICATE_CHECK_H

#include "base/hash.h"
#include "grader/course/home.h"
#include "grader/course/labs.h"

/* The fingerprint of one file. It is 0 if the file cannot be read. */
Hash normalised_hash_of(const char *path);

/* "starter", "reference" or "alternative", if the course has a file with that fingerprint; or NULL.
 */
const char *duplicate_in_course(const Home *home, ModuleId module, Hash normalised_hash);

#endif
