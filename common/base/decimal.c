#include "base/decimal.h"

#include "base/integers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_DIGITS = 9, MAX_SCALE = 1000000000 };

static const char digits[] = "0123456789";

static int64_t number_of(const char *text, size_t length) {
    int64_t number = 0;
    for (size_t i = 0; i < length; i++) {
        number = 10 * number + (text[i] - '0');
    }
    return number;
}

static int64_t power_of_ten(size_t exponent) {
    int64_t power = 1;
    for (size_t i = 0; i < exponent; i++) {
        power *= 10;
    }
    return power;
}

const char *decimal_read(const char *text, int64_t scale, int64_t *value) {
    const size_t whole = strspn(text, digits);
    const char *fraction = text + whole + (text[whole] == '.');
    const size_t places = strspn(fraction, digits);
    if (whole + places == 0 || whole > MAX_DIGITS || places > MAX_DIGITS || scale > MAX_SCALE) {
        return NULL;
    }
    *value =
        number_of(text, whole) * scale + number_of(fraction, places) * scale / power_of_ten(places);
    return fraction + places;
}

Decimal decimal(int64_t value, int64_t scale, int places) {
    const int64_t unit = power_of_ten((size_t)places);
    const int64_t size = int_abs(value);
    const int64_t rounded = size / scale * unit + (size % scale * unit + scale / 2) / scale;
    const char *sign = value < 0 && rounded > 0 ? "-" : "";
    Decimal result;
    if (places == 0) {
        snprintf(result.text, sizeof result.text, "%s%" PRId64, sign, rounded);
    } else {
        snprintf(result.text, sizeof result.text, "%s%" PRId64 ".%0*" PRId64, sign, rounded / unit,
                 places, rounded % unit);
    }
    return result;
}
