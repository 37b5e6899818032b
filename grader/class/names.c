#include "grader/class/names.h"

#include "base/integers.h"
#include "grader/os/text.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Returns false, and leaves the name alone, if the text is not UTF-8. */
static bool map_into(Name *name, const char *text, size_t size, utf8proc_option_t options,
                     utf8proc_custom_func replace) {
    utf8proc_uint8_t *mapped = NULL;
    utf8proc_ssize_t length =
        utf8proc_map_custom((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)size, &mapped,
                            options | UTF8PROC_STABLE | UTF8PROC_COMPOSE, replace, NULL);
    if (length < 0) {
        return false;
    }
    length = length < LONG_NAME_BYTES ? length : LONG_NAME_BYTES - 1;
    while (length > 0 && (mapped[length] & 0xc0) == 0x80) {
        length--; /* so as not to cut a character in two */
    }
    snprintf(name->text, sizeof name->text, "%.*s", (int)length, (const char *)mapped);
    free(mapped);
    return true;
}

/* Excel on Windows saves a plain CSV file in this code page, and nothing in the file says so. */
static char *to_utf8(const char *bytes, size_t size) {
    char *converted =
        g_utf8_validate_len(bytes, size, NULL)
            ? NULL
            : g_convert(bytes, (gssize)size, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
    return converted != NULL ? converted : g_utf8_make_valid(bytes, (gssize)size);
}

const char *long_text_of(const char *bytes, size_t size) {
    g_autofree char *utf8 = to_utf8(bytes, size);
    g_autoptr(GString) text = g_string_new(utf8);
    g_string_replace(text, "\r\n", "\n", 0);
    g_string_replace(text, "\r", "\n", 0);
    return text_safe(text->str);
}

static utf8proc_int32_t plain_space(utf8proc_int32_t character, void *unused) {
    (void)unused;
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ZS ? ' ' : character;
}

Name name_of(const char *bytes, size_t size) {
    Name whole = {{0}};
    g_autofree char *utf8 = to_utf8(bytes, size);
    map_into(&whole, utf8, strlen(utf8), UTF8PROC_STRIPCC, plain_space);
    text_make_safe(whole.text);
    const char *start = whole.text + strspn(whole.text, " ");
    size_t length = strlen(start);
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }
    Name name = {{0}};
    memcpy(name.text, start, length);
    return name;
}

Name name_fold(const char *text) {
    Name name = {{0}};
    map_into(&name, text, strlen(text), UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_IGNORE,
             NULL);
    return name;
}

Hash name_key(const char *text) {
    static const char gaps[] = " ,_";
    const Name folded = name_fold(text);
    Hash key = 0;
    for (const char *word = folded.text; *(word += strspn(word, gaps)) != '\0';
         word += strcspn(word, gaps)) {
        key += hash_bytes(HASH_START, (const uint8_t *)word, strcspn(word, gaps));
    }
    return key;
}

/* Apostrophes become an accent, which is then stripped with the real ones. */
static utf8proc_int32_t letter_or_space(utf8proc_int32_t character, void *unused) {
    enum { CURLY_APOSTROPHE = 0x2019, COMBINING_ACUTE = 0x0301 };
    (void)unused;
    const utf8proc_category_t category = utf8proc_category(character);
    /* Unicode does not take a stroke, or a missing dot, for an accent. */
    static const utf8proc_int32_t plain[][2] = {
        {0x00f8, 'o'}, {0x0111, 'd'}, {0x0127, 'h'}, {0x0131, 'i'}, {0x0142, 'l'}};
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        character = character == plain[i][0] ? plain[i][1] : character;
    }
    if (character == '\'' || character == CURLY_APOSTROPHE) {
        return COMBINING_ACUTE;
    }
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO ? character : ' ';
}

static Name words_of(const char *text) {
    Name words = {{0}};
    const Name folded = name_fold(text);
    map_into(&words, folded.text, strlen(folded.text), UTF8PROC_STRIPMARK, letter_or_space);
    return words;
}

static Name without_bytes(const char *text, bool (*is_unwanted)(char byte)) {
    Name kept = {{0}};
    for (size_t length = 0; *text != '\0' && length + 1 < sizeof kept.text; text++) {
        if (!is_unwanted(*text)) {
            kept.text[length++] = *text;
        }
    }
    return kept;
}

static bool is_space(char byte) {
    return byte == ' ';
}

static bool is_not_ascii(char byte) {
    return (byte & 0x80) != 0;
}

Name name_letters(const char *text) {
    return without_bytes(words_of(text).text, is_space);
}

/* Whether `letters` is some of the words, each used at most once. A name has few words, and
 * `tries` bounds the search for one that has many. */
static bool is_made_of(const char *letters, const char *words, uint32_t used, uint32_t *tries) {
    enum { MAX_WORDS = 16 };
    const char *word = words + strspn(words, " ");
    for (uint32_t i = 0; *letters != '\0' && *word != '\0' && i<MAX_WORDS && * tries> 0; i++) {
        const size_t length = strcspn(word, " ");
        --*tries;
        if ((used >> i & 1) == 0 && strncmp(letters, word, length) == 0 &&
            is_made_of(letters + length, words, used | UINT32_C(1) << i, tries)) {
            return true;
        }
        word += length + strspn(word + length, " ");
    }
    return *letters == '\0';
}

static bool is_part_of(const char *part, const char *whole) {
    enum { LEAST_PART_BYTES = 4 }; /* so that group "A" is not taken for "Student A" */
    uint32_t tries = 1000;
    const Name letters = name_letters(part);
    const bool is_enough = strlen(letters.text) >= LEAST_PART_BYTES ||
                           strlen(letters.text) == strlen(name_letters(whole).text);
    return letters.text[0] != '\0' && is_enough &&
           is_made_of(letters.text, words_of(whole).text, 0, &tries);
}

bool names_agree(const char *in_file, const char *full_name) {
    /* Older versions of Canvas leave accented letters out of a file's name. */
    return is_part_of(in_file, full_name) || is_part_of(full_name, in_file) ||
           is_part_of(in_file, without_bytes(full_name, is_not_ascii).text);
}
