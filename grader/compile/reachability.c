#include "grader/compile/reachability.h"

#include "grader/compile/constants.h"

#include <stdlib.h>

typedef struct {
    const Program *program;
    Undecided undecided;
    size_t *pending; /* the indexes of definitions that are reachable and not yet marked */
    size_t pending_count;
    const CToken **skip_to; /* for each token: the end of dead code that starts there, or NULL */
} Search;

/* The token after the statement that starts at `at`. */
static const CToken *statement_end(const CToken *at) {
    for (size_t open_ifs = 0;; at++) {
        while (c_token_is(at, "if for while switch")) {
            open_ifs += c_token_is(at, "if");
            at = c_token_next(at + 1);
        }
        const bool is_block = c_token_is(at, "{");
        while (!is_block && at->kind != C_NOTHING && !c_token_is(at, "; }")) {
            at = c_token_next(at);
        }
        at = (is_block ? at->partner : at) + (at->kind != C_NOTHING);
        if (open_ifs == 0 || !c_token_is(at, "else")) {
            return at;
        }
        open_ifs--;
    }
}

/* The end of the block, or the next label in it. */
static const CToken *next_entry(const CToken *at) {
    while (at->kind != C_NOTHING && !c_token_is(at, "} case") &&
           !(at == at->statement && c_token_is(at + 1, ":"))) {
        at = c_token_next(at);
    }
    return at;
}

static void set_dead(const Search *search, const CToken *first, const CToken *end) {
    if (first < end && first < search->program->tokens.end) {
        search->skip_to[first - search->program->tokens.first] = end;
    }
}

static void find_dead_branch(const Search *search, const CToken *keyword) {
    const CToken *close = keyword[1].partner;
    const Constant condition = constant_evaluate(search->program, keyword + 2, close);
    if (!condition.has_value) {
        if (condition.is_constant && search->undecided == UNDECIDED_IS_DEAD) {
            set_dead(search, keyword + 1, statement_end(keyword));
        }
        return;
    }
    const CToken *body = close + 1;
    const CToken *end = statement_end(body);
    const bool leaves = c_token_is(body + c_token_is(body, "{"), "return break continue");
    if (condition.value == 0) {
        set_dead(search, keyword + 1, end);
    } else if (c_token_is(keyword, "if") && leaves && keyword == keyword->statement) {
        set_dead(search, end, next_entry(end));
    } else if (c_token_is(keyword, "if") && c_token_is(end, "else")) {
        set_dead(search, end, statement_end(end + 1));
    }
}

/* As in "debug && log_packet()" and "debug ? clock() : 0". */
static void find_dead_operand(const Search *search, const CToken *sign) {
    const CToken *first = sign[-1].partner;
    first -= c_token_is(first - 1, "!");
    const Constant left = constant_evaluate(search->program, first, sign);
    if (!left.has_value || !c_token_is(first - 1, "( ; { } , = += -= |= return")) {
        return;
    }
    const CToken *end = sign + 1;
    while (end->kind != C_NOTHING && !c_token_is(end, ", ; ) ] } : || ?")) {
        end = c_token_next(end);
    }
    if ((left.value != 0) == c_token_is(sign, "||")) {
        set_dead(search, sign + 1, end);
    } else if (c_token_is(sign, "?") && c_token_is(end, ":")) {
        set_dead(search, end, expression_end(end));
    }
}

static bool is_at_file_scope(const Program *program, const CToken *declaration) {
    return program_name(program, declaration)->scope_end == program->tokens.end;
}

static void reach(Search *search, const CToken *declaration) {
    const Program *program = search->program;
    const CToken *definition = program_name(program, declaration)->definition;
    if (definition != NULL && is_at_file_scope(program, declaration) &&
        !program_name(program, definition)->is_reachable) {
        program_name(program, definition)->is_reachable = true;
        search->pending[search->pending_count++] = (size_t)(definition - program->tokens.first);
    }
}

static void mark_definition(Search *search, const CToken *name) {
    const Program *program = search->program;
    const CToken *start = declarator_end(name);
    const CToken *end = c_token_is(start, "{") ? start->partner : expression_end(start);
    for (const CToken *at = start; at < end;) {
        const CToken *skip_to = search->skip_to[at - program->tokens.first];
        if (skip_to != NULL) {
            at = skip_to;
            continue;
        }
        NameInfo *info = program_name(program, at);
        info->is_reachable = true;
        if (info->is_use && info->declaration != NULL) {
            reach(search, info->declaration);
        } else if (c_token_is(at, "if while")) {
            find_dead_branch(search, at);
        } else if (c_token_is(at, "&& || ?")) {
            find_dead_operand(search, at);
        }
        at++;
    }
}

static bool is_entry_point(const CToken *declaration) {
    for (const CToken *at = declaration->statement;
         at < declaration && c_token_is(declaration + 1, "("); at++) {
        if (c_token_is(at, "constructor destructor")) {
            return true;
        }
    }
    return !c_token_has_specifier(declaration, "static");
}

bool reachability_mark(const Program *program, Undecided undecided) {
    const size_t count = (size_t)(program->tokens.end - program->tokens.first) + 1;
    Search search = {.program = program,
                     .undecided = undecided,
                     .pending = calloc(count, sizeof(size_t)),
                     .skip_to = calloc(count, sizeof(const CToken *))};
    for (const CToken *at = program->tokens.first; at < program->tokens.end; at++) {
        program_name(program, at)->is_reachable = false;
    }
    const bool has_memory = search.pending != NULL && search.skip_to != NULL;
    for (const CToken *at = program->tokens.first; has_memory && at < program->tokens.end; at++) {
        if (program_name(program, at)->declaration == at && is_at_file_scope(program, at) &&
            is_entry_point(at)) {
            reach(&search, at);
        }
    }
    while (search.pending_count > 0) {
        mark_definition(&search, &program->tokens.first[search.pending[--search.pending_count]]);
    }
    free(search.pending);
    free(search.skip_to);
    return has_memory;
}
