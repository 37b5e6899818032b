#include "text/encoding.h"

#include <string.h>

const char *encoding_past_mark(const char *text) {
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(text, mark, strlen(mark)) == 0 ? text + strlen(mark) : text;
}

size_t encoding_line_end_length(const char *text) {
    if (text[0] != '\r') {
        return text[0] == '\n';
    }
    const size_t length = text[1] == '\r' ? 2 : 1;
    return text[length] == '\n' ? length + 1 : 1;
}
