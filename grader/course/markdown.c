#include "grader/course/markdown.h"

#include <cmark.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static size_t line_length(const char *text) {
    const size_t length = strcspn(text, "\r\n");
    if (text[length] == '\r' && text[length + 1] == '\n') {
        return length + 2;
    }
    return text[length] != '\0' ? length + 1 : length;
}

static size_t indent_of(const MarkdownLine *line) {
    return strspn(line->text, " \t");
}

/* Whether the line has nothing but white space and one run of `marks`. */
static bool has_only(const MarkdownLine *line, const char *marks) {
    const char *at = line->text + indent_of(line);
    at += strspn(at, marks);
    at += strspn(at, " \t");
    return *at == '\0' || *at == '\r' || *at == '\n';
}

static bool is_underline(const MarkdownLine *line) {
    return !has_only(line, "") && (has_only(line, "=") || has_only(line, "-"));
}

static size_t count_newlines(const char *text) {
    size_t count = 0;
    for (; *text != '\0'; text++) {
        count += *text == '\n';
    }
    return count;
}

/* A line of - after a numbered list is a horizontal rule, and does not underline the last item. */
static bool continues_numbered_list(const Markdown *document, size_t index) {
    const MarkdownLine *line = &document->lines[index];
    return index > 0 && line[-1].kind == MARKDOWN_PLAIN &&
           isdigit((unsigned char)line[-1].text[0]) && isdigit((unsigned char)line->text[0]);
}

/* Underlines are found here and not by libcmark, because CommonMark reads an underlined "1. Title"
 * as a list item, and the writer meant a heading. */
static void mark_paragraph(Markdown *document, size_t first, size_t last) {
    for (size_t i = first; i <= last; i++) {
        MarkdownLine *line = &document->lines[i];
        const char *start = line->text + indent_of(line);
        if (line->kind == MARKDOWN_EMPTY || indent_of(line) > 1) {
            continue;
        }
        if (i + 1 < document->count && is_underline(&line[1]) &&
            !continues_numbered_list(document, i)) {
            line->kind = MARKDOWN_UNDERLINED;
            line[1].kind = MARKDOWN_EMPTY;
        } else if (strncmp(start, "**", 2) == 0 || strncmp(start, "__", 2) == 0) {
            line->kind = MARKDOWN_BOLD;
        } else {
            line->kind = MARKDOWN_PLAIN;
        }
    }
}

static void mark_heading(Markdown *document, cmark_node *node, size_t first) {
    const MarkdownLine *line = &document->lines[first];
    const char *start = line->text + indent_of(line);
    const int level = cmark_node_get_heading_level(node);
    if (strspn(start, "#") == (size_t)level && strchr(" \t\r\n", start[level]) != NULL) {
        document->lines[first].kind = (MarkdownKind)(MARKDOWN_HEADING_1 + level - 1);
        return;
    }
    /* A setext heading. Versions of libcmark disagree about its last line. */
    size_t last = first;
    while (last + 1 < document->count && !is_underline(&document->lines[last + 1])) {
        last++;
    }
    mark_paragraph(document, first, last);
}

static void mark_verbatim(Markdown *document, size_t first, size_t count) {
    for (size_t i = first; i < first + count && i < document->count; i++) {
        document->lines[i].kind = MARKDOWN_VERBATIM;
    }
}

static void mark_code(Markdown *document, cmark_node *node, size_t first) {
    enum { CODE_INDENT = 4 };
    MarkdownLine *line = &document->lines[first];
    if (strspn(line->text, " ") >= CODE_INDENT || line->text[strspn(line->text, " ")] == '\t') {
        return;
    }
    const size_t count = count_newlines(cmark_node_get_literal(node));
    line->kind = MARKDOWN_FENCE;
    mark_verbatim(document, first + 1, count);
    if (first + 1 + count < document->count) {
        line[1 + count].kind = MARKDOWN_FENCE;
    } else {
        document->has_unclosed_fence = true;
    }
}

