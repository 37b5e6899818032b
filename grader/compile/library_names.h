/* Which names from the C library lab code may use, and what to use in place of the others. */
#ifndef GRADER_COMPILE_LIBRARY_NAMES_H
#define GRADER_COMPILE_LIBRARY_NAMES_H

#include "text/c_tokens.h"

/* It gives the same result on every machine, and keeps nothing that peers would share. */
bool library_name_is_allowed(const CToken *name);

/* It is a function from <math.h>, whether it is allowed or not. */
bool library_name_is_maths(const CToken *name);

/* Why a name is not allowed, and what to use instead. */
const char *library_name_advice(const CToken *name);

/* The name that a student types, where a system header's macro has replaced it. */
CToken library_name_as_typed(const CToken *name);

#endif
