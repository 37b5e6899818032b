/* These programs link no library, so they decode nothing. A file in UTF-16 is then refused for the
 * zero bytes in it. */
#include "text/encoding.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): the header fixes the types */
bool encoding_decode(char **bytes, size_t *size, Problem *problem) {
    (void)bytes;
    (void)size;
    (void)problem;
    return true;
}