/* libcmark counts lines from 1, and was given the document from line `offset`. */
static size_t line_index(const Markdown *document, size_t offset, int number) {
    const size_t index = offset + (size_t)(number > 0 ? number - 1 : 0);
    return index < document->count ? index : document->count - 1;
}

static void mark_block(Markdown *document, cmark_node *node, size_t offset) {
    const size_t first = line_index(document, offset, cmark_node_get_start_line(node));
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_HEADING:
        mark_heading(document, node, first);
        break;
    case CMARK_NODE_PARAGRAPH:
        mark_paragraph(document, first,
                       line_index(document, offset, cmark_node_get_end_line(node)));
        break;
    case CMARK_NODE_CODE_BLOCK:
        mark_code(document, node, first);
        break;
    case CMARK_NODE_HTML_BLOCK:
        mark_verbatim(document, first, count_newlines(cmark_node_get_literal(node)));
        break;
    case CMARK_NODE_THEMATIC_BREAK:
        document->lines[first].kind = MARKDOWN_EMPTY;
        break;
    default:
        break;
    }
}

/* An item may be a number alone, with its text in the paragraph after the list. */
static void mark_list(Markdown *document, cmark_node *list, size_t offset) {
    for (cmark_node *item = cmark_node_first_child(list); item != NULL;
         item = cmark_node_next(item)) {
        const size_t first = line_index(document, offset, cmark_node_get_start_line(item));
        mark_paragraph(document, first, first);
        for (cmark_node *node = cmark_node_first_child(item); node != NULL;
             node = cmark_node_next(node)) {
            const cmark_node_type type = cmark_node_get_type(node);
            const bool starts_item =
                cmark_node_get_start_line(node) == cmark_node_get_start_line(item);
            if (type == CMARK_NODE_PARAGRAPH || (type == CMARK_NODE_HEADING && !starts_item)) {
                mark_block(document, node, offset);
            }
        }
    }
}

void markdown_parse_from(Markdown *document, size_t first) {
    size_t size = 0;
    for (size_t i = first; i < document->count; i++) {
        MarkdownLine *line = &document->lines[i];
        line->kind = has_only(line, "") ? MARKDOWN_EMPTY : MARKDOWN_OTHER;
        size += line->length;
    }
    document->has_unclosed_fence = false;
    if (size == 0) {
        return;
    }
    cmark_node *root = cmark_parse_document(document->lines[first].text, size, CMARK_OPT_DEFAULT);
    for (cmark_node *node = cmark_node_first_child(root); node != NULL;
         node = cmark_node_next(node)) {
        if (cmark_node_get_type(node) == CMARK_NODE_LIST) {
            mark_list(document, node, first);
        } else {
            mark_block(document, node, first);
        }
    }
    cmark_node_free(root);
}

bool markdown_parse(Markdown *document, const char *text) {
    size_t count = 0;
    for (const char *at = text; *at != '\0'; at += line_length(at)) {
        count++;
    }
    *document = (Markdown){.lines = calloc(count + 1, sizeof(MarkdownLine))};
    if (document->lines == NULL) {
        return false;
    }
    for (const char *at = text; *at != '\0'; at += line_length(at)) {
        document->lines[document->count++] = (MarkdownLine){.text = at, .length = line_length(at)};
    }
    markdown_parse_from(document, 0);
    return true;
}

void markdown_free(Markdown *document) {
    free(document->lines);
    *document = (Markdown){0};
}

MarkdownKind markdown_kind_alone(const MarkdownLine *line) {
    MarkdownLine alone = *line;
    markdown_parse_from(&(Markdown){.lines = &alone, .count = 1}, 0);
    return alone.kind;
}

bool markdown_is_heading(MarkdownKind kind) {
    return kind >= MARKDOWN_HEADING_1 && kind <= MARKDOWN_UNDERLINED;
}
