/* Codes that people read out and type: the join code of a match, and a relay's room code. */
#ifndef NET_UDP_JOIN_CODE_H
#define NET_UDP_JOIN_CODE_H

#include "base/problem.h"

#include <stddef.h>
#include <stdint.h>

/* No two of these look alike, and no word can be made without a vowel. */
#define CODE_ALPHABET "BCDFGHJKMNPQRTVWXZ34679"

/* Fills `letters` with `count` letters of the alphabet, at most 12, and adds no terminator. */
void code_letters_make(char *letters, size_t count, uint64_t random);

/* Reads exactly `count` letters as people type them: in either case, with any spaces or dashes.
 * `letters` has room for a terminator too. */
bool code_letters_read(const char *text, char *letters, size_t count);

/* That makes 78,000 million codes. */
enum { JOIN_CODE_LETTERS = 8 };

/* The password of a match. It is never sent; see key_exchange.h. All zeros is no code. */
typedef struct {
    char text[JOIN_CODE_LETTERS + 1];
} JoinCode;

JoinCode join_code_make(uint64_t random);
bool join_code_read(const char *text, JoinCode *code, Problem *problem);

static inline bool join_code_is_set(const JoinCode *code) {
    return code->text[0] != '\0';
}

#endif
