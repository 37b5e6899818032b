/* Reads a line a word at a time, with quantities such as 50ms and 5%. Case does not matter. */
#ifndef NET_FORMATS_TOKENIZER_H
#define NET_FORMATS_TOKENIZER_H

#include "base/problem.h"

#include <stdint.h>

enum { WORDS_MAX_BYTES = 1000 };

typedef struct {
    char word[WORDS_MAX_BYTES + 1]; /* the one about to be read, or empty at the end */
    const char *start;              /* of that word in the line */
    const char *keyword;            /* whose arguments are being read, for messages */
    Problem *problem;
} Words;

/* Fails if the text is longer than WORDS_MAX_BYTES. */
bool words_open(Words *words, const char *text, Problem *problem);
void words_advance(Words *words);

/* Moves past the next word if it is this one, and makes it the keyword. */
bool words_take(Words *words, const char *word);

bool words_are_over(const Words *words);
bool words_number_follows(const Words *words);

typedef struct {
    const char *suffix;
    int64_t scale;
} Unit;

typedef struct {
    const char *example; /* "a percentage, such as 5%" */
    const char *range;   /* "from 0% to 100%" */
    int64_t min, max;
    const Unit *units; /* they end with a row of zeros */
} Quantity;

extern const Unit time_units[];

/* A delay, of up to 10 s; and a moment or a stretch of a match, of up to 10 days. In microseconds.
 */
extern const Quantity quantity_delay, quantity_time;

bool words_take_quantity(Words *words, const Quantity *quantity, int64_t *value);

#endif
