#include "text/c_source.h"

#include "base/integers.h"
#include "text/encoding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What word processors, web pages and input methods put in place of ASCII. */
typedef struct {
    const char *found, *meant;
} Substitute;

static const Substitute substitutes[] = {
    {u8"\u00a0", " "}, {u8"\u2002", " "},  {u8"\u2003", " "},  {u8"\u2004", " "},
    {u8"\u2005", " "}, {u8"\u2006", " "},  {u8"\u2007", " "},  {u8"\u2008", " "},
    {u8"\u2009", " "}, {u8"\u200a", " "},  {u8"\u2028", " "},  {u8"\u2029", " "},
    {u8"\u202f", " "}, {u8"\u205f", " "},  {u8"\u3000", " "},  {u8"\u00ad", ""},
    {u8"\u200b", ""},  {u8"\u200c", ""},   {u8"\u200d", ""},   {u8"\u200e", ""},
    {u8"\u200f", ""},  {u8"\u2060", ""},   {u8"\ufeff", ""},   {u8"\u2018", "'"},
    {u8"\u2019", "'"}, {u8"\u201c", "\""}, {u8"\u201d", "\""}, {u8"\u2212", "-"},
    {"\x1a", " "},     {"\xa0", " "}, /* the no-break space of Windows-1252 */
};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

size_t c_source_comment_length(const char *text) {
    if (starts_with(text, "/*")) {
        const char *end = strstr(text + 2, "*/");
        return end != NULL ? (size_t)(end - text) + 2 : strlen(text);
    }
    return starts_with(text, "//") ? strcspn(text, "\n") : 0;
}

size_t c_source_literal_length(const char *text) {
    if (text[0] != '"' && text[0] != '\'') {
        return 0;
    }
    size_t length = 1;
    while (text[length] != '\0' && text[length] != '\n' && text[length] != text[0]) {
        length += text[length] == '\\' && text[length + 1] != '\0' ? 2 : 1;
    }
    return length + (text[length] == text[0]);
}

/* The length of a whole comment or literal, or else of one character. */
static size_t item_length(const char *text) {
    size_t length = c_source_comment_length(text) + c_source_literal_length(text);
    if (length > 0) {
        return length;
    }
    do {
        length++;
    } while ((text[0] & 0xc0) == 0xc0 && (text[length] & 0xc0) == 0x80);
    return length;
}

/* The size without the NULs and Ctrl-Zs that follow the last visible character. */
static size_t size_without_padding(const char *bytes, size_t size) {
    size_t kept = size;
    for (size_t at = size; at > 0 && strchr("\x1a\r\n ", bytes[at - 1]) != NULL; at--) {
        kept = bytes[at - 1] == '\0' || bytes[at - 1] == '\x1a' ? at - 1 : kept;
    }
    return kept;
}

/* Compilers take a single NUL as a space. One in every second byte is part of another encoding. */
static bool normalize_lines(char *text, size_t size, Problem *problem) {
    size_t kept = 0;
    size_t line = 1;
    text[size] = '\0';
    for (size_t at = 0; at < size;) {
        if (text[at] == '\0' && at + 2 < size && text[at + 2] == '\0') {
            return problem_set(problem, "at line %zu it is " ENCODING_ADVICE, line);
        }
        const size_t line_end = encoding_line_end_length(&text[at]);
        text[kept++] = (char)(line_end > 0 ? '\n' : text[at] != '\0' ? text[at] : ' ');
        line += line_end > 0;
        at += line_end > 0 ? line_end : 1;
    }
    text[kept] = '\0';
    return true;
}

static const Substitute *substitute_at(const char *text) {
    const bool is_printable_ascii = text[0] >= ' ' && text[0] <= '~';
    for (size_t i = 0; !is_printable_ascii && i < COUNT_OF(substitutes); i++) {
        if (starts_with(text, substitutes[i].found)) {
            return &substitutes[i];
        }
    }
    return NULL;
}

