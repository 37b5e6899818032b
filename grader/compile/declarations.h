/* Links each name in preprocessed C to its declaration, and finds how each variable is used.
 *
 * It goes by the shape of the tokens, and knows no types. It is for code that has compiled. */
#ifndef GRADER_COMPILE_DECLARATIONS_H
#define GRADER_COMPILE_DECLARATIONS_H

#include "text/c_tokens.h"

/* What is known of one token. */
typedef struct {
    /* The first declaration of this name in its scope. It is NULL for a name from a system header,
     * and for a token that is not the name of a variable, function, type or enumerator. */
    const CToken *declaration;
    bool is_use;       /* it is a name, and is not being declared here */
    bool is_reachable; /* reachability.h sets it */

    /* These are set only for a first declaration. */
    const CToken *definition; /* the declaration that has the body or the initializer, or NULL */
    const CToken *scope_end;
    const CToken *shadowed; /* the outer declaration that it hides, or NULL */
    bool is_ever_changed;
} NameInfo;

typedef struct {
    CTokens tokens;
    NameInfo *names; /* one for each token */
} Program;

/* `source` must outlive the program. Returns false if memory runs out. Free it in either case. */
bool program_read(Program *program, const char *source);
void program_free(Program *program);

NameInfo *program_name(const Program *program, const CToken *token);

/* The token after a declared name and its brackets, such as "=", "{" or ";". */
const CToken *declarator_end(const CToken *name);

/* The first "," or ";" at the level of `token`, or else the bracket that closes that level. */
const CToken *expression_end(const CToken *token);

/* Taking a variable's address counts as both reading and writing it. */
typedef struct {
    bool reads, writes;
} Access;

/* What a use does to the variable itself. Writing through a pointer only reads the pointer. */
Access program_access(const Program *program, const CToken *use);

#endif
