#include "text/c_tokens.h"

#include "base/integers.h"
#include "text/c_source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *at;
    const char *file;
    uint32_t line;
    int include_depth;
    int system_depth; /* at which a system header was entered, or 0 outside one */
} Scanner;

bool c_token_is(const CToken *token, const char *words) {
    for (const char *word = words; token != NULL && *word != '\0'; word += *word == ' ') {
        size_t length = 0; /* the words are too short for strcspn to be quick */
        while (word[length] != ' ' && word[length] != '\0') {
            length++;
        }
        if (length == token->length && word[0] == token->text[0] &&
            memcmp(word, token->text, length) == 0) {
            return true;
        }
        word += length;
    }
    return false;
}

const CToken *c_token_next(const CToken *token) {
    return (token->partner > token ? token->partner : token) + 1;
}

const CToken *c_token_previous(const CToken *token) {
    return (token->partner < token ? token->partner : token) - 1;
}

bool c_tokens_equal(const CToken *a, const CToken *b) {
    return a->length == b->length && a->length > 0 && memcmp(a->text, b->text, a->length) == 0;
}

bool c_token_opens_type(const CToken *brace, const char *keywords) {
    return c_token_is(brace, "{") &&
           (c_token_is(brace - 1, keywords) ||
            (brace[-1].kind == C_WORD && c_token_is(brace - 2, keywords)));
}

bool c_token_has_specifier(const CToken *token, const char *words) {
    enum { MAX_SPECIFIERS = 16 };
    if (c_token_is(token->parent, "(") && c_token_is(token->parent + 1, "*")) {
        token = token->parent; /* as in "static int (*hook)(void)" */
    }
    const CToken *at = token->statement;
    for (int i = 0; i < MAX_SPECIFIERS && at < token; i++, at = c_token_next(at)) {
        if (c_token_is(at, words)) {
            return true;
        }
    }
    return false;
}

static void advance(Scanner *scanner, size_t length) {
    for (; length > 0; length--) {
        scanner->line += *scanner->at++ == '\n';
    }
}

/* A line marker is `# LINE "FILE" FLAGS`. Flag 1 enters a file, 2 returns to one, and 3 says that
 * it is a system header. */
static void follow_line_marker(Scanner *scanner, const char *directive) {
    char *rest = NULL;
    const unsigned long line = strtoul(directive + 1, &rest, 10);
    if (rest == directive + 1 || rest[0] != ' ' || rest[1] != '"') {
        return;
    }
    scanner->line = (uint32_t)line - 1;
    scanner->file = rest + 2;
    const char *flags = rest + 1 + c_source_literal_length(rest + 1);
    scanner->include_depth += (strncmp(flags, " 1", 2) == 0) - (strncmp(flags, " 2", 2) == 0);
    if (scanner->system_depth == 0 && strncmp(flags, " 1 3", 4) == 0) {
        scanner->system_depth = scanner->include_depth;
    } else if (scanner->include_depth < scanner->system_depth) {
        scanner->system_depth = 0;
    }
}

static void skip_directive(Scanner *scanner) {
    const char *directive = scanner->at;
    while (*scanner->at != '\0' && *scanner->at != '\n') {
        const char *at = scanner->at;
        const size_t length = c_source_comment_length(at) + c_source_literal_length(at);
        advance(scanner, length > 0 ? length : 1 + (size_t)(at[0] == '\\' && at[1] == '\n'));
    }
    follow_line_marker(scanner, directive);
}

static void skip_to_token(Scanner *scanner) {
    for (;;) {
        const size_t length =
            strspn(scanner->at, " \t\n\r\f\v\\") + c_source_comment_length(scanner->at);
        if (length > 0) {
            advance(scanner, length);
        } else if (*scanner->at == '#') {
            skip_directive(scanner);
        } else {
            return;
        }
    }
}

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_' || (character & 0x80) != 0;
}

static size_t punctuation_length(const char *text) {
    static const char *const operators[] = {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>",
                                            "<=",  ">=",  "==",  "!=", "&&", "||", "+=", "-=",
                                            "*=",  "/=",  "%=",  "&=", "|=", "^="};
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (text[0] == operators[i][0] && strncmp(text, operators[i], strlen(operators[i])) == 0) {
            return strlen(operators[i]);
        }
    }
    return 1;
}

static CToken token_at(const char *text) {
    const bool is_number = isdigit((unsigned char)text[text[0] == '.']);
    size_t length = 0;
    while (is_word_character(text[length]) || (is_number && text[length] == '.')) {
        length++;
    }
    if (length > 0) {
        return (CToken){.kind = is_number ? C_NUMBER : C_WORD, .text = text, .length = length};
    }
    length = c_source_literal_length(text);
    return (CToken){.kind = length > 0 ? C_LITERAL : C_PUNCTUATION,
                    .text = text,
                    .length = length > 0 ? length : punctuation_length(text)};
}

/* Returns how many tokens there are, and stores them unless `tokens` is NULL. */
static size_t scan(const char *source, CToken *tokens) {
    Scanner scanner = {.at = source, .file = "", .line = 1};
    size_t count = 0;
    for (skip_to_token(&scanner); *scanner.at != '\0'; skip_to_token(&scanner)) {
        CToken token = token_at(scanner.at);
        token.file = scanner.file;
        token.line = scanner.line;
        if (scanner.system_depth == 0 && tokens != NULL) {
            tokens[count] = token;
        }
        count += scanner.system_depth == 0;
        advance(&scanner, token.length);
    }
    return count;
}

static bool starts_statement(const CToken *token) {
    const CToken *previous = token - 1;
    if (c_token_is(previous, "}")) {
        return !c_token_opens_type(previous->partner, "struct union enum") &&
               !c_token_is(token, ", ; . [");
    }
    if (c_token_is(previous, ":")) {
        return c_token_is(previous->statement, "case") || previous->statement == previous - 1;
    }
    return previous->kind == C_NOTHING || c_token_is(previous, "; ( [ {");
}

static void find_structure(const CTokens *tokens) {
    const CToken *open = NULL;
    for (CToken *token = tokens->first; token < tokens->end; token++) {
        if (open != NULL && c_token_is(token, ") ] }")) {
            tokens->first[open - tokens->first].partner = token;
            token->partner = open;
            token->statement = open->statement;
            open = open->parent;
        } else {
            token->statement = starts_statement(token) ? token : token[-1].statement;
        }
        token->parent = open;
        open = c_token_is(token, "( [ {") ? token : open;
    }
}

bool c_tokens_read(CTokens *tokens, const char *source) {
    const size_t count = scan(source, NULL);
    const size_t room = count + 2 * C_TOKENS_MARGIN;
    CToken *all = calloc(room, sizeof *all);
    *tokens = (CTokens){0};
    if (all == NULL) {
        return false;
    }
    *tokens = (CTokens){all + C_TOKENS_MARGIN, all + C_TOKENS_MARGIN + count};
    scan(source, tokens->first);
    for (CToken *token = all; token < all + room; token++) {
        token->partner = token->statement = token;
    }
    find_structure(tokens);
    return true;
}

void c_tokens_free(CTokens *tokens) {
    if (tokens->first != NULL) {
        free(tokens->first - C_TOKENS_MARGIN);
    }
    *tokens = (CTokens){0};
}
