/* cmocka, and one more way to assert: with the reason in plain words. */
#ifndef TESTING_EXPECT_H
#define TESTING_EXPECT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/problem.h"

/* Fails the test unless `holds`. The rest says what went wrong, and is as for printf. */
#define expect(holds, ...)                                                                         \
    do {                                                                                           \
        if (!(holds)) {                                                                            \
            Problem why;                                                                           \
            problem_set(&why, __VA_ARGS__);                                                        \
            _assert_true(0, why.text, __FILE__, __LINE__);                                         \
            abort(); /* not reached: it tells the static analyser that the test ends here */       \
        }                                                                                          \
    } while (false)

#endif
