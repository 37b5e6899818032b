/* People's names, and the names of their files. */
#ifndef GRADER_CLASS_NAMES_H
#define GRADER_CLASS_NAMES_H

#include "base/hash.h"

enum { LONG_NAME_BYTES = 256 };

/* UTF-8 on one line, safe to print. What does not fit is left out. */
typedef struct {
    char text[LONG_NAME_BYTES];
} Name;

/* Bytes that are not UTF-8 are taken to be Windows-1252. Spaces at either end are dropped. */
Name name_of(const char *bytes, size_t size);

/* The same in lower case, with each accent in one form, for comparing. */
Name name_fold(const char *text);

/* Equal for names that differ only so, or in the order of their words: "Doe, Jane" and "jane_doe".
 * It is 0 for a name with no words. */
Hash name_key(const char *text);

#endif
