/* The text of a C file, in one form, whichever editor saved it. */
#ifndef TEXT_C_SOURCE_H
#define TEXT_C_SOURCE_H

#include "base/problem.h"

#include <stddef.h>

/* Turns the bytes of a file into a string that every compiler reads in the same way. Each line
 * keeps its number.
 *
 * UTF-16 and UTF-32 become UTF-8, every line ends in LF, and a Ctrl-Z or NUL at the end is dropped.
 * Outside comments and literals, no-break spaces and curly quotes become ASCII, and zero-width
 * characters are dropped.
 *
 * `*bytes` is from malloc, with room for one more byte, and may be replaced. The caller frees it,
 * even on failure. Returns false if the bytes are not plain text. */
bool c_source_normalize(char **bytes, size_t *size, Problem *problem);

/* The length of the comment, or of the string or character literal, that starts at `text`; or 0. */
size_t c_source_comment_length(const char *text);
size_t c_source_literal_length(const char *text);

enum { INCLUDE_NAME_BYTES = 1024 };

typedef struct {
    char name[INCLUDE_NAME_BYTES]; /* with a slash for each backslash */
    bool is_quoted;                /* as "name", and not as <name> */
} Include;

/* May change the name. */
typedef void (*IncludeVisitor)(void *context, Include *include);

/* Visits each #include of a normalized text, whatever #if it is under. Returns a copy of the text
 * with the names as the visitor left them, for the caller to free; or NULL if memory runs out. */
char *c_source_map_includes(const char *text, IncludeVisitor visit, void *context);

/* One that is half this long, or more, is not visited. */
typedef struct {
    char name[128];
    bool is_member; /* it comes straight after "." or "->" */
} Identifier;

/* May change the name. */
typedef void (*IdentifierVisitor)(void *context, Identifier *identifier);

/* The same for each identifier that is not in a comment, a literal or an #include. */
char *c_source_map_identifiers(const char *text, IdentifierVisitor visit, void *context);

#endif
