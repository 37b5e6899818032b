/* People's names, and the names of their files. */
#ifndef GRADER_CLASS_NAMES_H
#define GRADER_CLASS_NAMES_H

#include "base/hash.h"
#include "grader/os/text.h"

enum { LONG_NAME_BYTES = 256 };

/* UTF-8 on one line, safe to print. What does not fit is left out. */
typedef struct {
    char text[LONG_NAME_BYTES];
} Name;

/* Bytes that are not UTF-8 are taken to be Windows-1252. Every kind of space becomes a plain
 * one, and those at either end are dropped. */
Name name_of(const char *bytes, size_t size);

/* The same for a text of any length, which keeps its lines. */
const char *long_text_of(const char *bytes, size_t size);

/* A name in lower case, with each accent in one form and no invisible characters, for
 * comparing. */
Name name_fold(const char *text);

/* Equal for names that differ only so, or in the order of their words: "Doe, Jane" and "jane_doe".
 * It is 0 for a name with no words. */
Hash name_key(const char *text);

/* Only the letters and digits, in lower case and without accents: "O'Neil, Zoë" gives "oneilzoe".
 * Course systems shorten names in this way when they name files. */
Name name_letters(const char *text);

/* Whether a name from a file's name could be this student's. One of the two may lack some of the
 * other's words, and `in_file` may have them in any order, or run together. */
bool names_agree(const char *in_file, const char *full_name);

#endif
