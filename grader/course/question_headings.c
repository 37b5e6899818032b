#include "grader/course/question_headings.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Markdown *document;
    const Questions *questions;
    QuestionHeading *headings;
    MarkdownKind usual_kind;
    MatchStrength found[MAX_QUESTIONS]; /* the strongest line that starts each answer */
} Search;

static bool can_be_heading(MarkdownKind kind) {
    return markdown_is_heading(kind) || kind == MARKDOWN_BOLD || kind == MARKDOWN_PLAIN;
}

/* In running text, a bare number or a few words of a title mean nothing. */
static void match_lines(Search *search) {
    for (size_t i = 0; i < search->document->count; i++) {
        const MarkdownLine *line = &search->document->lines[i];
        QuestionMatch match = {0};
        if (can_be_heading(line->kind)) {
            match = questions_match(search->questions, line);
        }
        if (line->kind == MARKDOWN_PLAIN && match.strength == MATCH_WEAK) {
            match = (QuestionMatch){0};
        }
        search->headings[i] = (QuestionHeading){.match = match};
    }
}

/* How much a line says about the kind of line that this writer uses for questions. */
static int weight_as_example(const Search *search, size_t line) {
    enum { NONE, DOUBTFUL, LIKELY, CERTAIN };
    const QuestionMatch match = search->headings[line].match;
    const bool is_plain = search->document->lines[line].kind == MARKDOWN_PLAIN;
    if (match.strength == MATCH_NONE || search->questions->list[match.question].number == 0) {
        return NONE;
    }
    if (match.strength == MATCH_WEAK) {
        const bool is_documents_title = line == 0 && match.question != 0;
        return is_documents_title ? NONE : DOUBTFUL;
    }
    if (is_plain) {
        return match.strength == MATCH_EXACT || match.strength == MATCH_PREFIXED ? LIKELY
                                                                                 : DOUBTFUL;
    }
    return match.strength == MATCH_EXACT ? CERTAIN : LIKELY;
}

static MarkdownKind find_usual_kind(const Search *search) {
    MarkdownKind kind = MARKDOWN_HEADING_2;
    int best = 0;
    for (size_t i = 0; i < search->document->count; i++) {
        if (weight_as_example(search, i) > best) {
            best = weight_as_example(search, i);
            kind = search->document->lines[i].kind;
        }
    }
    return kind;
}

static void start_answer(Search *search, size_t line) {
    const QuestionMatch match = search->headings[line].match;
    search->headings[line].starts_answer = true;
    if (match.strength > search->found[match.question]) {
        search->found[match.question] = match.strength;
    }
}

/* Lines of the usual kind that have more than a number. In plain text only the first counts, since
 * a sentence may also begin with "Question 1". */
static void take_named_headings(Search *search) {
    for (size_t i = 0; i < search->document->count; i++) {
        const QuestionMatch match = search->headings[i].match;
        if (search->document->lines[i].kind == search->usual_kind &&
            match.strength >= MATCH_PREFIXED &&
            (search->usual_kind != MARKDOWN_PLAIN || search->found[match.question] == MATCH_NONE)) {
            start_answer(search, i);
        }
    }
}

/* A heading of the usual kind may repeat a number, to add to an earlier answer. */
static bool number_starts_answer(const Search *search, size_t line, bool has_begun) {
    const MarkdownKind kind = search->document->lines[line].kind;
    if (search->found[search->headings[line].match.question] == MATCH_NONE) {
        return kind == search->usual_kind || kind != MARKDOWN_PLAIN;
    }
    return has_begun && kind == search->usual_kind && markdown_is_heading(kind);
}

/* Takes lines that have only a number, of the usual kind or else of the other kinds. A "2." that
 * follows a "1." inside one answer belongs to that answer's own list. */
static void take_numbered_headings(Search *search, bool of_usual_kind) {
    bool has_begun[MAX_QUESTIONS] = {false};
    unsigned next_in_list[MARKDOWN_VERBATIM + 1] = {0};
    for (size_t i = 0; i < search->document->count; i++) {
        const QuestionHeading *heading = &search->headings[i];
        const MarkdownKind kind = search->document->lines[i].kind;
        if (!heading->starts_answer && heading->match.strength == MATCH_NUMBER &&
            (kind == search->usual_kind) == of_usual_kind) {
            const unsigned number = search->questions->list[heading->match.question].number;
            if (number != next_in_list[kind] &&
                number_starts_answer(search, i, has_begun[heading->match.question])) {
                start_answer(search, i);
            } else {
                next_in_list[kind] = number + 1;
            }
        }
        if (heading->starts_answer) {
            has_begun[heading->match.question] = true;
            memset(next_in_list, 0, sizeof next_in_list);
        }
    }
}

/* For each question that still has no heading, takes the first line of this strength. */
static void take_missing_headings(Search *search, MatchStrength strength) {
    for (size_t i = 0; i < search->document->count; i++) {
        const QuestionMatch match = search->headings[i].match;
        if (match.strength == strength && search->found[match.question] == MATCH_NONE &&
            (strength != MATCH_WEAK || search->document->lines[i].kind == search->usual_kind)) {
            start_answer(search, i);
        }
    }
}

static void choose_headings(Search *search) {
    memset(search->found, 0, sizeof search->found);
    match_lines(search);
    search->usual_kind = find_usual_kind(search);
    take_named_headings(search);
    take_missing_headings(search, MATCH_EXACT);
    take_numbered_headings(search, true);
    take_missing_headings(search, MATCH_PREFIXED);
    take_missing_headings(search, MATCH_TITLE);
    take_numbered_headings(search, false);
    take_missing_headings(search, MATCH_WEAK);
}

/* A fence that is not closed runs to the next block's fence, so it can look closed. The question's
 * title is enough to show that. A number is enough only if a fence is open at the end. */
static bool is_hidden_heading(const Search *search, const MarkdownLine *line) {
    if (line->kind != MARKDOWN_VERBATIM || line->text[0] != '#') {
        return false;
    }
    const QuestionMatch match = questions_match(search->questions, line);
    if (match.strength <= search->found[match.question] || match.strength < MATCH_NUMBER) {
        return false;
    }
    const MarkdownKind kind = markdown_kind_alone(line);
    if (match.strength == MATCH_EXACT && markdown_is_heading(kind)) {
        return search->found[match.question] < MATCH_NUMBER || search->document->has_unclosed_fence;
    }
    return kind == search->usual_kind && search->found[match.question] < MATCH_NUMBER &&
           (match.strength == MATCH_TITLE || search->document->has_unclosed_fence);
}

/* Returns the count of lines if there is none. */
static size_t find_hidden_heading(const Search *search) {
    size_t line = 0;
    while (line < search->document->count &&
           !is_hidden_heading(search, &search->document->lines[line])) {
        line++;
    }
    return line;
}

QuestionHeading *question_headings_find(Markdown *document, const Questions *questions) {
    Search search = {.document = document,
                     .questions = questions,
                     .headings = calloc(document->count + 1, sizeof(QuestionHeading))};
    if (search.headings == NULL) {
        return NULL;
    }
    choose_headings(&search);
    for (size_t round = 0; round < questions->count; round++) {
        const size_t hidden = find_hidden_heading(&search);
        if (hidden == document->count) {
            break;
        }
        markdown_parse_from(document, hidden);
        choose_headings(&search);
    }
    return search.headings;
}
