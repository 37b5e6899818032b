#include "grader/compile/constants.h"

#include "base/integers.h"
#include "grader/compile/library_names.h"

#include <stdlib.h>
#include <string.h>

/* Limits the work and the recursion that one expression can cause. */
enum { MAX_STEPS = 256, MAX_TOKENS = 128 };

typedef struct {
    const Program *program;
    int steps;
} Evaluator;

static Constant evaluate(Evaluator *evaluator, const CToken *first, const CToken *end);

static Constant known(int64_t value) {
    return (Constant){.is_constant = true, .has_value = true, .value = value};
}

static Constant evaluate_number(const CToken *number) {
    char *rest = NULL;
    const int64_t value = strtoll(number->text, &rest, 0);
    const bool is_integer = rest + strspn(rest, "uUlL") == number->text + number->length;
    return is_integer ? known(value) : (Constant){.is_constant = true};
}

static Constant evaluate_enumerator(Evaluator *evaluator, const CToken *name) {
    int64_t offset = 0;
    const CToken *at = name;
    for (; at > name->parent && !c_token_is(at, "="); at = c_token_previous(at)) {
        offset += c_token_is(at, ",");
    }
    Constant constant =
        at > name->parent ? evaluate(evaluator, at + 1, expression_end(at)) : known(0);
    constant.is_constant = true;
    constant.value = (int64_t)((uint64_t)constant.value + (uint64_t)offset);
    return constant;
}

static Constant evaluate_name(Evaluator *evaluator, const CToken *name) {
    const CToken *declaration = program_name(evaluator->program, name)->declaration;
    if (declaration == NULL) {
        return (Constant){0};
    }
    const NameInfo *info = program_name(evaluator->program, declaration);
    if (info->is_ever_changed) {
        return (Constant){0};
    }
    if (info->definition != NULL && c_token_is(info->definition + 1, "=")) {
        return evaluate(evaluator, info->definition + 2, expression_end(info->definition));
    }
    if (c_token_opens_type(declaration->parent, "enum")) {
        return evaluate_enumerator(evaluator, declaration);
    }
    const bool is_zeroed =
        c_token_has_specifier(declaration, "static") && c_token_is(declaration + 1, ", ;");
    return is_zeroed ? known(0) : (Constant){0};
}

/* The operator that binds least tightly, or NULL. */
static const CToken *find_operator(const CToken *first, const CToken *end) {
    static const char *const levels[] = {"? = ,", "||",        "&&",    "| ^", "&",
                                         "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    for (size_t level = 0; level < COUNT_OF(levels); level++) {
        for (const CToken *at = end - 1; at > first; at = c_token_previous(at)) {
            const bool is_binary = at[-1].kind != C_PUNCTUATION || c_token_is(at - 1, ") ] ++ --");
            if (is_binary && c_token_is(at, levels[level])) {
                return at;
            }
        }
    }
    return NULL;
}

static Constant apply(const CToken *sign, Constant left, Constant right) {
    const bool decider = c_token_is(sign, "||");
    if (c_token_is(sign, "|| &&") && ((left.has_value && (left.value != 0) == decider) ||
                                      (right.has_value && (right.value != 0) == decider))) {
        return known(decider);
    }
    const uint64_t a = (uint64_t)left.value;
    const uint64_t b = (uint64_t)right.value;
    const struct {
        const char *sign;
        uint64_t value;
    } results[] = {{"|| &&", !decider},
                   {"|", a | b},
                   {"&", a & b},
                   {"==", a == b},
                   {"!=", a != b},
                   {"<", left.value < right.value},
                   {">", left.value > right.value},
                   {"<=", left.value <= right.value},
                   {">=", left.value >= right.value},
                   {"<<", a << (b % 64)},
                   {"+", a + b},
                   {"-", a - b},
                   {"*", a * b}};
    for (size_t i = 0; left.has_value && right.has_value && i < COUNT_OF(results); i++) {
        if (c_token_is(sign, results[i].sign)) {
            return known((int64_t)results[i].value);
        }
    }
    return (Constant){.is_constant = left.is_constant && right.is_constant};
}

