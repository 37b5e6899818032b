#include "net/udp/join_code.h"

#include <ctype.h>
#include <string.h>

enum { ALPHABET_SIZE = sizeof CODE_ALPHABET - 1 };

void code_letters_make(char *letters, size_t count, uint64_t random) {
    for (size_t i = 0; i < count; i++, random /= ALPHABET_SIZE) {
        letters[i] = CODE_ALPHABET[random % ALPHABET_SIZE];
    }
}

bool code_letters_read(const char *text, char *letters, size_t count) {
    size_t length = 0;
    const char *next = text + strspn(text, " -");
    for (; length < count && isalnum((unsigned char)*next); next += 1 + strspn(next + 1, " -")) {
        letters[length++] = (char)toupper((unsigned char)*next);
    }
    letters[length] = '\0';
    return *next == '\0' && strspn(letters, CODE_ALPHABET) == count;
}

JoinCode join_code_make(uint64_t random) {
    JoinCode code = {""};
    code_letters_make(code.text, JOIN_CODE_LETTERS, random);
    return code;
}

bool join_code_read(const char *text, JoinCode *code, Problem *problem) {
    return code_letters_read(text, code->text, JOIN_CODE_LETTERS) ||
           problem_set(problem, "'%.60s' is not a join code, which is %d of %s", text,
                       JOIN_CODE_LETTERS, CODE_ALPHABET);
}
