/* Classifies each line of a Markdown document, using libcmark. */
#ifndef GRADER_COURSE_MARKDOWN_H
#define GRADER_COURSE_MARKDOWN_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    MARKDOWN_OTHER, /* indented code, a quotation, or the continuation of a list item */
    MARKDOWN_EMPTY, /* white space, a horizontal rule, or the underline of a heading */
    MARKDOWN_HEADING_1,
    MARKDOWN_HEADING_2,
    MARKDOWN_HEADING_6 = MARKDOWN_HEADING_1 + 5,
    MARKDOWN_UNDERLINED, /* text with a line of = or - below it: a setext heading */
    MARKDOWN_BOLD,       /* a line of a paragraph that starts in bold */
    MARKDOWN_PLAIN,      /* any other line of a paragraph */
    MARKDOWN_FENCE,      /* it opens or closes a fenced code block */
    MARKDOWN_VERBATIM,   /* inside a fenced code block or an HTML block */
} MarkdownKind;

typedef struct {
    const char *text; /* points into the document's text */
    size_t length;    /* with the line ending */
    MarkdownKind kind;
} MarkdownLine;

/* All zeros is an empty document. */
typedef struct {
    MarkdownLine *lines;
    size_t count;
    bool has_unclosed_fence;
} Markdown;

/* `text` must outlive the document. Returns false if memory runs out. */
bool markdown_parse(Markdown *document, const char *text);

/* Classifies the lines from `first` onwards again, as if the document began there. */
void markdown_parse_from(Markdown *document, size_t first);

void markdown_free(Markdown *document);

/* The kind that a line would have if it stood alone. */
MarkdownKind markdown_kind_alone(const MarkdownLine *line);

/* True of a heading of any level, and of underlined text. */
bool markdown_is_heading(MarkdownKind kind);

#endif
