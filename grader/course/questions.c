#include "grader/course/questions.h"

#include "base/integers.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

/* Shorter words, such as "the" and "of", do not tell one title from another. */
enum { KEYWORD_BYTES = 4 };

static bool is_word_character(utf8proc_int32_t character) {
    const utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

Words words_of(const char *text, size_t length) {
    enum { ROOM_FOR_ONE_MORE = 6 }; /* a space, a character and the final zero */
    Words words = {0};
    size_t size = 0;
    bool is_in_gap = false;
    for (size_t at = 0; at < length && size + ROOM_FOR_ONE_MORE <= WORDS_BYTES;) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t bytes = utf8proc_iterate(
            (const utf8proc_uint8_t *)text + at, (utf8proc_ssize_t)(length - at), &character);
        at += bytes > 0 ? (size_t)bytes : 1;
        if (bytes <= 0 || !is_word_character(character)) {
            is_in_gap = size > 0;
            continue;
        }
        if (is_in_gap && strcmp(words.text, "the") == 0) {
            words = (Words){0};
            size = 0;
        } else if (is_in_gap) {
            words.text[size++] = ' ';
        }
        is_in_gap = false;
        size += (size_t)utf8proc_encode_char(utf8proc_tolower(character),
                                             (utf8proc_uint8_t *)words.text + size);
    }
    return words;
}

/* Returns `text` unless it starts with a word for "question" and then a digit. */
static const char *past_prefix(const char *text) {
    static const char *const prefixes[] = {"question", "answer", "exercise", "experiment", "q"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (strncasecmp(text, prefixes[i], strlen(prefixes[i])) == 0) {
            const char *rest = text + strlen(prefixes[i]);
            rest += strspn(rest, " .#");
            return isdigit((unsigned char)*rest) ? rest : text;
        }
    }
    return text;
}

/* `rest` follows the digits. In "1.5 ms", "2-3 runs" and "3rd" they are no question's number. */
static NumberForm form_of_number(const char *rest, bool has_prefix) {
    if (isalpha((unsigned char)rest[0]) ||
        (ispunct((unsigned char)rest[0]) && isdigit((unsigned char)rest[1]))) {
        return NUMBER_NONE;
    }
    if (has_prefix) {
        return NUMBER_PREFIXED;
    }
    rest += strspn(rest, " \t*_");
    const bool is_dash = strncmp(rest, "\u2013", strlen("\u2013")) == 0 ||
                         strncmp(rest, "\u2014", strlen("\u2014")) == 0;
    return is_dash || strchr(".):-#\r\n", *rest) != NULL ? NUMBER_PUNCTUATED : NUMBER_BARE;
}

QuestionLabel question_label_read(const MarkdownLine *line) {
    enum { MOST_DIGITS = 2, DECIMAL = 10 };
    const char *start = line->text + strspn(line->text, " \t#*_(");
    const char *digits = past_prefix(start);
    const size_t digit_count = strspn(digits, "0123456789");
    QuestionLabel label = {0};
    if (digit_count > 0 && digit_count <= MOST_DIGITS) {
        label.form = form_of_number(digits + digit_count, digits != start);
    }
    if (label.form != NUMBER_NONE) {
        label.number = (unsigned)strtoul(digits, NULL, DECIMAL);
        start = digits + digit_count + strspn(digits + digit_count, " \t*_.):");
    }
    label.title = words_of(start, strcspn(start, "\r\n"));
    label.short_title = words_of(start, strcspn(start, "*:\r\n"));
    return label;
}

Words question_key(const Question *question) {
    Words key = question->title;
    if (question->number != 0) {
        snprintf(key.text, sizeof key.text, "%u", question->number);
    }
    return key;
}

void questions_add(Questions *questions, unsigned number, Words title) {
    const Question question = {number, title};
    const Words key = question_key(&question);
    for (size_t i = 0; i < questions->count; i++) {
        if (strcmp(question_key(&questions->list[i]).text, key.text) == 0) {
            return;
        }
    }
    if (key.text[0] != '\0' && questions->count < MAX_QUESTIONS) {
        questions->list[questions->count++] = question;
    }
}

Questions questions_of_sheet(const char *text) {
    Questions questions = {0};
    Markdown document;
    markdown_parse(&document, text);
    for (size_t i = 0; i < document.count; i++) {
        if (document.lines[i].kind == MARKDOWN_HEADING_2) {
            const QuestionLabel label = question_label_read(&document.lines[i]);
            questions_add(&questions, label.number, label.title);
        }
    }
    markdown_free(&document);
    return questions;
}

/* Whether more than half of the title's keywords are in `words`. */
static bool has_most_keywords(const Words *words, Words title) {
    size_t keywords = 0;
    size_t found = 0;
    char *rest = NULL;
    for (const char *word = strtok_r(title.text, " ", &rest); word != NULL;
         word = strtok_r(NULL, " ", &rest)) {
        if (strlen(word) >= KEYWORD_BYTES) {
            keywords++;
            found += strstr(words->text, word) != NULL;
        }
    }
    return 2 * found > keywords;
}

static MatchStrength strength_of(const QuestionLabel *label, const Question *question) {
    const bool has_number = question->number != 0 && label->number == question->number;
    const bool has_title = question->title.text[0] != '\0' &&
                           (strcmp(label->title.text, question->title.text) == 0 ||
                            strcmp(label->short_title.text, question->title.text) == 0);
    if (has_title) {
        return has_number ? MATCH_EXACT : MATCH_TITLE;
    }
    if (has_number && label->form != NUMBER_BARE) {
        return label->form == NUMBER_PREFIXED ? MATCH_PREFIXED : MATCH_NUMBER;
    }
    return has_number || has_most_keywords(&label->title, question->title) ? MATCH_WEAK
                                                                           : MATCH_NONE;
}

QuestionMatch questions_match(const Questions *questions, const MarkdownLine *line) {
    const QuestionLabel label = question_label_read(line);
    QuestionMatch best = {0};
    bool is_tied = false;
    for (size_t i = 0; i < questions->count; i++) {
        const MatchStrength strength = strength_of(&label, &questions->list[i]);
        const bool has_number = label.number != 0 && label.number == questions->list[i].number;
        if (strength > best.strength || (strength == best.strength && has_number)) {
            best = (QuestionMatch){strength, i};
            is_tied = false;
        } else if (strength == best.strength) {
            is_tied = label.number == 0 || label.number != questions->list[best.question].number;
        }
    }
    return is_tied ? (QuestionMatch){0} : best;
}
