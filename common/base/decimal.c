#include "base/decimal.h"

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
    const uint64_t unit = (uint64_t)power_of_ten((size_t)places);
    const uint64_t divisor = (uint64_t)scale;

    /* Unsigned, since INT64_MIN has no opposite. */
    const uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    const uint64_t rounded_rest = (size % divisor * unit + divisor / 2) / divisor;
    const uint64_t whole = size / divisor + rounded_rest / unit;
    const uint64_t fraction = rounded_rest % unit;
    const char *sign = value < 0 && (whole > 0 || fraction > 0) ? "-" : "";
    Decimal result;
    if (places == 0) {
        snprintf(result.text, sizeof result.text, "%s%" PRIu64, sign, whole);
    } else {
        snprintf(result.text, sizeof result.text, "%s%" PRIu64 ".%0*" PRIu64, sign, whole, places,
                 fraction);
    }
    return result;
}

Decimal decimal_short(int64_t value, int64_t scale, int places) {
    Decimal result = decimal(value, scale, places);
    while (places > 0 && result.text[strlen(result.text) - 1] == '0') {
        result = decimal(value, scale, --places);
    }
    return result;
}
