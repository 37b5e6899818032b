/* Splits C source into tokens, and finds its brackets and statements. It accepts any text. */
#ifndef TEXT_C_TOKENS_H
#define TEXT_C_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { C_NOTHING, C_WORD, C_NUMBER, C_LITERAL, C_PUNCTUATION } CTokenKind;

typedef struct CToken {
    CTokenKind kind;
    const char *text; /* points into the source, so it does not end with the token */
    size_t length;
    const char *file; /* from the last line marker, and ended by a quote; or "" */
    uint32_t line;

    const struct CToken *parent;    /* the bracket that it is inside, or NULL */
    const struct CToken *partner;   /* the other bracket of a pair, or else the token itself */
    const struct CToken *statement; /* the first token of its statement, within `parent` */
} CToken;

/* Code may look this far before `first` and after `end`, where it finds C_NOTHING. */
enum { C_TOKENS_MARGIN = 4 };

typedef struct {
    CToken *first, *end;
} CTokens;

/* Leaves out comments and directives. In a preprocessor's output, it follows the line markers and
 * leaves out system headers. `source` must outlive the tokens. Returns false if memory runs out. */
bool c_tokens_read(CTokens *tokens, const char *source);
void c_tokens_free(CTokens *tokens);

/* Whether the token is one of `words`, which have spaces between them. NULL is none of them. */
bool c_token_is(const CToken *token, const char *words);

/* The next or previous token, past the whole of a pair of brackets that starts or ends here. */
const CToken *c_token_next(const CToken *token);
const CToken *c_token_previous(const CToken *token);

bool c_tokens_equal(const CToken *a, const CToken *b);

/* Whether a brace opens the body of a type whose keyword is in `keywords`: "struct union". */
bool c_token_opens_type(const CToken *brace, const char *keywords);

/* Whether one of `words` comes before the token in its statement, outside any brackets. */
bool c_token_has_specifier(const CToken *token, const char *words);

#endif
