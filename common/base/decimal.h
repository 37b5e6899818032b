/* Decimal numbers as people type and read them, without floating point. */
#ifndef BASE_DECIMAL_H
#define BASE_DECIMAL_H

#include <stdint.h>

/* Reads a number such as "12" or "0.25" from the start of `text`, multiplied by `scale` and rounded
 * down. Returns what follows the number. Returns NULL if there is no number, if it has more than
 * nine digits on either side of the point, or if `scale` is over a billion. */
const char *decimal_read(const char *text, int64_t scale, int64_t *value);

typedef struct {
    char text[32];
} Decimal;

/* `value` divided by `scale`, rounded to `places` decimal places.
 * Made to be used in place: printf("%s s", decimal(now_us, SECOND, 2).text). */
Decimal decimal(int64_t value, int64_t scale, int places);

/* The same, without zeros at the end of the fraction: "2.5", or "3". */
Decimal decimal_short(int64_t value, int64_t scale, int places);

#endif
