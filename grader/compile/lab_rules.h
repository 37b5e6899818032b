/* The rules for one lab file: no library name that is not allowed, and no state outside a peer's
 * own structs. The source decides whether a rule is broken, so every compiler gives the same
 * verdict. */
#ifndef GRADER_COMPILE_LAB_RULES_H
#define GRADER_COMPILE_LAB_RULES_H

#include "grader/compile/symbol_table.h"
#include "grader/os/text.h"

#include <glib.h>

typedef struct {
    const char *path;
    const char *preprocessed;

    /* Of this file, compiled with no optimization and no built-ins. It can only clear a name of
     * suspicion, so a file that passes with NULL here passes with any table. */
    const SymbolTable *own;

    const SymbolTable *objects; /* of all the lab files of the stage, as they are linked */
    const SymbolTable *linked;  /* of those, and the course's library */
} LabFile;

/* Adds a line to `violations` for each name that breaks a rule. Returns false if memory runs out.
 */
bool lab_rules_check(const LabFile *file, GString *violations);

#endif