/* As in "config.debug". */
static bool is_member_of_constant(const Program *program, const CToken *first, const CToken *end) {
    const CToken *declaration = program_name(program, first)->declaration;
    return first + 3 == end && c_token_is(first + 1, ".") && declaration != NULL &&
           c_token_has_specifier(declaration, "static") &&
           !program_name(program, declaration)->is_ever_changed;
}

static Constant evaluate_operand(Evaluator *evaluator, const CToken *first, const CToken *end) {
    if (first + 1 == end) {
        return first->kind == C_NUMBER ? evaluate_number(first)
               : first->kind == C_WORD ? evaluate_name(evaluator, first)
                                       : (Constant){.is_constant = true};
    }
    if (c_token_is(first, "(") && first->partner + 1 == end) {
        return evaluate(evaluator, first + 1, end - 1);
    }
    if (c_token_is(first, "sizeof")) {
        return (Constant){.is_constant = true};
    }
    if (is_member_of_constant(evaluator->program, first, end)) {
        return (Constant){.is_constant = true};
    }
    const bool is_cast =
        c_token_is(first, "(") && c_token_is(first->partner - 1, "int long float double *");
    const bool is_maths = c_token_is(first + 1, "(") && library_name_is_maths(first);
    if (!is_cast && !is_maths && !c_token_is(first, "! - + ~")) {
        return (Constant){0};
    }
    const Constant operand = evaluate(evaluator, first->partner + 1, end);
    if (operand.has_value && c_token_is(first, "! -")) {
        return known(c_token_is(first, "!") ? !operand.value
                                            : (int64_t)(0 - (uint64_t)operand.value));
    }
    return (Constant){.is_constant = operand.is_constant};
}

/* The largest value of a variable or member with an unsigned type, or 0 for any other. */
static int64_t unsigned_maximum(const Program *program, const CToken *name) {
    enum { MAX_TYPEDEFS = 4 };
    static const struct {
        const char *types;
        int64_t maximum;
    } limits[] = {{"uint8_t", UINT8_MAX},
                  {"uint16_t", UINT16_MAX},
                  {"uint32_t", UINT32_MAX},
                  {"uint64_t size_t unsigned", INT64_MAX}};
    for (int depth = 0; depth <= MAX_TYPEDEFS && name->kind == C_WORD; depth++) {
        const CToken *declaration = program_name(program, name)->declaration;
        if (declaration == NULL) {
            break;
        }
        name = c_token_is(declaration - 1, ",") ? declaration->statement : declaration - 1;
        name -= c_token_is(name - 1, "unsigned");
        for (size_t i = 0; i < COUNT_OF(limits); i++) {
            if (c_token_is(name, limits[i].types)) {
                return limits[i].maximum;
            }
        }
    }
    return 0;
}

/* gcc removes a test such as "size < 0" even when it does not optimize. */
static bool is_out_of_range(const Program *program, const CToken *first, const CToken *sign,
                            int64_t bound) {
    for (const CToken *at = first + 1; at < sign; at += 2) {
        if (!c_token_is(at, ". ->")) {
            return false;
        }
    }
    const int64_t maximum = unsigned_maximum(program, sign - 1);
    return maximum > 0 &&
           ((c_token_is(sign, "<") && bound == 0) || (c_token_is(sign, ">") && bound >= maximum) ||
            (c_token_is(sign, ">=") && bound > maximum));
}

static Constant evaluate(Evaluator *evaluator, const CToken *first, const CToken *end) {
    if (first >= end || end - first > MAX_TOKENS || evaluator->steps++ >= MAX_STEPS) {
        return (Constant){0};
    }
    const CToken *sign = find_operator(first, end);
    if (sign == NULL) {
        return evaluate_operand(evaluator, first, end);
    }
    const Constant left = evaluate(evaluator, first, sign);
    const Constant right = evaluate(evaluator, sign + 1, end);
    return right.has_value && is_out_of_range(evaluator->program, first, sign, right.value)
               ? known(0)
               : apply(sign, left, right);
}

Constant constant_evaluate(const Program *program, const CToken *first, const CToken *end) {
    return evaluate(&(Evaluator){.program = program}, first, end);
}