/* No substitute is longer than what it replaces, so this works in place. */
static size_t normalize_characters(char *text) {
    size_t kept = 0;
    for (size_t at = 0; text[at] != '\0';) {
        const Substitute *substitute = substitute_at(&text[at]);
        const size_t length =
            substitute != NULL ? strlen(substitute->meant) : item_length(&text[at]);
        memmove(&text[kept], substitute != NULL ? substitute->meant : &text[at], length);
        at += substitute != NULL ? strlen(substitute->found) : length;
        kept += length;
    }
    text[kept] = '\0';
    return kept;
}

bool c_source_normalize(char **bytes, size_t *size, Problem *problem) {
    if (!encoding_decode(bytes, size, problem) ||
        !normalize_lines(*bytes, size_without_padding(*bytes, *size), problem)) {
        return false;
    }
    *size = normalize_characters(*bytes);
    return !starts_with(*bytes, "{\\rtf") ||
           problem_set(problem, "it is saved as rich text (RTF), and not as plain text");
}

static const char *skip_blanks(const char *text) {
    text += strspn(text, " \t");
    while (starts_with(text, "/*")) {
        text += c_source_comment_length(text);
        text += strspn(text, " \t");
    }
    return text;
}

/* If an #include starts at `text`, reads it, and returns where its name starts; or else NULL. */
static const char *parse_include(const char *text, Include *include) {
    static const char directive[] = "include";
    const char *word = text[0] == '#' ? skip_blanks(text + 1) : "";
    const char *quote = starts_with(word, directive) ? skip_blanks(word + strlen(directive)) : "";
    if (*quote != '"' && *quote != '<') {
        return NULL;
    }
    const char *name = quote + 1;
    const size_t length = strcspn(name, *quote == '"' ? "\"\n" : ">\n");
    if (length >= sizeof include->name || name[length] == '\n' || name[length] == '\0') {
        return NULL;
    }
    *include = (Include){.is_quoted = *quote == '"'};
    for (size_t i = 0; i < length; i++) {
        include->name[i] = (char)(name[i] == '\\' ? '/' : name[i]);
    }
    return name;
}

static char *close_mapped(FILE *stream, char *const *mapped) {
    const bool has_failed = ferror(stream);
    if (fclose(stream) != 0 || has_failed) {
        free(*mapped);
        return NULL;
    }
    return *mapped;
}

char *c_source_map_includes(const char *text, IncludeVisitor visit, void *context) {
    char *mapped = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&mapped, &size);
    if (stream == NULL) {
        return NULL;
    }
    const char *unwritten = text;
    for (const char *at = text; *at != '\0';) {
        Include include;
        const char *name = parse_include(at, &include);
        if (name == NULL) {
            at += item_length(at);
            continue;
        }
        fwrite(unwritten, 1, (size_t)(name - unwritten), stream);
        unwritten = name + strlen(include.name);
        at = unwritten + 1;
        visit(context, &include);
        fputs(include.name, stream);
    }
    fputs(unwritten, stream);
    return close_mapped(stream, &mapped);
}

static bool follows_member_operator(const char *text, const char *at) {
    return (at > text && at[-1] == '.') || (at > text + 1 && at[-2] == '-' && at[-1] == '>');
}

char *c_source_map_identifiers(const char *text, IdentifierVisitor visit, void *context) {
    static const char word_bytes[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    char *mapped = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&mapped, &size);
    if (stream == NULL) {
        return NULL;
    }
    for (const char *at = text; *at != '\0';) {
        Include include;
        Identifier identifier = {.is_member = follows_member_operator(text, at)};
        const char *header = parse_include(at, &include);
        size_t length = strspn(at, word_bytes);
        if (length > 0 && length < sizeof identifier.name / 2) {
            memcpy(identifier.name, at, length);
            visit(context, &identifier);
            fputs(identifier.name, stream);
        } else {
            length = length > 0 ? length : item_length(at);
            length = header != NULL ? (size_t)(header - at) + strlen(include.name) + 1 : length;
            fwrite(at, 1, length, stream);
        }
        at += length;
    }
    return close_mapped(stream, &mapped);
}
