/* Time, as a whole number of microseconds. */
#ifndef BASE_MICROS_H
#define BASE_MICROS_H

#include <stdint.h>

/* A duration, or a moment on one clock. Moments on two different clocks cannot be compared. */
typedef int64_t Micros;

#define MILLISECOND INT64_C(1000)
#define SECOND INT64_C(1000000)

#endif
