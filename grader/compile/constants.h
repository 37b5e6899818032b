/* Evaluates expressions that are the same in every run. A variable counts as a constant if it has a
 * constant initializer and nothing changes it, as in "bool debug = false;". */
#ifndef GRADER_COMPILE_CONSTANTS_H
#define GRADER_COMPILE_CONSTANTS_H

#include "grader/compile/declarations.h"

typedef struct {
    bool is_constant;
    bool has_value; /* only integers, comparisons and logic are computed */
    int64_t value;
} Constant;

/* The expression is the tokens from `first` up to `end`. */
Constant constant_evaluate(const Program *program, const CToken *first, const CToken *end);

#endif
