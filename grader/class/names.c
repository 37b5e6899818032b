#include "grader/class/names.h"

#include "grader/os/text.h"

#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Returns false, and leaves the name alone, if the text is not UTF-8. */
static bool map_into(Name *name, const char *text, size_t size, utf8proc_option_t options) {
    utf8proc_uint8_t *mapped = NULL;
    utf8proc_ssize_t length = utf8proc_map((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)size,
                                           &mapped, options | UTF8PROC_STABLE | UTF8PROC_COMPOSE);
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

static void read_as_windows(Name *name, const char *bytes, size_t size) {
    iconv_t converter = iconv_open("UTF-8", "WINDOWS-1252");
    char *in = (char *)bytes;
    char *out = name->text;
    size_t room = sizeof name->text - 1;
    if ((intptr_t)converter != -1) {
        iconv(converter, &in, &size, &out, &room);
        iconv_close(converter);
    }
}

Name name_of(const char *bytes, size_t size) {
    Name whole = {{0}};
    if (!map_into(&whole, bytes, size, UTF8PROC_STRIPCC)) {
        read_as_windows(&whole, bytes, size);
    }
    for (char *at = whole.text; *at != '\0'; at++) {
        *at = (char)((unsigned char)*at < ' ' ? ' ' : *at);
    }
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
    map_into(&name, text, strlen(text), UTF8PROC_CASEFOLD | UTF8PROC_COMPAT);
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
