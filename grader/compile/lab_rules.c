#include "grader/compile/lab_rules.h"

#include "grader/compile/constants.h"
#include "grader/compile/library_names.h"
#include "grader/compile/reachability.h"
#include "grader/os/files.h"

#include <glib.h>
#include <string.h>

enum { MAX_NAMES = 32, MAX_OTHER_LINES = 8 };

typedef struct {
    const LabFile *file;
    Program program;
    Undecided undecided;
    GString *violations;
    const CToken *reported[MAX_NAMES];
    size_t reported_count;
} Checker;

static const char *file_name_of(const CToken *token) {
    const char *marked = text_format("%.*s", (int)strcspn(token->file, "\n"), token->file);
    const char *name = path_name(marked);
    return text_format("%.*s", (int)strcspn(name, "\""), name);
}

/* The compiler may have read a copy, so the path is made from the student's own. */
static const char *place_of(const Checker *checker, const CToken *token) {
    const char *name = file_name_of(token);
    const char *beside = path_join(path_parent(checker->file->path), name);
    return text_format("%s:%u", is_file(beside) ? beside : name, (unsigned)token->line);
}

/* The compiler computes a call such as pow(2, 10), so the library is never asked. */
static bool is_constant_call(const Program *program, const CToken *name) {
    return c_token_is(name + 1, "(") &&
           constant_evaluate(program, name, name[1].partner + 1).is_constant;
}

/* Words that the analysis takes for names, and that cannot be the name of a symbol. */
static bool is_never_a_symbol(const CToken *name) {
    static const char keywords[] =
        "auto break case char const continue default do double else enum extern float for goto if "
        "inline int long register restrict return short signed sizeof static struct switch typedef "
        "union unsigned void volatile while _Alignas _Alignof _Bool _Generic _Noreturn "
        "_Static_assert __attribute__ __extension__ __func__ __PRETTY_FUNCTION__ "
        "__builtin_offsetof __builtin_expect";
    return c_token_is(name, keywords);
}

/* Unless the file has declared it for itself, such a name is a type of the C library. */
static bool is_library_type(const Checker *checker, const CToken *name) {
    static const char types[] = "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t "
                                "size_t ptrdiff_t intptr_t uintptr_t";
    return program_name(&checker->program, name)->declaration == NULL && c_token_is(name, types);
}

static bool may_have_symbol(const Checker *checker, const CToken *name, SymbolFlag flag) {
    if (checker->file->own != NULL) {
        return symbol_table_has(checker->file->own, name, flag);
    }
    if (flag == SYMBOL_EXPORTED) { /* no optimizer removes such a symbol */
        return symbol_table_has(checker->file->objects, name, flag);
    }
    return !is_never_a_symbol(name) && !is_library_type(checker, name);
}

static bool is_forbidden_use(const Checker *checker, const CToken *name) {
    const NameInfo *info = program_name(&checker->program, name);
    const CToken *declaration = info->declaration;
    if (!info->is_use || !info->is_reachable) {
        return false;
    }
    /* Every optimizer computes a constant condition, so there the linked code can decide. */
    if (checker->undecided == UNDECIDED_IS_REACHABLE &&
        !symbol_table_has(checker->file->linked, name, SYMBOL_UNDEFINED)) {
        return false;
    }
    const bool is_external =
        declaration == NULL ||
        (program_name(&checker->program, declaration)->definition == NULL &&
         (c_token_is(declaration + 1, "(") || c_token_has_specifier(declaration, "extern")));
    return is_external && may_have_symbol(checker, name, SYMBOL_UNDEFINED) &&
           !symbol_table_has(checker->file->linked, name, SYMBOL_EXPORTED) &&
           !library_name_is_allowed(name) && !is_constant_call(&checker->program, name);
}

static bool was_reported(const Checker *checker, const CToken *name) {
    for (size_t i = 0; i < checker->reported_count; i++) {
        if (c_tokens_equal(checker->reported[i], name)) {
            return true;
        }
    }
    return false;
}

static void add_other_places(const Checker *checker, const CToken *first) {
    const CToken *last = first;
    int count = 0;
    for (const CToken *at = first; at < checker->program.tokens.end && count < MAX_OTHER_LINES;
         at++) {
        if (c_tokens_equal(at, first) && at->line != last->line && is_forbidden_use(checker, at)) {
            g_string_append_printf(checker->violations, "%s%s:%u",
                                   count++ == 0 ? " It is also at " : ", ", file_name_of(at),
                                   (unsigned)at->line);
            last = at;
        }
    }
    g_string_append_printf(checker->violations, "%s\n", count > 0 ? "." : "");
}

static void report_use(Checker *checker, const CToken *name) {
    const CToken typed = library_name_as_typed(name);
    g_string_append_printf(checker->violations, "%s uses '%.*s', which a peer may not. %s",
                           place_of(checker, name), (int)typed.length, typed.text,
                           library_name_advice(&typed));
    add_other_places(checker, name);
    checker->reported[checker->reported_count++] = name;
}

/* A static variable that is never written, or never read, carries nothing between peers. Another
 * file could do either to one that is not static. */
static bool is_shared_state(const Checker *checker, const CToken *name) {
    const Program *program = &checker->program;
    const NameInfo *info = program_name(program, name);
    if (info->declaration != name || c_token_is(name + 1, "(") ||
        !may_have_symbol(checker, name, SYMBOL_WRITABLE)) {
        return false;
    }
    if (!c_token_has_specifier(name, "static")) {
        return info->scope_end == program->tokens.end && !c_token_has_specifier(name, "typedef") &&
               may_have_symbol(checker, name, SYMBOL_EXPORTED);
    }
    Access all = {0};
    for (const CToken *at = name; info->is_ever_changed && at < info->scope_end; at++) {
        const NameInfo *use = program_name(program, at);
        if (use->is_use && use->is_reachable && use->declaration == name) {
            const Access access = program_access(program, at);
            all = (Access){all.reads || access.reads, all.writes || access.writes};
        }
    }
    return all.reads && all.writes;
}

static void report_state(Checker *checker, const CToken *name) {
    g_string_append_printf(
        checker->violations,
        "%s has the mutable global or static '%.*s'. Many peers run from one copy of your "
        "code, and would share it. Move it into your struct, or make it const.\n",
        place_of(checker, name), (int)name->length, name->text);
    checker->reported[checker->reported_count++] = name;
}

static bool check_reachable(Checker *checker, Undecided undecided) {
    if (!reachability_mark(&checker->program, undecided)) {
        return false;
    }
    checker->undecided = undecided;
    const CTokens *tokens = &checker->program.tokens;
    for (const CToken *at = tokens->first; at < tokens->end && checker->reported_count < MAX_NAMES;
         at++) {
        if (is_forbidden_use(checker, at) && !was_reported(checker, at)) {
            report_use(checker, at);
        } else if (undecided == UNDECIDED_IS_REACHABLE && is_shared_state(checker, at)) {
            report_state(checker, at);
        }
    }
    return true;
}

bool lab_rules_check(const LabFile *file, GString *violations) {
    Checker checker = {.file = file, .violations = violations};
    const bool has_memory = program_read(&checker.program, file->preprocessed) &&
                            check_reachable(&checker, UNDECIDED_IS_DEAD) &&
                            check_reachable(&checker, UNDECIDED_IS_REACHABLE);
    program_free(&checker.program);
    return has_memory;
}
